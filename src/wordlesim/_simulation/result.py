"""What a simulation found: its statistics, and its files."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, brief, check_amount, check_choice
from wordlesim._base.files import FilePath, check_path, suffix_of, write_text
from wordlesim._base.formats import check_format, parse_json
from wordlesim._base.text import read_text

FORMAT, VERSION = "wordlesim-simulation", 1
STATISTICS = ("all_greens_rate", "mean_guesses")
_COUNTS = ("all_greens", "total_guesses", "squared_guesses")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SimulationResult:
    """Counts for each answer, in the order of `words`, over `attempts` games on each.

    Rates, means and intervals weigh the answers by `weights`. `histogram[k]` is the plain number
    of games won in k guesses.
    """

    words: tuple[str, ...]
    weights: NDArray[np.float64] | None
    attempts: int
    all_greens: NDArray[np.int64]
    total_guesses: NDArray[np.int64]
    histogram: NDArray[np.int64]
    _squared_guesses: NDArray[np.int64]

    def __post_init__(self) -> None:
        for array in (self.all_greens, self.total_guesses, self.histogram):
            array.flags.writeable = False

    @property
    def games(self) -> int:
        return len(self.words) * self.attempts

    @property
    def mean_guesses(self) -> float:
        return self._average(self.total_guesses)

    @property
    def all_greens_rate(self) -> float:
        return self._average(self.all_greens)

    def interval(self, statistic: str, level: float = 0.95) -> tuple[float, float]:
        """A confidence interval for "all_greens_rate" or "mean_guesses" on these answers.

        Every answer is played, so chance enters only within each answer's games, and the
        variance is that of a stratified sample. A few games can agree by luck, so each answer's
        variance counts one more game, with the spread of all games. That errs on the wide side,
        and matters less the more attempts there are.
        """
        check_choice("statistic", statistic, STATISTICS)
        if not 0 < check_amount("level", level) < 1:
            raise WordleSimError(f"level must be between 0 and 1, not {level}")
        squared = proportions(self) ** 2
        # Heavy answers dominate the variance, and their games alone say how well it is known.
        freedom = self.attempts * squared.sum() ** 2 / np.sum(squared**2)
        if statistic == "mean_guesses":
            variance = self._variance(self.total_guesses, self._squared_guesses)
            margin = _critical_value(level, freedom) * math.sqrt(variance)
            return max(1.0, self.mean_guesses - margin), self.mean_guesses + margin
        rate, variance = self.all_greens_rate, self._variance(self.all_greens, self.all_greens)
        if 0 < variance < math.inf and 0 < rate < 1:
            return _wilson(rate, rate * (1 - rate) / variance, _critical_value(level, freedom))
        games = self.attempts / math.fsum(squared)
        return _wilson(rate, games, _critical_value(level, math.inf))

    def _average(self, sums: NDArray[np.int64]) -> float:
        if self.weights is None:
            return int(sums.sum()) / self.games
        scaled = self.weights / self.weights.max()
        return math.fsum(scaled * (sums / self.attempts)) / math.fsum(scaled)

    def _variance(self, sums: NDArray[np.int64], squares: NDArray[np.int64]) -> float:
        """The variance of the weighted average, from each answer's sum and sum of squares."""
        if self.games == 1:
            return math.inf
        total = int(sums.sum())
        overall = (int(squares.sum()) - total * total / self.games) / (self.games - 1)
        within = np.maximum(squares - sums * (sums / self.attempts), 0)
        return math.fsum(proportions(self) ** 2 * (within + max(overall, 0))) / self.attempts**2

    def _document(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "attempts": self.attempts,
            "games": self.games,
            "mean_guesses": self.mean_guesses,
            "all_greens_rate": self.all_greens_rate,
            "histogram": self.histogram.tolist(),
            "words": list(self.words),
            "weights": None if self.weights is None else self.weights.tolist(),
            "all_greens": self.all_greens.tolist(),
            "total_guesses": self.total_guesses.tolist(),
            "squared_guesses": self._squared_guesses.tolist(),
        }

    def save(self, path: FilePath) -> None:
        """Write a .json file, which `load` reads back whole, or a .csv with a row an answer."""
        import json

        from wordlesim._words.files.cells import to_csv

        document = self._document()
        if check_result_path(path) == ".json":
            text = json.dumps(document, ensure_ascii=False) + "\n"
        else:
            columns = {"word": self.words, "weight": document["weights"]}
            columns["attempts"] = [self.attempts] * len(self.words)
            columns |= {name: document[name] for name in _COUNTS}
            columns["version"] = [VERSION] * len(self.words)
            columns = {name: column for name, column in columns.items() if column is not None}
            text = to_csv([list(columns), *zip(*columns.values(), strict=True)])
        write_text(path, text)

    @classmethod
    def load(cls, path: FilePath) -> SimulationResult:
        """Read a .json file that `save` wrote."""
        source = check_path(path)
        if suffix_of(path) == ".csv":
            raise WordleSimError(
                f"{source}: a CSV lacks the histogram; only JSON loads as a result"
            )
        document = parse_json(read_text(path), source)
        check_format(document, FORMAT, VERSION, source)
        try:
            return cls._from_document(document)
        except (KeyError, TypeError, ValueError, OverflowError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise WordleSimError(f"{source} is damaged: {cause}") from None

    @classmethod
    def _from_document(cls, document: dict[str, Any]) -> SimulationResult:
        from wordlesim._words.pool import WordPool

        words, attempts = _list_of(document, "words", str), document["attempts"]
        pool = WordPool(words, document["weights"])
        greens, totals, squares, histogram = (
            np.array(_list_of(document, name, int), np.int64) for name in (*_COUNTS, "histogram")
        )
        if not (
            type(attempts) is int
            and len(words) == len(pool) == len(greens) == len(totals) == len(squares)
            and len(words) * attempts == histogram.sum() > 0
            and totals.sum() == np.arange(len(histogram)) @ histogram
            and ((greens >= 0) & (greens <= attempts) & (totals >= attempts)).all()
        ):
            raise ValueError("its counts do not agree with each other")
        return cls(
            words=tuple(words),
            weights=pool.weights,
            attempts=attempts,
            all_greens=greens,
            total_guesses=totals,
            histogram=histogram,
            _squared_guesses=squares,
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SimulationResult):
            return NotImplemented
        return self._document() == other._document()

    def __repr__(self) -> str:
        return (
            f"<SimulationResult of {self.games:,} games: {self.mean_guesses:.3f} guesses, "
            f"{self.all_greens_rate:.2%} all greens>"
        )


def proportions(result: SimulationResult) -> NDArray[np.float64]:
    """How much each answer counts, out of 1."""
    weights = np.ones(len(result.words)) if result.weights is None else result.weights
    return weights / math.fsum(weights)


def check_result_path(path: FilePath) -> str:
    suffix = suffix_of(path)
    if suffix not in (".csv", ".json"):
        raise WordleSimError(f"{brief(check_path(path))} must end in .csv or .json")
    return suffix


def _list_of(document: dict[str, Any], name: str, kind: type) -> list[Any]:
    values = document[name]
    if not isinstance(values, list) or not set(map(type, values)) <= {kind}:
        raise TypeError(f"{name} must be a list of {kind.__name__}")
    return values


def _critical_value(level: float, freedom: float) -> float:
    """Student's two-sided t, by its expansion around the normal (Abramowitz and Stegun 26.7.5)."""
    from statistics import NormalDist

    z = -NormalDist().inv_cdf((1 - level) / 2)
    return float(
        z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    )


def _wilson(rate: float, games: float, z: float) -> tuple[float, float]:
    """Wilson's interval, which stays honest near 0 and 1, for an effective number of games."""
    pull = z * z / games
    center = (rate + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull)
    return max(0.0, min(rate, center - margin)), min(1.0, max(rate, center + margin))
