"""Reading the finished games of a checkpoint whose run is not to be continued."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.checkpoint import Document, making_sense_of, read_document
from wordlesim._base.errors import WordleSimError
from wordlesim._base.files import FilePath, check_path
from wordlesim._play.engine import Counts
from wordlesim._simulation import checkpoint_v1
from wordlesim._simulation.checkpoint import FORMAT, VERSION, games_described, why_other
from wordlesim._simulation.finished import Finished
from wordlesim._simulation.results.comparison import Comparison, Figures, comparison_of, figures_of
from wordlesim._simulation.results.result import SimulationResult, counted_result
from wordlesim._simulation.run import Attempts, check_attempts, trimmed
from wordlesim._solver.game import Game
from wordlesim._words.encoding import fold_of, normalize_all, openers_in_order
from wordlesim._words.folding import Fold
from wordlesim._words.openers import Openers, listed_openers
from wordlesim._words.pool import WordPool, Words, as_pool


def read_checkpoint(
    path: FilePath,
    answers: Words | Game,
    attempts: Attempts = 1,
    *,
    openers: Openers | None = None,
) -> SimulationResult | Comparison:
    """Read the games that a checkpoint holds so far, without its player and without changing it.

    Parameters
    ----------
    path : str or path
        The checkpoint of a `simulate` or a `sweep`.
    answers, attempts
        The same answers and attempts that the run was given.
    openers : WordPool, path, list name or iterable, optional
        For a sweep, the openers that it tried, in their order. Only a file of version 1 needs them.

    Returns
    -------
    SimulationResult or Comparison
        For a simulation, the result on the answers that it has reached. Answers are played in
        their order, so those are not a random sample. For a sweep, the finished openers.

    Examples
    --------
    >>> whole = ws.simulate(ws.Robot("answers"), "answers", 2, checkpoint="two.json")
    >>> ws.read_checkpoint("two.json", "answers", 2).mean_guesses == whole.mean_guesses
    True
    """
    name = check_path(path)
    document = read_document(name, FORMAT, VERSION)
    finished = Finished(0)
    with making_sense_of(name):
        finished.load(document)
        fold = Fold(document.get("fold"))
        saved_names = document.get("swept")
    words = _as_played(answers, fold)
    planned = np.full(len(words), check_attempts(attempts, len(words)), np.int64)
    names = saved_names if openers is None else _names_of(openers, words, saved_names)
    if not finished.figures and finished.counts is None:
        raise WordleSimError(f"the checkpoint {name} has no finished games yet")
    is_sweep = document["run"]["is_sweep"] if "run" in document else bool(finished.figures)
    if is_sweep != (names is not None):
        cause = "a sweep, so give its openers" if is_sweep else "a simulation, so give no openers"
        raise WordleSimError(f"the checkpoint {name} is from {cause}")
    if "run" in document:
        ends = np.cumsum(planned).astype("<i8").tobytes()
        if why := why_other(document["run"], games_described(words, ends, names)):
            raise WordleSimError(f"the checkpoint {name} is from another run: {why}")
    rows_played = len(answers.history) if isinstance(answers, Game) else 0
    reader = _Reader(name, document, finished, words, rows_played)
    return reader.result(planned) if names is None else reader.comparison(planned, names)


def _as_played(answers: Words | Game, fold: Fold) -> WordPool:
    """Answers that were not given as a pool took the player's fold."""
    if isinstance(answers, Game):
        return answers.candidates
    return answers if isinstance(answers, WordPool) else as_pool(answers, fold=fold)


def _names_of(openers: Openers, answers: WordPool, saved: list[str] | None) -> list[str]:
    """As the file spells them if it has them, since a player may use its own list's spelling."""
    fold = fold_of(answers.alphabet)
    spellings = {fold.key(name): name for name in saved or ()}
    spellings |= {name: name for name in saved or ()}  # a robot may try two spellings
    names = []
    for each in listed_openers(openers, answers):
        name = " ".join(normalize_all(openers_in_order(each), fold))
        names.append(spellings.get(name) or spellings.get(fold.key(name), name))
    return list(dict.fromkeys(names))


