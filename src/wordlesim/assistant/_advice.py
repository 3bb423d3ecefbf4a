"""The best guesses in a position, and the value of any one."""

from dataclasses import dataclass

from wordlesim._base.errors import check_int, check_text, seconds_of
from wordlesim._solver.game import Game
from wordlesim._solver.state import State, state_of
from wordlesim._words import encoding
from wordlesim.optimal._analysis import Analysis, Value


@dataclass(frozen=True)
class Advice:
    """A guess, with its chance of winning and its expected guesses under best play afterwards.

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
        Whether the figures, and the guess's place in a ranking, are proven. If not, they are those
        of a strategy that was found: the best one wins at least as often, and if no more often,
        takes no more guesses.
    """

    word: str
    win_chance: float
    expected_guesses: float
    is_candidate: bool
    exact: bool


def advise(
    game: Game, *, max_guesses: int | None = 6, top: int | None = 10, time_limit: float | None = 1.0
) -> list[Advice]:
    """The best guesses: by the chance of winning in the rows left, and then by expected guesses.

    Both use the answers' weights. Ties go to a candidate, then to a suitable word, and then to the
    commoner one.

    Parameters
    ----------
    game : Game
        The position.
    max_guesses : int or None, default 6
        The limit on guesses, which counts the rows already played.
    top : int or None, default 10
        How many to return. None is every guess that wins or splits.
    time_limit : float or None, default 1.0
        The work allowed, in seconds of an ordinary core. It is counted and not timed, so the
        answer is the same on every machine.

    Examples
    --------
    >>> best = ws.assistant.advise(ws.Game.wordle())[0]
    >>> best.word, round(best.expected_guesses, 4), best.exact
    ('salet', 3.4212, True)
    """
    state, seconds = state_of(game), seconds_of(time_limit)
    analysis = Analysis(state, max_guesses)
    count = len(state.guesses) if top is None else check_int("top", top, 0, encoding.MAX_WORDS)
    ranking = analysis.interruptibly(lambda: analysis.rank(state, count, seconds)) if count else []
    return [_advice(state, analysis, row, found) for row, found in ranking]


def value(
    game: Game, guess: str, *, max_guesses: int | None = 6, time_limit: float | None = 1.0
) -> Advice:
    """The chance of winning and the expected guesses for one legal guess, with best play after.

    The other arguments are as in `advise`.

    Examples
    --------
    >>> found = ws.assistant.value(ws.Game("nyt-likely", "nyt-guesses"), "adieu")
    >>> round(found.expected_guesses, 3), found.exact
    (3.741, True)
    """
    state, seconds = state_of(game), seconds_of(time_limit)
    analysis, (row,) = Analysis(state, max_guesses), state.legal_rows([check_text("guess", guess)])
    found, _ = analysis.interruptibly(lambda: analysis.evaluate(state, guess, seconds))
    return _advice(state, analysis, row, found)


def _advice(state: State, analysis: Analysis, row: int, found: Value) -> Advice:
    is_candidate = analysis.prices.weights.item(row) > 0
    return Advice(
        state.guesses[row], 1 - found.loss_chance, found.guesses, is_candidate, found.exact
    )
