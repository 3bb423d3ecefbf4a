"""Handing out a plan's steps, and saving what comes back."""

import time
from collections.abc import Iterator
from typing import Protocol

from wordlesim._base.tasks import Runner
from wordlesim.optimal._results import Results
from wordlesim.optimal._search import UNSOLVABLE
from wordlesim.optimal._steps import Found, Problem, SearchStep


class Plan(Protocol):
    """What to search next, in the light of what has been found."""

    unit: str
    size: int  # in units
    done: int
    is_hopeless: bool

    def next_steps(self, runner: Runner) -> list[SearchStep]:
        """Those of one task. With none, it is asked again when more has been found."""

    def learn(self, step: SearchStep, found: Found) -> None: ...

    def finish(self) -> None:
        """Leave all that is known in the results."""


def carry_out(plan: Plan, problem: Problem, results: Results, runner: Runner) -> None:
    """Until the plan is done or the time is up. Progress counts what a kill can no longer lose."""

    class Tasks(Iterator[list[SearchStep]]):
        def __next__(self) -> list[SearchStep]:
            is_in_time = time.time() < problem.deadline
            if is_in_time and (steps := plan.next_steps(runner)):
                return steps
            raise StopIteration

    def report() -> None:
        best = problem.root.prices.score(results.least)
        note = f"best {best:g}" if results.least < UNSOLVABLE else None
        if plan.done > meter.done:
            meter.advance(plan.done - meter.done, note)

    window = None if runner.executor else runner.workers + 1
    with runner.meter(plan.size, plan.unit, plan.done) as meter:
        try:
            with runner.results(problem.take_steps, Tasks(), window=window) as tasks:
                for steps, found in tasks:
                    for pair in zip(steps, found, strict=True):
                        plan.learn(*pair)
                    if plan.is_hopeless:
                        break
                    if results.save(only_if_due=True):
                        report()
        finally:
            plan.finish()
            results.save()
        report()
