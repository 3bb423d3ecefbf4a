"""What the Wordle page shows of a day's game, ready for JSON."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from wordlesim._base.errors import WordleSimError, brief, check_choice
from wordlesim._rules.scores import WordScore, check_score
from wordlesim._solver.game import Game
from wordlesim._solver.state import State, state_of
from wordlesim.assistant import _report, _review
from wordlesim.assistant._advice import advise
from wordlesim.assistant._lists import by_past
from wordlesim.assistant._live import LiveGame, likeliest_first
from wordlesim.optimal._book import LISTS, MODES

ScoredRows: TypeAlias = Sequence[tuple[str, WordScore]]
Shown: TypeAlias = dict[str, Any]

MAX_GUESSES, _LENGTH = 6, 5
_SHOWN_WORDS, _SHOWN_GUESSES = 60, 8
_REVIEW_SECONDS = 3.0
_WIN = WordScore("G" * _LENGTH)


@lru_cache(16)
def daily_game(lists: str, mode: str, past: frozenset[str]) -> Game:
    """The lists "odds" are the NYT's, weighted by what is known of its `past` answers."""
    if check_choice("lists", lists, (*LISTS, "odds")) == "odds":
        return by_past(daily_game("nyt", mode, past), past)
    return Game(*LISTS[lists], mode=check_choice("mode", mode, MODES))


def read_word(typed: str) -> str:
    if not re.fullmatch("[A-Za-z]{5}", typed):
        raise WordleSimError(f"the word {brief(typed)} is not five letters from A to Z")
    return typed.lower()


def read_rows(rows: Sequence[Any]) -> ScoredRows:
    if len(rows) > MAX_GUESSES:
        raise WordleSimError(f"a game has at most {MAX_GUESSES} rows, not {len(rows)}")
    return [_read_row(row) for row in rows]


def _read_row(row: object) -> tuple[str, WordScore]:
    match row:
        case [str(guess), str(colors)]:
            return read_word(guess), check_score(colors, _LENGTH)
    raise WordleSimError('each row must be a guess and its colors, like ["crane", "BYBBG"]')


def _played(start: Game, rows: ScoredRows) -> tuple[LiveGame, list[str]]:
    """The game after the rows, and what is odd about their guesses."""
    live, notes = LiveGame(start), []
    for guess, colors in rows:
        if why := state_of(live.game).why_illegal(guess):
            notes.append(f"{guess!r} {why}")
        live.play(guess, [colors])
    return live, notes


def position(start: Game, rows: ScoredRows) -> Shown:
    """The words left, the rows that contradict each other, and the tiles that may be slips."""
    live, notes = _played(start, rows)
    words, contradiction = live.game.candidates, state_of(live.game).contradiction()
    is_won = not contradiction and any(colors == _WIN for _, colors in rows)
    if is_won and rows[-1][1] != _WIN:
        notes.append("a row follows the winning one")
    if slips := live.slips():
        notes.append("another color on a tile marked ? would leave a usual answer")
    if live.is_widened(live.game) and len(words):
        notes.append(
            "if the colors are right, the answer is not a usual one, so any accepted word counts"
        )
    return {
        "count": len(words),
        "words": likeliest_first(words)[:_SHOWN_WORDS] if len(words) else [],
        "contradiction": contradiction,
        "slips": slips,
        "widened": live.is_widened(live.game),
        "won": is_won,
        "over": is_won or len(rows) == MAX_GUESSES or not len(words),
        "notes": notes,
    }


def best_guesses(start: Game, rows: ScoredRows) -> list[Shown]:
    ranking = advise(_played(start, rows)[0].game, max_guesses=MAX_GUESSES, top=_SHOWN_GUESSES)
    return [
        {
            "word": advice.word,
            "wins": _report.wins_text(advice),
            "guesses": _report.guesses_text(advice),
            "candidate": advice.is_candidate,
            "exact": advice.exact,
        }
        for advice in ranking
    ]


def review(start: Game, rows: ScoredRows, answer: str) -> Shown:
    """The colors are worked out from the answer."""
    if not rows:
        raise WordleSimError("a review needs at least one guess")
    answer = read_word(answer)
    states = _review.replay(start, answer, [guess for guess, _ in rows])
    found = _review.review_of(states, MAX_GUESSES, _REVIEW_SECONDS)
    is_over = found.won or len(rows) == MAX_GUESSES
    return {
        "turns": [
            _turn(turn, state, answer) for turn, state in zip(found.turns, states[:-1], strict=True)
        ],
        "skill": _report.marked(found.skill, found.exact),
        "luck": _report.marked(found.luck, found.exact),
        "won": found.won,
        "over": is_over,
        "exact": found.exact,
        "verdict": _report.verdict(found, is_over),
        "notes": list(_review.remarks(start, answer, states)),
    }


def _turn(turn: _review.ReviewedTurn, before: State, answer: str) -> Shown:
    def split(guess: str) -> list[int]:
        _, sizes = np.unique(before.position.codes(before.encode(guess)[1]), return_counts=True)
        return sorted(sizes.tolist(), reverse=True)

    best = turn.best if turn.cost or before.why_illegal(turn.guess) else turn.guess
    after_best = before.after(best, before.fold.code(best, answer))
    return {
        "guess": turn.guess,
        "colors": str(turn.score),
        "candidates": turn.candidates,
        "left": turn.left,
        "best": best,
        "best_left": len(after_best.position.candidates),
        "skill": _report.marked(turn.skill, turn.exact),
        "luck": _report.marked(turn.luck, turn.exact),
        "exact": turn.exact,
        "split": split(turn.guess),
        "best_split": split(best),
    }
