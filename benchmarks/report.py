"""How a benchmark is declared and timed, and the closing tables.

A test is declared with `jobs`, `baseline` or `yardstick`, and calls `measure` once. It runs once
for each job named, with that name as its `job` argument and as its id, where -k finds it.
"""

from collections import defaultdict

import pytest

OURS = "wordlesim"
_rates, _scaling, _yardsticks = defaultdict(dict), defaultdict(dict), set()
_notes = {}


def jobs(*names):
    """The test times wordlesim on these jobs."""
    return baseline(OURS, *names)


def baseline(contender, *names):
    """The test times another way to do these jobs."""
    cases = [pytest.param(name, contender, id=name) for name in names]
    return pytest.mark.parametrize(("job", "contender"), cases)


def yardstick(contender, *names):
    """The test times other work, whose familiar cost puts that of these jobs in proportion."""
    _yardsticks.update((name, contender) for name in names)
    return baseline(contender, *names)


@pytest.fixture
def measure(benchmark, monkeypatch, job, contender):
    """Time `work`, which does `amount` of `unit`.

    A job's contenders do different amounts, so pytest-benchmark is given the time for one unit.
    """
    # Whole processes are timed as installed ones run, with their bytecode kept.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)

    def measure(work, amount=1, unit="runs", rounds=5):
        benchmark.group = f"{job} (time per {unit.removesuffix('s')})"
        is_yardstick = (job, contender) in _yardsticks
        benchmark.name = f"yardstick: {contender}" if is_yardstick else contender
        benchmark.extra_info[unit] = amount
        result = benchmark.pedantic(work, rounds=rounds)
        if benchmark.stats:
            times = benchmark.stats.stats
            _notes[job] = benchmark.extra_info, max(times.data)
            times.data = [seconds / amount for seconds in times.data]
            _rates[job, unit][contender] = 1 / times.median
        return result

    return measure


@pytest.fixture
def measure_scaling(benchmark, job, times):
    """Time `work`, which returns its peak megabytes, at `times` the job's usual size."""

    def measure(work):
        benchmark.group, benchmark.name = f"{job}, scaling", f"size {times}×"
        peak = benchmark.extra_info["peak_megabytes"] = benchmark.pedantic(work, rounds=3)
        if benchmark.stats:
            time = _figure(1 / benchmark.stats.stats.median, "runs")
            _scaling[job][times] = f"{time}, {peak:.0f} MB"

    return measure


def _figure(rate, unit):
    if unit == "runs":
        return f"{1 / rate:.3g} s" if rate <= 1 else f"{1000 / rate:.3g} ms"
    scale, prefix = next(
        pair for pair in [(1e9, "G"), (1e6, "M"), (1e3, "k"), (0, "")] if rate >= pair[0]
    )
    return f"{rate / (scale or 1):.3g}{prefix} {unit}/s"


def _ratio(speedup, is_yardstick):
    if not is_yardstick:
        return f"{speedup:,.{0 if speedup >= 10 else 2}f}× as fast"
    if speedup > 1:
        return f"takes {1 / speedup:.0%} of the time"
    return f"takes {1 / speedup:.1f} times as long"


def _speed_rows():
    for (job, unit), rates in _rates.items():
        if not (ours := rates.get(OURS)):
            continue
        others = [
            [name, _figure(rate, unit), _ratio(ours / rate, (job, name) in _yardsticks)]
            for name, rate in rates.items()
            if name != OURS
        ]
        for other in others or [["", "", ""]]:
            yield [job, _figure(ours, unit), *other]


def _table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows] if rows else []
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter):
    speeds = _table(["job", OURS, "baseline", "its figure", "ratio"], list(_speed_rows()))
    rows = [[job, sizes.get(1, ""), sizes.get(10, "")] for job, sizes in _scaling.items()]
    scaling = _table(["job", "usual size", "ten times the size"], rows)
    rows = [
        [job, _figure(1 / longest, "runs"), f"{info['exact_turns']:.1%}"]
        for job, (info, longest) in _notes.items()
        if "exact_turns" in info
    ]
    exact = _table(["job", "at worst", "exact turns"], rows)
    terminalreporter.write_line(f"{speeds}\n{exact}\n{scaling}".strip())
