"""All that a Game holds, for the layers that work on games."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import pairwise
from typing import Any, TypeAlias, TypeVar

import numpy as np

from wordlesim._base.errors import WordleSimError, wrong_type
from wordlesim._play.player import Start
from wordlesim._rules.contradiction import contradiction
from wordlesim._rules.modes import Mode
from wordlesim._rules.scores import SCORES, Row, WordScore, check_score, winning_code
from wordlesim._solver.position import Position, Rows, has_row
from wordlesim._words import encoding
from wordlesim._words.encoding import Letters
from wordlesim._words.folding import Fold
from wordlesim._words.pool import (
    Encoded,
    WordPool,
    Words,
    as_pool,
    as_rows,
    length_mismatch,
    over_alphabet,
)

Path: TypeAlias = tuple[str, ...]  # the guesses on one answer, the answer last
RowPath: TypeAlias = tuple[int, ...]  # the same, as rows of the guess list


@dataclass(frozen=True, eq=False)
class State:
    """The lists, the rows played and the position that they lead to."""

    answers: WordPool  # over the alphabet of `guesses`
    guesses: WordPool
    given_answers: WordPool  # over their own alphabet
    given_guesses: WordPool  # which may lack some answers
    answer_rows: Rows  # each answer's row of the guess list
    position: Position
    history: tuple[Row, ...] = ()

    @classmethod
    def start(cls, answers: WordPool, guesses: Words | None, mode: Mode) -> State:
        if isinstance(guesses, WordPool) and not encoding.fold_of(answers.alphabet):
            answers = as_pool(answers, fold=encoding.fold_of(guesses.alphabet))
        fold = encoding.fold_of(answers.alphabet)
        given = answers if guesses is None else as_pool(guesses, answers.word_length(), fold)
        listed, answer_rows = _join(answers, given)
        weights = None
        if answers.weights is not None:
            weights = np.zeros(len(listed))
            weights[answer_rows] = answers.weights
        position = Position(
            words=np.asarray(listed.array),
            symbols=len(listed.alphabet) + 1,
            weights=weights,
            mode=mode,
            candidates=np.sort(answer_rows),
            legal=np.arange(len(listed), dtype=np.uint32),
        )
        return cls(
            answers=over_alphabet(answers, listed.alphabet),
            guesses=listed,
            given_answers=answers,
            given_guesses=given,
            answer_rows=answer_rows,
            position=position,
        )

    @classmethod
    def at(cls, start: Start, answers: WordPool, guesses: Words) -> State:
        """The state that a simulation starts from, with these lists."""
        state = cls.start(answers, guesses, start.mode)
        for guess, colors in start.history:
            state = state.after(guess, colors)
        return state

    def __reduce__(self) -> tuple[Any, ...]:
        rows = [(guess, colors.code) for guess, colors in self.history]
        return _replayed, (self.given_answers, self.given_guesses, self.position.mode, rows)

    @cached_property
    def candidates(self) -> WordPool:
        if not self.history:
            return self.answers
        return self.answers._subset(np.isin(self.answer_rows, self.position.candidates))

    @property
    def fold(self) -> Fold:
        return encoding.fold_of(self.answers.alphabet)

    def encode(self, guess: str) -> tuple[str, Letters]:
        word = encoding.check_word(guess, self.answers.word_length(), "guess", self.fold)
        letters = encoding.encode([word], self.guesses.alphabet, len(word))[0]
        return encoding.spelled(word, self.guesses.alphabet), letters

    def contradiction(self) -> list[int]:
        """The indices of rows that contradict each other."""
        return contradiction([(self.fold.key(guess), colors) for guess, colors in self.history])

    def after(self, guess: str, score: WordScore | str | int) -> State:
        word, letters = self.encode(guess)
        if isinstance(score, int | np.integer):
            score = WordScore.from_code(score, len(word))
        colors = check_score(score, len(word))
        return self._moved(word, colors, self.position.after(letters, colors.code))

    def branches(self, guess: str) -> list[State]:
        """The state after each score that the guess can get."""
        word, letters = self.encode(guess)
        return [
            self._moved(word, SCORES[len(word)][code], self.position.after(letters, code, part))
            for code, part in self.position.parts(letters)
        ]

    def _moved(self, word: str, colors: WordScore, position: Position) -> State:
        return replace(self, history=(*self.history, (word, colors)), position=position)

    @property
    def is_won(self) -> bool:
        """Whether the last row is all green."""
        if not self.history:
            return False
        word, colors = self.history[-1]
        return colors.code == winning_code(len(word))

    def unfinished(self) -> Position:
        position = self.playable()
        if self.is_won:
            raise WordleSimError("the game is already won")
        return position

    def playable(self) -> Position:
        if not len(self.position.candidates):
            raise WordleSimError("no candidate is left: no answer fits every row")
        return self.position

    def why_illegal(self, guess: str) -> str | None:
        """Why a guess is illegal here, or None if it is legal."""
        if guess not in self.guesses:
            return "is not in the guess list"
        is_legal = has_row(self.position.legal, self.guesses.index(guess))
        return None if is_legal else f"breaks {self.position.mode} mode"

    def legal_rows(self, words: Words) -> list[int]:
        letters, alphabet = self.letters_of(words)
        ours = encoding.recode(letters, alphabet, self.guesses.alphabet)
        rows: list[int] = encoding.find_rows(self.position.words, ours).tolist()
        for place, row in enumerate(rows):
            if row < 0 or not has_row(self.position.legal, row):
                (word,) = encoding.decode(letters[place : place + 1], alphabet)
                raise WordleSimError(f"illegal guess: {word!r} {self.why_illegal(word)}")
        return rows

    def opener_rows(self, opener: str | Iterable[str]) -> list[int]:
        """Fixed openers, each of which must be legal whatever the earlier ones score."""
        rows = self.legal_rows(encoding.openers_in_order(opener))
        states = [self] if self.position.mode != "normal" else []
        for word, later in pairwise(map(self.guesses.__getitem__, rows)):
            states = [s for state in states for s in state.branches(word) if not s.is_won]
            for state in states:
                if why := state.why_illegal(later):
                    raise WordleSimError(
                        f"illegal guess: {later!r} {why} after {word}:{state.history[-1][1]}"
                    )
        return rows

    def letters_of(self, words: Words) -> tuple[Letters, str]:
        length = self.answers.word_length()
        letters, alphabet = as_rows(words, length, self.fold)
        if letters.shape[1] != length:
            raise length_mismatch("words", letters.shape[1], "answers", length)
        return letters, alphabet

    def spell(self, paths: Iterable[RowPath]) -> list[Path]:
        listed = list(paths)
        rows = list({row for path in listed for row in path})
        names = encoding.decode(self.position.words[rows], self.guesses.alphabet)
        words = dict(zip(rows, names, strict=True))
        return [tuple([words[row] for row in path]) for path in listed]


class GameBase:
    """What Game derives from, so that a Tree can take a game without importing its maker."""

    _state: State


AnyGame = TypeVar("AnyGame", bound=GameBase)


def state_of(game: GameBase) -> State:
    if not isinstance(game, GameBase):
        raise wrong_type("game", "a Game", game)
    return game._state


def with_state(game: AnyGame, state: State) -> AnyGame:
    moved = copy.copy(game)
    vars(moved)["_state"] = state
    return moved


def _replayed(
    answers: WordPool, guesses: WordPool, mode: Mode, rows: list[tuple[str, int]]
) -> State:
    return reduce(lambda state, row: state.after(*row), rows, State.start(answers, guesses, mode))


def _join(answers: WordPool, listed: WordPool) -> tuple[WordPool, Rows]:
    """The guess list followed by the answers that it lacks, and each answer's row in that."""
    if listed is answers:
        return answers, np.arange(len(answers), dtype=np.uint32)
    fold = encoding.fold_of(answers.alphabet)
    if listed.word_length() != answers.word_length():
        raise length_mismatch("guesses", listed.word_length(), "answers", answers.word_length())
    alphabet = encoding.make_alphabet(listed.alphabet + answers.alphabet)
    spellings = dict(encoding.spellings_of(listed.alphabet))
    if spellings or encoding.spellings_of(answers.alphabet):  # an answer's own spelling wins
        spellings |= {fold.key(word): word for word in answers}
    alphabet = encoding.alphabet_with(alphabet, fold, spellings)
    letters = encoding.recode(listed.array, listed.alphabet, alphabet)
    wanted = encoding.recode(answers.array, answers.alphabet, alphabet)
    rows = encoding.find_rows(letters, wanted)
    if len(missing := np.flatnonzero(rows < 0)):
        rows[missing] = len(letters) + np.arange(len(missing))
        encoding.check_size(len(letters) + len(missing))
        listed = WordPool(Encoded(np.concatenate([letters, wanted[missing]]), alphabet))
    elif alphabet != listed.alphabet or spellings:
        listed = WordPool(Encoded(letters, alphabet, listed.weights))
    return listed, rows.astype(np.uint32)
