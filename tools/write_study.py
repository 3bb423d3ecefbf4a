"""Run the study again, and rewrite its guide's tables and pictures, and the notebook's outputs."""

import re
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat

ROOT = Path(__file__).parents[1]
GUIDE = ROOT / "docs" / "guides" / "study.md"
NOTEBOOK = ROOT / "examples" / "study.ipynb"
COMMAND = "wordlesim study --seed 1"


def python(*arguments: str) -> str:
    """What it prints, with the notes on stderr first."""
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=True)
    return done.stderr + done.stdout


shown = python("-m", *COMMAND.split(), "--plot", "docs/images/study.png")
text = GUIDE.read_text("utf-8")
GUIDE.write_text(re.sub(rf"(?s)(?<=\$ {COMMAND}\n).*?(?=```)", lambda _: shown, text), "utf-8")
nbformat.write(nbclient.execute(nbformat.read(NOTEBOOK, 4), record_timing=False), NOTEBOOK)
print(python("examples/other_languages.py", "--plot", "docs/images/languages.png"), end="")
