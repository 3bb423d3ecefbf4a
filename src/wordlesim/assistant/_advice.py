"""The best guesses in a position: by the exact search if it finishes, and else by an estimate."""

import math
import time
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, check_amount, check_int
from wordlesim._base.tasks import Runner, Workload
from wordlesim._rules.scores import winning_code
from wordlesim._solver.game import Game
from wordlesim._solver.position import Position, Rows, has_row
from wordlesim._solver.ranking import Ranker
from wordlesim._solver.state import state_of
from wordlesim._words import bundled, encoding
from wordlesim._words.pool import WordPool, derived
from wordlesim._words.suitable import suitable
from wordlesim.optimal._priced import PricedSearch
from wordlesim.optimal._prices import Prices, whole_weights
from wordlesim.optimal._problem import NO_LIMIT, Problem

# One loss of the least weight outweighs all guesses, so one total ranks by both.
_WEIGHT_BITS, _LOSS = 26, 1 << 33
_SEARCHED_PER_SECOND = 800  # candidates; a larger position is not worth waiting for
_ESTIMATED_SCORES, _SHORTLIST = 3 << 30, 30
_CACHE_BYTES = 256 << 20


@dataclass(frozen=True)
class Advice:
    """A guess, and how the game goes with it and best play after it.

    Attributes
    ----------
    word : str
        The guess.
    win_chance : float
        The chance of winning in the rows left.
    expected_guesses : float
        From this guess on, where a lost game counts the rows that it had.
    is_candidate : bool
        Whether the guess could be the answer.
    exact : bool
        False where the figures and the guess's rank are estimates.
    """

    word: str
    win_chance: float
    expected_guesses: float
    is_candidate: bool
    exact: bool


def advise(
    game: Game, *, max_guesses: int | None = 6, top: int = 10, time_limit: float | None = 1.0
) -> list[Advice]:
    """The best guesses: by the chance of winning in the rows left, and then by expected guesses.

    Both use the answers' weights. Ties go to a candidate, and then to the commoner word.

    Parameters
    ----------
    game : Game
        The position.
    max_guesses : int or None, default 6
        The limit on guesses, which counts the rows already played.
    top : int, default 10
        How many to return.
    time_limit : float or None, default 1.0
        Seconds, for the search.

    Returns
    -------
    list of Advice
        The best first.

    Raises
    ------
    WordleSimError
        If the game is won, or no candidate or no row is left.
    """
    state, left = state_of(game), rows_left(game, max_guesses)
    position, top = state.playable(), check_int("top", top, 0, encoding.MAX_WORDS)
    seconds = math.inf if time_limit is None else check_amount("time_limit", time_limit)
    deadline = time.time() + seconds
    if not top:
        return []
    rows = _in_order(state.guesses, position, left)
    found, exact = list[tuple[int, float, float]](), False
    if len(position.candidates) <= _SEARCHED_PER_SECOND * max(1, math.sqrt(seconds)) or left == 1:
        found, exact = _search(position, rows, left, top, deadline)
    if not exact and len(found) < top:
        known = {row for row, _, _ in found}
        found += [entry for entry in _estimate(position, rows, left, top) if entry[0] not in known]
    return [
        Advice(state.guesses[row], chance, guesses, bool(has_row(position.candidates, row)), exact)
        for row, chance, guesses in found[:top]
    ]


def rows_left(game: Game, max_guesses: int | None) -> int:
    if state_of(game).is_won:
        raise WordleSimError("the game is already won")
    if max_guesses is None:
        return NO_LIMIT
    if check_int("max_guesses", max_guesses) <= len(game.history):
        raise WordleSimError(f"no row is left of {max_guesses}")
    return min(NO_LIMIT, max_guesses - len(game.history))


def commonness(words: WordPool) -> NDArray[np.float64]:
    """The words' own weights, or else their counts in English."""
    if words.weights is not None:
        return words.weights
    if words.word_length() != bundled.WORDLE_LENGTH:
        return np.zeros(len(words))
    letters = encoding.recode(words.array, words.alphabet, bundled.ALPHABET)
    rows = encoding.find_rows(bundled.letters("nyt-guesses"), letters)
    return np.where(rows < 0, 0, bundled.weights("nyt-guesses")[rows])


def _in_order(guesses: WordPool, position: Position, left: int) -> Rows:
    """The candidates and then the other guesses that may be advised, in the order of ties."""
    common, candidates = derived(guesses, commonness), position.candidates
    weights = whole_weights(position, _WEIGHT_BITS)[candidates]
    others = position.in_tie_order()[len(candidates) : None if left > 1 else 0]
    others = others[derived(guesses, suitable)[others]]
    others = others[np.argsort(-common[others], kind="stable")]
    return np.concatenate([candidates[np.lexsort([-common[candidates], -weights])], others])


def _search(
    position: Position, rows: Rows, left: int, top: int, deadline: float
) -> tuple[list[tuple[int, float, float]], bool]:
    prices = Prices(whole_weights(position, _WEIGHT_BITS), left, 1, _LOSS)
    rules = len(position.candidates), position.symbols, position.mode, 0, _CACHE_BYTES
    search = Problem(rows, position.words[rows], *rules, prices).new_search(position.mode)
    assert isinstance(search, PricedSearch)
    seconds = 0 if len(position.candidates) < 10 else deadline - time.time()
    best, exact = Runner(1).run(lambda stop: search.rank(top, stop, deadline), Workload(seconds))
    weight = int(prices.weights.sum())
    return [
        (rows.item(guess), 1 - total // _LOSS / weight, total % _LOSS / weight)
        for total, guess in best
    ], exact


def _estimate(
    position: Position, rows: Rows, left: int, top: int
) -> list[tuple[int, float, float]]:
    """Of the guesses with the most entropy, by what parts of their sizes usually take in Wordle."""
    step = 1 + math.isqrt(len(rows) * len(position.candidates) // _ESTIMATED_SCORES * 4)
    position, rows = replace(position, candidates=position.candidates[::step]), rows[::step]
    ranker = Ranker(position, "entropy")
    places = ranker.top(position.words[rows], max(top, _SHORTLIST), Runner())
    weights, found = whole_weights(position, _WEIGHT_BITS)[position.candidates], []
    for row in rows[sorted(place for place, _ in places)].tolist():
        codes, parts = np.unique(position.codes(position.words[row]), return_inverse=True)
        masses = np.bincount(parts, weights)
        # With weights, a part is as hard as one of fewer words that count equally.
        sizes: Any = step * masses**2 / np.bincount(parts, weights.astype(float) ** 2)
        shares = masses / masses.sum() * (codes != winning_code(position.words.shape[1]))
        # A curve through the optimal means of Wordle's parts, and beyond them 25 parts a guess.
        usual = np.maximum(3.2 - 2.2 * sizes**-0.3, 1 + np.log(sizes) / math.log(25))
        guesses = np.minimum(left - 1, usual)
        won = left - 1 if left <= 2 else 2.2 * sizes**0.65 * 6 ** min(left - 3, 9)
        lost = float(shares @ np.maximum(0, 1 - won / sizes))
        found.append((row, 1 - lost, 1 + float(shares @ guesses)))
    return sorted(found, key=lambda entry: (-round(entry[1], 9), round(entry[2], 9)))
