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
        The chance of winning within the limit on guesses.
    expected_guesses : float
        The expected number of guesses, counting this one. A lost game counts the guesses that it
        had left.
    is_candidate : bool
        Whether the guess could be the answer.
    exact : bool
        Whether the figures, and the guess's place in a ranking, are proven. If not, the figures
        belong to the best strategy that was found. The truly best strategy then wins more often, or
        wins as often and takes no more guesses.
    """

    word: str
    win_chance: float
    expected_guesses: float
    is_candidate: bool
    exact: bool


def advise(
    game: Game, *, max_guesses: int | None = 6, top: int | None = 10, time_limit: float | None = 1.0
) -> list[Advice]:
    """Find the best guesses in a position.

    Guesses are ranked by their chance of winning within the limit, and then by the expected number
    of guesses. Both figures use the answers' weights. A tie goes to a guess that could be the
    answer, and then to the more common word. An offensive word is advised only if it could be the
    answer.

    Parameters
    ----------
    game : Game
        The position.
    max_guesses : int or None, default 6
        The limit on guesses, which counts the rows already played.
    top : int or None, default 10
        The number of guesses to return. None returns every guess that could win or that tells some
        of the candidates apart.
    time_limit : float or None, default 1.0
        The amount of work allowed, in seconds of a typical CPU core. The work is counted and not
        timed, so the advice is the same on every machine.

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
