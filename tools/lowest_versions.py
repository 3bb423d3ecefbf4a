"""Print what the package needs to build and to run, each at the lowest version that it allows."""

import tomllib
from pathlib import Path

settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())
project = settings["project"]
optional = project["optional-dependencies"]
extras = [needs for name, needs in optional.items() if name not in ("dev", "docs")]
for needs in settings["build-system"]["requires"], project["dependencies"], *extras:
    print(*(need.replace(">=", "==") for need in needs if ">=" in need))
