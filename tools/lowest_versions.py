"""Print the package's dependencies, each pinned to the lowest version that it allows."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
extras = [needs for name, needs in project["optional-dependencies"].items() if name != "dev"]
for needs in project["dependencies"], *extras:
    print(*(need.replace(">=", "==") for need in needs if ">=" in need))
