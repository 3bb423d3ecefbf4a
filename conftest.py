"""`pytest` runs tests/, and `pytest --benchmark` runs benchmarks/."""

import os
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parent / "benchmarks"


def pytest_addoption(parser):
    parser.addoption("--benchmark", action="store_true", help="run benchmarks/ in place of tests/")
    parser.addoption("--exhaustive", action="store_true", help="also run the long checks")


def pytest_configure(config):
    config.addinivalue_line("markers", "exhaustive: a long check that only --exhaustive runs")
    config.addinivalue_line("markers", "sanitize: a test that `make sanitize` runs too")
    if config.getoption("--benchmark"):
        config.pluginmanager.import_plugin("benchmarks.report")
        if config.args_source != config.ArgsSource.ARGS:
            config.args[:] = [str(BENCHMARKS)]


def pytest_collection_modifyitems(config, items):
    def wanted(item):
        if item.path.is_relative_to(BENCHMARKS):
            return config.getoption("--benchmark")
        return config.getoption("--exhaustive") or not item.get_closest_marker("exhaustive")

    for item in items:
        if "tier" in item.fixturenames:  # a test of the vector kernels
            item.add_marker("sanitize")
    config.hook.pytest_deselected(items=[item for item in items if not wanted(item)])
    items[:] = filter(wanted, items)


@pytest.fixture(scope="session")
def reference():
    """The folder of reference data, which is not part of this repository."""
    folder = os.environ.get("WORDLESIM_REFERENCE")
    if not folder:
        pytest.skip("WORDLESIM_REFERENCE does not name the folder of reference data")
    return Path(folder).resolve(strict=True)
