"""What mypy says about a user's program. It finds the package as an installed one."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

import wordlesim as ws
from wordlesim._rules._rows import MODES
from wordlesim._rules.modes import Mode
from wordlesim._solver._parts import METRICS
from wordlesim._solver.ranking import MetricName
from wordlesim.hangman._letters import STRATEGIES
from wordlesim.hangman._strategy import StrategyName

ROOT = Path(__file__).parents[1]
CACHE = ROOT / ".mypy_cache" / "programs"
TUTORIAL = ROOT / "docs" / "getting-started" / "tutorial.md"
CORRECT = """
from typing import assert_type
import wordlesim as ws

game = ws.Game.wordle(mode="hard")
assert_type(ws.optimal.solve(game, objective="wins"), ws.optimal.Solution)
assert_type(ws.text.TextGame(game, mode=game.mode), ws.text.TextGame)
assert_type(ws.Robot("answers").words, ws.WordPool)
assert_type(ws.Robot("answers").solve(ws.Puzzle("crane")).solution, str)
ws.optimal.openers(game, ["salet", ("crane", "spilt")])
game.rank(lambda sizes: float(sizes[0]), words="crane")

class WithAttribute(ws.Player):
    def __init__(self) -> None:
        self.words = ws.WordPool("answers")

class WithProperty(ws.Player):
    @property
    def words(self) -> ws.WordPool:
        return ws.WordPool("answers")

    def solve(self, puzzle: ws.Puzzle) -> tuple[bool, list[tuple[str, bool, ws.WordScore]]]:
        won, score = puzzle.guess("crane")
        return won, [("crane", won, score)]
"""
TYPOS = [
    'ws.Game("answers", mode="hrad")',
    'ws.Game.wordle(mode="hrad")',
    'ws.Human(mode="hrad")',
    'ws.nerdle.game(mode="hrad")',
    'ws.text.TextGame(mode="hrad")',
    'ws.gym.WordleEnv(mode="hrad")',
    'game.rank("entropi")',
    'game.values("entropi")',
    'game.strategy("entropi")',
    'ws.Greedy(game, "entropi")',
    'ws.Batch(game, 1).best_guesses("entropi")',
    'ws.record_games(ws.Robot(game.answers), game, by="games")',
    'ws.hangman.Solver().advise("??", by="entropi")',
    'ws.hangman.Solver().evaluate("entropi")',
    'ws.optimal.solve(game, objective="win")',
    'ws.optimal.openers(game, objective="win")',
    'ws.WordPool("answers", fold="accent")',
    'game.strategy().save("tree.txt", format="selbi")',
]
TYPOS_START = "import wordlesim as ws; game = ws.Game.wordle()\n"


def tutorial_code():
    blocks = re.findall(r"(?ms)^```pycon\n(.*?)^```", TUTORIAL.read_text("utf-8"))
    examples = doctest.DocTestParser().get_examples("\n".join(blocks))
    return "".join(example.source for example in examples)


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    """The errors of one run of mypy on all three programs."""
    pytest.importorskip("mypy")
    if "WORDLESIM_CHECKED" in os.environ:
        pytest.skip("mypy is too slow under the sanitizers")
    folder = tmp_path_factory.mktemp("typing")
    programs = {
        "tutorial.py": tutorial_code(),
        "correct.py": CORRECT,
        "typos.py": TYPOS_START + "\n".join(TYPOS),
    }
    for name, code in programs.items():
        (folder / name).write_text(code, "utf-8")
    # These libraries are slow to read, and none of the three programs depends on their types.
    settings = "[mypy]\nstrict = True\n[mypy-matplotlib.*,flask.*,tqdm.*]\nfollow_imports = skip\n"
    (folder / "mypy.ini").write_text(settings)
    # Mypy treats a folder of PYTHONPATH as it does site-packages, so py.typed is needed.
    environment = os.environ | {"PYTHONPATH": str(Path(ws.__file__).parents[1])}
    command = [sys.executable, "-m", "mypy", "--cache-dir", str(CACHE), *programs]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 1, done.stdout + done.stderr
    return [line for line in done.stdout.splitlines() if ": error: " in line]


def test_mypy_accepts_correct_programs_and_rejects_each_typo(errors):
    assert "ws.simulate(" in tutorial_code()
    assert [line for line in errors if not line.startswith("typos.py:")] == []
    lines = [int(line.split(":")[1]) for line in errors if line.endswith("[arg-type]")]
    assert [TYPOS[number - 2] for number in lines] == TYPOS


@pytest.mark.parametrize("typo", TYPOS)
def test_a_typo_is_also_an_error_at_run_time(typo, tmp_path, monkeypatch):
    if "gym" in typo:
        pytest.importorskip("gymnasium")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ws.WordleSimError, match="must be one of"):
        eval(typo, {"ws": ws, "game": ws.Game(["cat", "cot"])})


def test_the_literal_types_list_what_the_compiled_code_accepts():
    assert get_args(Mode) == MODES
    assert get_args(MetricName) == METRICS
    assert get_args(StrategyName) == STRATEGIES
