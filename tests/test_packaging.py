"""What the wheels' workflow runs."""

import os
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def test_the_wheels_tests_are_found_from_another_folder_without_playwright(tmp_path):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["cibuildwheel"]
    _, tests, *flags = shlex.split(settings["test-command"].format(project=ROOT.as_posix()))
    code = "import sys, pytest; sys.modules['playwright'] = None; sys.exit(pytest.main())"
    command = [sys.executable, "-c", code, f"{tests}/web", *flags, "--collect-only", "-q"]
    environment = os.environ | {"WORDLESIM_REQUIRE_BROWSER": ""}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.returncode, "test_server.py" in done.stdout) == (0, True), done.stdout


def test_the_modules_of_a_stable_wheel_for_windows_name_no_python():
    pytest.importorskip("Cython")
    code = (
        "import setup, setuptools; name = 'wordlesim._core'; "
        "package = setuptools.Distribution({'ext_modules': [setup.extension(name, 'a.c')]}); "
        "command = package.get_command_obj('build_ext'); command.ensure_finalized(); "
        "print(command.get_ext_filename(name))"
    )
    settings = {"WORDLESIM_STABLE_ABI": "1", "_PYTHON_HOST_PLATFORM": "win-amd64"}
    command = [sys.executable, "-c", code]
    name = subprocess.check_output(command, cwd=ROOT, env=os.environ | settings, text=True)
    assert Path(name.strip()).name == "_core.pyd"