class _Reader:
    """A file of version 1 does not describe its run, so the counts must show what is missing."""

    def __init__(
        self, path: str, document: Document, finished: Finished, words: WordPool, rows_played: int
    ) -> None:
        self.path = path
        self.run: Document = document.get("run", {"rows_played": rows_played})
        self.is_exact = document.get("exact", False)
        self.unknown = None
        if "unknown" in document:
            self.unknown = np.isin(np.arange(len(words)), document["unknown"])
        self.finished = finished
        self.words = words

    def result(self, planned: NDArray[np.int64]) -> SimulationResult:
        finished = self.finished
        assert finished.counts is not None
        if checkpoint_v1.went_by_opener(finished) and finished.games < planned.sum():
            raise WordleSimError(
                f"the checkpoint {self.path} is from a robot's run that went opener by opener, so "
                "its games so far are not a fair sample; resume it to get a result"
            )
        before = np.cumsum(planned) - planned
        played = (finished.games - before).clip(0, planned)
        return self._result(finished.counts, played, self.run.get("openers", []), self.is_exact)

    def comparison(self, planned: NDArray[np.int64], names: list[str]) -> Comparison:
        figures = self.finished.figures
        if not figures:
            raise WordleSimError(f"the checkpoint {self.path} has no finished opener yet")
        if len(names) < len(figures):
            raise self._mismatch("openers")
        kept = {
            -number: self._result(counts, planned, [names[-number]], not figures[-number].noise)
            for _, number, counts in self.finished.best
        }
        loss_cost = self.run.get("loss_cost") or self._loss_cost(kept, figures)
        for number, result in kept.items():
            if not math.isclose(figures_of(result, loss_cost).mean_cost, figures[number].mean_cost):
                raise self._mismatch("answers or weights")
        results = {names[number]: result for number, result in kept.items()}
        return comparison_of(dict(zip(names, figures, strict=False)), results, loss_cost)

    @staticmethod
    def _loss_cost(kept: dict[int, SimulationResult], figures: list[Figures]) -> float | None:
        limit = next(iter(kept.values())).max_guesses
        if limit is None:
            return None
        number = max(kept, key=lambda each: kept[each].loss_rate)
        if not (loss_rate := kept[number].loss_rate):
            return limit + 1.0
        excess = figures[number].mean_cost - figures_of(kept[number], limit).mean_cost
        return round(limit + excess / loss_rate, 6)

    def _result(
        self, counts: Counts, played: NDArray[np.int64], openers: list[str], is_exact: bool
    ) -> SimulationResult:
        histograms, sums, *_ = counts
        if len(sums) != len(played):
            raise self._mismatch("answers")
        has_limit = len(histograms) > 1 or bool(histograms[0, 0])
        limit = self.run.get("max_guesses", histograms.shape[1] - 1 if has_limit else None)
        if not _counts_fit(counts, played):
            raise self._mismatch("attempts")
        reached = int(np.count_nonzero(played))
        played = played[:reached]
        player = self.run.get("player")
        fields: dict[str, Any] = {
            "attempts": int(played[0]) if (played == played[0]).all() else played,
            "max_guesses": limit,
            "rows_played": self.run["rows_played"],
            "unknown": None if self.unknown is None else self.unknown[:reached],
            "player": player and " ".join([player, *openers]),
            "keys": (self.finished.key,),
            "release": self.finished.release,
            "_exact": is_exact,
        }
        totals = {name: each.first(reached) for name, each in counts.totals.items()}
        counts = trimmed(Counts(histograms[:reached], sums[:reached], totals), limit)
        return counted_result(self.words[:reached], counts, **fields)

    def _mismatch(self, what: str) -> WordleSimError:
        return WordleSimError(f"the checkpoint {self.path} is from a run with other {what}")


def _counts_fit(counts: Counts, played: NDArray[np.int64]) -> bool:
    """Whether each answer's counts can be those of so many games."""
    if len(counts.histograms) == len(played):
        return np.array_equal(counts.histograms.sum(axis=1), played)
    all_greens, guesses, squares = counts.sums.T.astype(float)
    # By the Cauchy-Schwarz inequality, n games have at least guesses**2 / n as their squares.
    fits = (
        (all_greens <= played) & (played <= guesses) & (guesses**2 <= played * squares * 1.000001)
    )
    return bool(fits.all() and played.sum() == counts.histograms.sum())
