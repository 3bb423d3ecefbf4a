"""A game in progress: its lists, its mode and the rows played so far."""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING, Self

import numpy as np

from wordlesim._base.errors import WordleSimError, check_choice, check_int, check_text
from wordlesim._base.tasks import Progress, Runner
from wordlesim._rules._rows import MODES
from wordlesim._rules.scores import SCORES, WordScore, check_score
from wordlesim._solver.greedy import RowPath, greedy_paths
from wordlesim._solver.position import Position, Rows, has_row
from wordlesim._solver.ranking import Metric, RankedGuess, Ranker, check_metric
from wordlesim._solver.tree import Tree
from wordlesim._words import encoding
from wordlesim._words.encoding import Letters
from wordlesim._words.pool import WordPool, Words, as_pool, as_rows, length_mismatch
from wordlesim._words.randomness import Randomness, Rng

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Game:
    """An immutable position in a game of Wordle, for any length and alphabet.

    Answers may always be guessed, and follow the guess list if they are not in it. With no
    `guesses`, only they may. `mode` is "normal", "hard" or "strict".
    """

    def __init__(
        self, answers: Words, guesses: Words | None = None, *, mode: str = "normal"
    ) -> None:
        check_choice("mode", mode, MODES)
        self._answers = as_pool(answers)
        if not len(self._answers):
            raise WordleSimError("a game needs at least one answer")
        self._guesses, self._answer_rows = _join(self._answers, guesses)
        self._history: tuple[tuple[str, WordScore], ...] = ()
        weights = None
        if self._answers.weights is not None:
            weights = np.zeros(len(self._guesses))
            weights[self._answer_rows] = self._answers.weights
        self._position = Position(
            words=self._guesses.array,
            symbols=len(self._guesses.alphabet) + 1,
            weights=weights,
            mode=mode,
            candidates=np.sort(self._answer_rows),
            legal=np.arange(len(self._guesses), dtype=np.uint32),
        )

    @classmethod
    def wordle(cls, *, mode: str = "normal") -> Self:
        """The original game: 2,315 answers and 12,972 guesses."""
        return cls("answers", "guesses", mode=mode)

    @property
    def answers(self) -> WordPool:
        return self._answers

    @property
    def guesses(self) -> WordPool:
        """The whole guess list, answers included, whatever the mode allows by now."""
        return self._guesses

    @property
    def mode(self) -> str:
        return self._position.mode

    @property
    def history(self) -> tuple[tuple[str, WordScore], ...]:
        return self._history

    @property
    def candidates(self) -> WordPool:
        """The answers that fit every row so far, in their own order."""
        if not self._history:
            return self._answers
        return self._answers._subset(np.isin(self._answer_rows, self._position.candidates))

    def is_legal(self, guess: str) -> bool:
        """Whether the guess is in the list, and the mode allows it here."""
        check_text("guess", guess)
        return guess in self._guesses and has_row(self._position.legal, self._guesses.index(guess))

    def after(self, guess: str, score: WordScore | str) -> Self:
        """The game one row on, perhaps with no candidates. Any guess of the right length does."""
        word, letters = self._encode(guess)
        colors = check_score(score, len(word))
        return self._moved(word, colors, self._position.after(letters, colors.code))

    def split(self, guess: str) -> dict[WordScore, WordPool]:
        """The candidates by the score that they would give the guess."""
        word, letters = self._encode(guess)
        places = np.empty(len(self._guesses), np.intp)
        places[self._answer_rows] = np.arange(len(self._answers))
        return {
            SCORES[len(word)][code]: self._answers._subset(np.sort(places[part]))
            for code, part in self._position.parts(letters)
        }

    def rank(
        self,
        by: Metric = "entropy",
        *,
        words: Words | None = None,
        top: int | None = 10,
        sample: int | None = None,
        rng: Rng = None,
        workers: int | None = None,
        executor: Executor | None = None,
        progress: Progress = False,
    ) -> list[RankedGuess]:
        """The best of the legal guesses, or of `words`. Ties go to a candidate, then to list order.

        `by` is "entropy", "expected-size", "worst-case", "most-parts", or a function of the part
        sizes for which lower is better. `sample` estimates from that many random candidates.
        """
        runner, position = Runner(workers, executor, progress), self._playable()
        check_metric(by)
        count = encoding.MAX_WORDS if top is None else check_int("top", top, 0)
        basis = self._sample(sample, rng)
        letters, alphabet, candidates = self._to_rank(words)
        if not count or not len(letters):
            return []
        guesses = encoding.recode(letters, alphabet, self._guesses.alphabet)
        best = Ranker(position, by, basis).top(guesses, count, runner)
        names = encoding.decode(letters[[place for place, _ in best]], alphabet)
        exact = len(basis) == len(position.candidates)
        is_size = not exact and by in ("expected-size", "worst-case")
        scale = len(position.candidates) / len(basis) if is_size else 1
        return [
            RankedGuess(word, value * scale, place < candidates, exact)
            for word, (place, value) in zip(names, best, strict=True)
        ]

    def strategy(
        self,
        by: Metric = "entropy",
        *,
        opener: str | None = None,
        workers: int | None = None,
        executor: Executor | None = None,
        progress: Progress = False,
    ) -> Tree:
        """The tree that plays the best-ranked guess in every position from here on."""
        runner, position = Runner(workers, executor, progress), self._playable()
        check_metric(by)
        if opener is not None:
            (row,) = self._legal_rows([opener])
        else:
            row = Ranker(position, by).first(position, runner)
        return self._tree(greedy_paths(position, by, row, runner))

    def __repr__(self) -> str:
        rows = "".join(f", {guess}:{colors}" for guess, colors in self._history)
        return f"<Game of {len(self._position.candidates):,} candidates, {self.mode} mode{rows}>"

    def _encode(self, guess: str) -> tuple[str, Letters]:
        word = encoding.check_word(guess, self._answers.word_length(), "guess")
        return word, encoding.encode([word], self._guesses.alphabet, len(word))[0]

    def _moved(self, word: str, colors: WordScore, position: Position) -> Self:
        game = copy.copy(self)
        game._history, game._position = (*self._history, (word, colors)), position
        return game

    def _next_games(self, guess: str) -> list[Self]:
        """The game after each score that the guess can get."""
        word, letters = self._encode(guess)
        return [
            self._moved(word, SCORES[len(word)][code], self._position.after(letters, code, part))
            for code, part in self._position.parts(letters)
        ]

    def _playable(self) -> Position:
        if not len(self._position.candidates):
            raise WordleSimError("no candidate is left: no answer fits every row")
        return self._position

    def _legal_rows(self, words: Words) -> list[int]:
        letters, alphabet = self._as_rows(words)
        ours = encoding.recode(letters, alphabet, self._guesses.alphabet)
        rows: list[int] = encoding.find_rows(self._position.words, ours).tolist()
        for place, row in enumerate(rows):
            if row < 0 or not has_row(self._position.legal, row):
                (word,) = encoding.decode(letters[place : place + 1], alphabet)
                raise WordleSimError(f"illegal guess: {word!r} {self._objection(word)}")
        return rows

    def _objection(self, guess: str) -> str:
        """Why an illegal guess is so."""
        return f"breaks {self.mode} mode" if guess in self._guesses else "is not in the guess list"

    def _as_rows(self, words: Words) -> tuple[Letters, str]:
        length = self._answers.word_length()
        letters, alphabet = as_rows(words, length)
        if letters.shape[1] != length:
            raise length_mismatch("words", letters.shape[1], "answers", length)
        return letters, alphabet

    def _sample(self, sample: int | None, rng: Rng) -> Rows:
        randomness = self._answers._randomness if rng is None else Randomness(rng)
        candidates = self._position.candidates
        if sample is None or check_int("sample", sample) >= len(candidates):
            return candidates
        return np.sort(randomness.generator().choice(candidates, sample, replace=False))

    def _to_rank(self, words: Words | None) -> tuple[Letters, str, int]:
        """The guesses with the candidates first, their alphabet, and how many are candidates."""
        position = self._position
        if words is None:
            letters = position.words[position.in_tie_order()]
            return letters, self._guesses.alphabet, len(position.candidates)
        letters, alphabet = self._as_rows(words)
        letters = letters[np.sort(np.unique(encoding.as_keys(letters), return_index=True)[1])]
        ours = encoding.recode(letters, alphabet, self._guesses.alphabet)
        others = encoding.find_rows(position.words[position.candidates], ours) < 0
        return letters[np.argsort(others, kind="stable")], alphabet, int(np.sum(~others))

    def _tree(self, paths: list[RowPath]) -> Tree:
        rows = list({row for path in paths for row in path})
        names = encoding.decode(self._position.words[rows], self._guesses.alphabet)
        words = dict(zip(rows, names, strict=True))
        return Tree._of([tuple([words[row] for row in path]) for path in paths])


def _join(answers: WordPool, guesses: Words | None) -> tuple[WordPool, Rows]:
    """The guess list followed by the answers that it lacks, and each answer's row in that."""
    if guesses is None or guesses is answers:
        return answers, np.arange(len(answers), dtype=np.uint32)
    listed = as_pool(guesses, answers.word_length())
    if listed.word_length() != answers.word_length():
        raise length_mismatch("guesses", listed.word_length(), "answers", answers.word_length())
    alphabet = encoding.make_alphabet(listed.alphabet + answers.alphabet)
    letters = encoding.recode(listed.array, listed.alphabet, alphabet)
    wanted = encoding.recode(answers.array, answers.alphabet, alphabet)
    rows = encoding.find_rows(letters, wanted)
    if len(missing := np.flatnonzero(rows < 0)):
        rows[missing] = len(letters) + np.arange(len(missing))
        encoding.check_size(len(letters) + len(missing))
        listed = WordPool._of((np.concatenate([letters, wanted[missing]]), alphabet, None))
    elif alphabet != listed.alphabet:
        listed = WordPool._of((letters, alphabet, listed.weights))
    return listed, rows.astype(np.uint32)
