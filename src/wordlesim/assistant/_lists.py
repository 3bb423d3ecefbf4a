"""A game on other answers: wider, fewer, or weighted."""

from collections.abc import Set

import numpy as np

from wordlesim._base.errors import WordleSimError
from wordlesim._solver.game import Game
from wordlesim._solver.state import state_of
from wordlesim._words.pool import WordPool
from wordlesim._words.suitable import commonness
from wordlesim.assistant._odds import by_odds


def widened(game: Game) -> Game:
    """Any listed guess may be the answer. Where the answers have weights, so have these."""
    known, guesses = game.answers.weights, game.guesses
    if known is None or guesses.weights is not None:
        return _with_answers(game, guesses)
    weights = np.full(len(guesses), known[known > 0].min())
    weights[state_of(game).answer_rows] = known
    return _with_answers(game, WordPool(guesses, weights))


def with_answer(game: Game, answer: str) -> Game:
    """If the answers lack this one, it joins them, as likely as the least likely."""
    known = game.answers.weights
    if answer not in game.answers:
        weights = None if known is None else np.append(known, known[known > 0].min())
        answers = WordPool([*game.answers, answer], weights, fold=state_of(game).fold)
        return _with_answers(game, answers)
    if known is not None and not known[game.answers.index(answer)]:
        raise WordleSimError(f"{answer!r} has weight zero, so it cannot be the answer")
    return game


def without(game: Game, words: WordPool) -> Game:
    """These cannot be the answer, but may still be guessed."""
    kept = game.answers.apply_filter(lambda word: word not in words)
    if not len(kept):
        raise WordleSimError("every answer is excluded")
    return _with_answers(game, kept)


def by_frequency(game: Game) -> Game:
    """Lists that have no weights get those of English, so that common words are likelier."""
    if game.answers.weights is not None:
        return game
    answers = _with_counts(game.answers)
    if answers.weights is None:
        raise WordleSimError(
            "the answers have no weights, and word frequencies are known only for five-letter "
            "English words"
        )
    return _with_answers(game, answers, _with_counts(game.guesses))


def by_past(game: Game, past: Set[str]) -> Game:
    """A list of the NYT's gets its editor's odds. If it is widened, common words are likelier."""
    return _with_answers(game, by_odds(game.answers, past), _with_counts(game.guesses))


def _with_counts(words: WordPool) -> WordPool:
    counts = commonness(words)
    if words.weights is not None or not counts.any():
        return words
    return WordPool(words, np.maximum(counts, counts[counts > 0].min()))


def _with_answers(game: Game, answers: WordPool, guesses: WordPool | None = None) -> Game:
    other = Game(answers, guesses or game.guesses, mode=game.mode)
    for row in game.history:
        other = other.after(*row)
    return other
