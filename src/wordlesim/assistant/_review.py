"""Going over a finished game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from statistics import fmean

from wordlesim._base.errors import WordleSimError, check_max_guesses, seconds_of, warn
from wordlesim._rules.scores import SCORES, WordScore
from wordlesim._solver.game import Game
from wordlesim._solver.state import State, state_of
from wordlesim.assistant._lists import with_answer
from wordlesim.optimal._analysis import Analysis, regret

_USUAL_TURNS = 3


@dataclass(frozen=True)
class ReviewedTurn:
    """One guess beside the best. docs/advice.md defines the figures.

    Attributes
    ----------
    guess, best : str
        The word played, and the best one.
    score : WordScore
        Its colors.
    candidates, left : int
        The answers that fit before it, and after.
    cost : float
        The expected guesses that it adds beside the best, if any, plus 3 times `risk`.
    skill, luck : float
        From 0 to 100.
    exact : bool
        False where the best guess and the figures are estimates, worked out from bounds.
    risk : float
        The chance of losing that it adds beside the best.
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


@dataclass(frozen=True)
class Review:
    """A finished game, turn by turn.

    Attributes
    ----------
    turns : list of ReviewedTurn
        One for each guess.
    skill : float
        From 0 to 100: the mean over the turns but the opener.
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
        The hidden word. If the answers lack it, they are widened to the guess list.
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


def review_of(states: list[State], limit: int | None, seconds: float) -> Review:
    turns = _review_turns(states, limit, seconds)
    judged = turns if states[0].history else turns[1:]
    skill = fmean(turn.skill for turn in judged) if judged else 100.0
    luck = 50 + sum(turn.luck - 50 for turn in turns) / _USUAL_TURNS
    won = states[-1].is_won and (limit is None or len(states[-1].history) <= limit)
    return Review(turns, skill, min(max(luck, 0), 100), won, all(turn.exact for turn in turns))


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
        raise WordleSimError(f"a review needs a guess, and rows that {answer!r} fits")
    for guess in played:
        colors = SCORES[len(guess)][states[0].fold.code(guess, answer)]
        states.append(states[-1].after(guess, colors))
    return states


def remarks(game: Game, answer: str, states: list[State]) -> Iterator[str]:
    """What was odd about a game that was replayed."""
    if (answer := states[0].encode(answer)[0]) not in game.answers:
        added = "" if answer in game.guesses else ", and it is added"
        yield f"{answer!r} is not among the answers, so they are widened to the guess list{added}"
    for before, after in pairwise(states):
        if why := before.why_illegal(guess := after.history[-1][0]):
            yield f"{guess!r} {why}"


def _review_turns(states: list[State], limit: int | None, seconds: float) -> list[ReviewedTurn]:
    """Turns that come after the limit are judged as in a game with none."""
    in_time = len(states) if limit is None else limit - len(states[0].history)
    turns: list[ReviewedTurn] = []
    for some, max_guesses in (states[in_time:], None), (states[: in_time + 1], limit):
        if len(some) > 1:
            analysis = Analysis(some[0], max_guesses)
            ask = partial(_review_backwards, analysis, some, seconds)
            turns = analysis.interruptibly(ask) + turns
            seconds = max(0.0, seconds - analysis.seconds)
    return turns


def _review_backwards(
    analysis: Analysis, states: list[State], seconds: float
) -> list[ReviewedTurn]:
    """Late turns take little of their share of the work, and leave the rest to the early ones."""
    book, turns = analysis.valid_book(states[0]), list[ReviewedTurn]()
    earliest_searched = 1 if book and states[1].history[-1][0] in book.openers else 0
    for number in reversed(range(len(states) - 1)):
        before, after = states[number : number + 2]
        here, share = analysis.below(before), max(0.0, seconds - analysis.seconds)
        if number > earliest_searched:
            share /= 2
        turns.insert(0, _review_turn(here, before, after, share))
        if here is not analysis:
            seconds -= here.seconds
    return turns


def _review_turn(analysis: Analysis, before: State, after: State, seconds: float) -> ReviewedTurn:
    (guess, colors), end = after.history[-1], analysis.seconds + seconds
    share = 1 if analysis.valid_book(before) else 1 / 3
    played, parts = analysis.evaluate(before, guess, seconds * share)
    ((row, ideal),) = analysis.rank(before, 1, max(0.0, end - analysis.seconds))
    if before.guesses[row] == guess:  # two bounds of one value
        played = ideal = ideal._replace(exact=played.exact and ideal.exact)
    cost, exact = regret(played, ideal), played.exact and ideal.exact
    is_best = not (cost or ideal.exact or before.why_illegal(guess))
    got = parts[colors.code].value[:2]
    luck = sum(
        chance * ((other[:2] > got) + (other[:2] == got) / 2) for chance, other in parts.values()
    )
    return ReviewedTurn(
        guess=guess,
        score=colors,
        candidates=len(before.position.candidates),
        left=len(after.position.candidates),
        best=guess if is_best else before.guesses[row],
        cost=cost,
        skill=100 * max(1 - cost, 0),
        luck=100 * luck,
        exact=exact,
        risk=max(0.0, played.loss_chance - ideal.loss_chance),
    )
