"""The `measure` fixture, and the closing tables that docs/speed.md shows."""

from collections import defaultdict

import pytest

OURS = "wordlesim"
_rates, _scaling = defaultdict(dict), defaultdict(list)


@pytest.fixture
def measure(benchmark, monkeypatch):
    """Time `work`, which does `amount` of `unit`, as one contender in a job."""
    # Whole processes are timed as installed ones run, with their bytecode kept.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)

    def measure(job, contender, work, amount=1, unit="runs", rounds=5):
        benchmark.group, benchmark.name = job, contender
        benchmark.extra_info[unit] = amount
        result = benchmark.pedantic(work, rounds=rounds)
        if benchmark.stats:
            _rates[job, unit][contender] = amount / benchmark.stats.stats.median
        return result

    return measure


@pytest.fixture
def scaling():
    """By job, the seconds and megabytes at its usual size and at ten times that."""
    return _scaling


def _figure(rate, unit):
    if unit == "runs":
        return f"{1 / rate:.3g} s" if rate <= 1 else f"{1000 / rate:.3g} ms"
    scale, prefix = next(
        pair for pair in [(1e9, "G"), (1e6, "M"), (1e3, "k"), (0, "")] if rate >= pair[0]
    )
    return f"{rate / (scale or 1):.3g}{prefix} {unit}/s"


def _ratio(value):
    return f"{value:,.0f}×" if value >= 10 else f"{value:.2f}×"


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter):
    write = terminalreporter.write_line
    write("| job | wordlesim | beside it, and how many times as fast wordlesim is |")
    write("| --- | --- | --- |")
    for (job, unit), rates in _rates.items():
        if ours := rates.get(OURS):
            others = (
                f"{name} {_figure(rate, unit)} ({_ratio(ours / rate)})"
                for name, rate in rates.items()
                if name != OURS
            )
            write(f"| {job} | {_figure(ours, unit)} | {'; '.join(others)} |")
    if _scaling:
        write("\n| job | usual size | ten times the size |\n| --- | --- | --- |")
    for job, sizes in _scaling.items():
        cells = (f"{_figure(1 / seconds, 'runs')}, {peak:.0f} MB" for seconds, peak in sizes)
        write(f"| {job} | {' | '.join(cells)} |")
