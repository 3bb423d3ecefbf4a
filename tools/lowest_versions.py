"""Print what the package needs to build and to run, each at the lowest version that it allows."""

import tomllib
from pathlib import Path

settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())
project = settings["project"]
extras = [needs for name, needs in project["optional-dependencies"].items() if name != "dev"]
for needs in settings["build-system"]["requires"], project["dependencies"], *extras:
    print(*(need.replace(">=", "==") for need in needs if ">=" in need))
