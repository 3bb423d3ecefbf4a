"""The tree that always plays the best-ranked guess."""

from collections.abc import Sequence
from functools import partial

from wordlesim._base.tasks import Runner, StopFlag, Workload
from wordlesim._rules.scores import winning_code
from wordlesim._solver.position import Position, Rows
from wordlesim._solver.ranking import SCORES_A_SECOND, Metric, Ranker
from wordlesim._solver.state import RowPath


def greedy_paths(
    position: Position, by: Metric, openers: Sequence[int], runner: Runner
) -> list[RowPath]:
    """Each candidate's guesses, as rows of the guess list. The opener's parts are the tasks."""
    guess, paths = position.words[openers[0]], []
    parts = sorted(position.parts(guess), key=lambda part: -len(part[1]))
    seconds = 2 * len(position.candidates) * len(position.legal) / SCORES_A_SECOND
    workload = Workload(
        seconds, min(2, len(parts)), holds_gil=callable(by)
    )  # one may be most of it
    with (
        runner.meter(len(position.candidates), "answers") as meter,
        runner.results(partial(_paths_below, position, by, openers), parts, workload) as results,
    ):
        for _, found in results:
            paths += found
            meter.advance(len(found))
    return paths


def _paths_below(
    root: Position, by: Metric, openers: Sequence[int], part: tuple[int, Rows], stop: StopFlag
) -> list[RowPath]:
    paths: list[RowPath] = []
    won = winning_code(root.words.shape[1])
    pending: list[tuple[Position, RowPath, int, Rows]] = [(root, (openers[0],), *part)]
    while pending and not stop.is_set():
        parent, path, code, members = pending.pop()
        if code == won:
            paths.append(path)
        elif len(members) <= 2 and len(path) >= len(openers):  # no guess beats the first
            paths += [(*path, *members[: last + 1].tolist()) for last in range(len(members))]
        else:
            position = parent.after(parent.words[path[-1]], code, members)
            if len(path) < len(openers):
                guess = openers[len(path)]
            else:
                guess = Ranker(position, by).best(position.words, position.in_tie_order(), stop)
            below = (*path, guess)
            pending += [(position, below, *part) for part in position.parts(root.words[guess])]
    return paths
