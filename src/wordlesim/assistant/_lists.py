"""A game on other answers: wider, fewer, or weighted."""

import numpy as np

from wordlesim._base.errors import WordleSimError
from wordlesim._solver.game import Game
from wordlesim._solver.state import state_of
from wordlesim._words.pool import WordPool
from wordlesim._words.suitable import commonness


def widened(game: Game, *more: str) -> Game:
    """Any listed guess may be the answer. Where the answers have weights, so have these."""
    known, guesses = game.answers.weights, game.guesses
    weights = guesses.weights
    if weights is None and known is not None:
        weights = np.full(len(guesses), known[known > 0].min())
        weights[state_of(game).answer_rows] = known
    if more:
        weights = None if weights is None else np.append(weights, weights[weights > 0].min())
        return _with_answers(game, WordPool([*guesses, *more], weights, fold=state_of(game).fold))
    return _with_answers(game, guesses if weights is None else WordPool(guesses, weights))


def with_answer(game: Game, answer: str) -> Game:
    """The game, widened if its answers lack this one."""
    if answer not in game.answers:
        game = widened(game) if answer in game.guesses else widened(game, answer)
    weights = game.answers.weights
    if weights is not None and not weights[game.answers.index(answer)]:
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

    def weighted(words: WordPool) -> WordPool:
        counts = commonness(words)
        if words.weights is not None or not counts.any():
            return words
        return WordPool(words, np.maximum(counts, counts[counts > 0].min()))

    answers = weighted(game.answers)
    if answers.weights is None:
        raise WordleSimError("the answers have no weights, and are not five-letter English words")
    guesses = weighted(game.guesses) if game.answers.weights is None else game.guesses
    return _with_answers(game, answers, guesses)


def _with_answers(game: Game, answers: WordPool, guesses: WordPool | None = None) -> Game:
    other = Game(answers, guesses or game.guesses, mode=game.mode)
    for row in game.history:
        other = other.after(*row)
    return other
