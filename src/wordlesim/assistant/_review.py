"""Going over a finished game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from wordlesim._base.errors import WordleSimError, check_max_guesses, seconds_of, warn
from wordlesim._base.tasks import StopFlag
from wordlesim._rules.scores import SCORES, WordScore
from wordlesim._solver.game import Game
from wordlesim._solver.state import State, state_of
from wordlesim._words.pool import WordPool
from wordlesim.assistant._lists import with_answer
from wordlesim.optimal._analysis import Value
from wordlesim.optimal._values import BestGuess, PlayedGuess, Values, regret

_USUAL_TURNS = 3
_SHARE = 2 / 3  # of the work that is left, for one search
_LEAST_FOR_BEST, _LEAST_FOR_PLAYED = 1 / 3, 1 / 6  # of the limit, however much an opener took


@dataclass(frozen=True)
class ReviewedTurn:
    """One turn of a review, which compares the guess that was played with the best guess.

    Attributes
    ----------
    guess, best : str
        The word played, and the best one.
    score : WordScore
        The colors that the guess got.
    candidates, left : int
        The number of possible answers before the guess, and after it.
    cost : float
        How many more guesses the game is expected to take than after the best guess, if any, plus 3
        times `risk`.
    skill, luck : float
        From 0 to 100.
    exact : bool
        False where the best guess and the figures are estimates, worked out from bounds.
    risk : float
        How much greater the chance of losing is than after the best guess.
    allowed : bool
        False for a guess that the mode forbids, whose skill is 0.
    """

    guess: str
    score: WordScore
    candidates: int
    left: int
    best: str
    cost: float
    skill: float
    luck: float
    exact: bool
    risk: float
    allowed: bool


@dataclass(frozen=True)
class Review:
    """The review of a finished game, with the skill and the luck of each turn.

    Attributes
    ----------
    turns : list of ReviewedTurn
        One for each guess.
    skill : float
        The mean skill of the turns after the first, from 0 to 100.
    luck : float
        From 0 to 100, and 50 on average.
    won : bool
        Whether the answer was guessed within the limit.
    exact : bool
        Whether every turn is exact. If not, the skill and the luck are estimates.
    """

    turns: list[ReviewedTurn]
    skill: float
    luck: float
    won: bool
    exact: bool


def review(
    game: Game,
    answer: str,
    guesses: Iterable[str],
    *,
    max_guesses: int | None = 6,
    time_limit: float | None = 3.0,
) -> Review:
    """Judge the guesses that were played from this position on.

    Parameters
    ----------
    game : Game
        The position that they start from.
    answer : str
        The hidden word. If the answers lack it, it is added to them.
    guesses : iterable of str
        The words played, in order.
    max_guesses, time_limit
        As in `advise`, with the work allowed for the whole game.

    Examples
    --------
    >>> turns = ws.assistant.review(ws.Game.wordle(), "abbey", ["crane", "beads", "abbey"]).turns
    >>> [(turn.best, round(turn.cost, 2)) for turn in turns[:2]]
    [('salet', 0.0), ('petal', 0.39)]
    """
    limit = check_max_guesses(max_guesses, len(state_of(game).history))
    seconds, states = seconds_of(time_limit), replay(game, answer, guesses)
    for remark in remarks(game, answer, states):
        warn(remark)
    return review_of(states, limit, seconds)


def review_of(
    states: list[State], limit: int | None, seconds: float, stop: StopFlag | None = None
) -> Review:
    turns = list(_review_turns(states, limit, seconds, stop))
    judged = turns if states[0].history else turns[1:]
    skill = fmean(turn.skill for turn in judged) if judged else 100.0
    luck = 50 + sum(turn.luck - 50 for turn in turns) / _USUAL_TURNS
    won = states[-1].is_won and (limit is None or len(states[-1].history) <= limit)
    return Review(turns, skill, min(max(luck, 0), 100), won, all(turn.exact for turn in turns))


def best_play(start: State, limit: int | None, seconds: float, stop: StopFlag) -> Value:
    """The value of the best first guess, which a review of the game has left in the store."""
    return Values(start, limit, stop).best(max(_SHARE, _LEAST_FOR_BEST) * seconds).value


def replay(game: Game, answer: str, guesses: Iterable[str]) -> list[State]:
    """The position before each guess, and that after the last."""
    words = [guesses] if isinstance(guesses, str) else guesses
    answer, *played = (state_of(game).encode(word)[0] for word in (answer, *words))
    states = [state_of(with_answer(game, answer))]
    if answer in played[:-1] or states[0].is_won:
        raise WordleSimError(
            f"the game is over once {answer!r} is guessed, but more guesses follow"
        )
    if not played or answer not in states[0].candidates:
        raise WordleSimError(
            f"a review needs a guess, and the answer {answer!r} must fit the rows already played"
        )
    for guess in played:
        colors = SCORES[len(guess)][states[0].fold.code(guess, answer)]
        states.append(states[-1].after(guess, colors))
    return states


def remarks(game: Game, answer: str, states: list[State]) -> Iterator[str]:
    """What was odd about a game that was replayed."""
    if (answer := states[0].encode(answer)[0]) not in game.answers:
        yield f"{answer!r} is not among the answers, so it is added to them"
    for before, after in pairwise(states):
        if why := before.why_illegal(guess := after.history[-1][0]):
            yield f"{guess!r} {why}"


def _review_turns(
    states: list[State], limit: int | None, seconds: float, stop: StopFlag | None
) -> Iterator[ReviewedTurn]:
    """A search's share of the work depends only on what came before it, so games that start alike
    ask for the same values. Turns that come after the limit are judged as in a game with none."""
    left = seconds
    for before, after in pairwise(states):
        values = Values(before, limit if limit and len(before.history) < limit else None, stop)
        best = values.best(max(_SHARE * left, _LEAST_FOR_BEST * seconds))
        left -= best.seconds
        played = values.played(
            after.history[-1][0], max(_SHARE * left, _LEAST_FOR_PLAYED * seconds)
        )
        left -= played.seconds
        yield _review_turn(before, after, best, played)


def _is_allowed(before: State, guess: str) -> bool:
    """Whether the mode allows a guess, which need not be listed."""
    if guess not in before.guesses:
        rows = before.history
        before = State.start(WordPool([guess], fold=before.fold), None, before.position.mode)
        for row in rows:
            before = before.after(*row)
    return not before.why_illegal(guess)


def _review_turn(before: State, after: State, best: BestGuess, found: PlayedGuess) -> ReviewedTurn:
    (guess, colors), (row, ideal, _), (played, parts, _) = after.history[-1], best, found
    if before.guesses[row] == guess:  # two bounds of one value
        played = ideal = ideal._replace(exact=played.exact and ideal.exact)
    cost, exact = regret(played, ideal), played.exact and ideal.exact
    is_best = not (cost or ideal.exact or before.why_illegal(guess))
    allowed = _is_allowed(before, guess)
    prospects = {code: (chance, value) for code, chance, *value in parts.tolist()}
    _, got = prospects[colors.code]
    luck = sum(
        chance * ((other > got) + (other == got) / 2) for chance, other in prospects.values()
    )
    return ReviewedTurn(
        guess=guess,
        score=colors,
        candidates=len(before.position.candidates),
        left=len(after.position.candidates),
        best=guess if is_best else before.guesses[row],
        cost=cost,
        skill=100 * max(1 - cost, 0) if allowed else 0.0,
        luck=100 * luck,
        exact=exact,
        risk=max(0.0, played.loss_chance - ideal.loss_chance),
        allowed=allowed,
    )
