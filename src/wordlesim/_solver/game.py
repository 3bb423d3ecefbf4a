"""A game in progress: its lists, its mode and the rows played so far."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, check_choice, check_int, check_text
from wordlesim._base.tasks import Executor, Progress, Runner
from wordlesim._rules._rows import MODES
from wordlesim._rules.scores import SCORES, WordScore
from wordlesim._solver.greedy import GreedyPlay
from wordlesim._solver.position import Rows
from wordlesim._solver.ranking import Metric, RankedGuess, Ranker, check_metric
from wordlesim._solver.state import GameBase, State, with_state
from wordlesim._solver.tree import Tree, tree_of
from wordlesim._words import encoding
from wordlesim._words.encoding import Letters
from wordlesim._words.pool import WordPool, Words, as_pool, effective_weights, randomness_of, subset
from wordlesim._words.randomness import Randomness, Rng


class Game(GameBase):
    """An immutable position in a game of Wordle, for any length and alphabet.

    Parameters
    ----------
    answers : WordPool, path, list name, iterable of str or Game
        The possible answers, with weights if they are not equally likely. Of a Game, only its
        candidates are taken.
    guesses : WordPool, path, list name or iterable of str, optional
        What else may be guessed. Answers always may be, and follow this list if it lacks them.
    mode : {"normal", "hard", "strict"}
        What may be guessed. Hard mode keeps the greens and reuses the yellows, and strict mode
        allows only words that fit every row.

    Examples
    --------
    >>> game = ws.Game.wordle().after("salet", "BBBBB").after("round", "BGGGG")
    >>> list(game.candidates)
    ['bound', 'found', 'hound', 'mound', 'pound', 'wound']
    """

    def __init__(
        self, answers: Words | Game, guesses: Words | None = None, *, mode: str = "normal"
    ) -> None:
        check_choice("mode", mode, MODES)
        pool = answers.candidates if isinstance(answers, Game) else as_pool(answers)
        if not len(pool):
            raise WordleSimError("a game needs at least one answer")
        self._state = State.start(pool, guesses, mode)

    @classmethod
    def wordle(cls, *, mode: str = "normal") -> Self:
        """The original game: 2,315 answers and 12,972 guesses."""
        return cls("answers", "guesses", mode=mode)

    @property
    def answers(self) -> WordPool:
        """The whole answer list, whatever the rows have ruled out."""
        return self._state.answers

    @property
    def guesses(self) -> WordPool:
        """The whole guess list, answers included, whatever the mode allows by now."""
        return self._state.guesses

    @property
    def answers_as_guesses(self) -> NDArray[np.int64]:
        """Each answer's index in `guesses`, which is what a Batch plays."""
        return self._state.answer_rows.astype(np.int64)

    @property
    def mode(self) -> str:
        """Which guesses are legal: "normal", "hard" or "strict"."""
        return self._state.position.mode

    @property
    def history(self) -> tuple[tuple[str, WordScore], ...]:
        """The (guess, score) rows played so far."""
        return self._state.history

    @property
    def candidates(self) -> WordPool:
        """The answers that fit every row so far, in their own order."""
        return self._state.candidates

    @property
    def legal_guesses(self) -> WordPool:
        """The guesses that the mode allows here."""
        return subset(self._state.guesses, self._state.position.legal)

    def is_legal(self, guess: str) -> bool:
        """Whether the guess is in the list, and the mode allows it here."""
        return self._state.why_illegal(check_text("guess", guess)) is None

    def after(self, guess: str, score: WordScore | str | int) -> Self:
        """The game one row on, perhaps with no candidates.

        The guess is any word of the right length, legal or not. The score is its colors, such as
        "BYBBG", or their code.
        """
        return with_state(self, self._state.after(guess, score))

    def split(self, guess: str) -> dict[WordScore, WordPool]:
        """The candidates by the score that they would give the guess, legal or not."""
        word, letters = self._state.encode(guess)
        places = np.empty(len(self._state.guesses), np.intp)
        places[self._state.answer_rows] = np.arange(len(self._state.answers))
        return {
            SCORES[len(word)][code]: subset(self._state.answers, np.sort(places[part]))
            for code, part in self._state.position.parts(letters)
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
        """The best guesses by a metric. Ties go to a candidate, and then to list order.

        Parameters
        ----------
        by : str or callable, default "entropy"
            "entropy", "expected-size", "worst-case", "most-parts", or a function of the part sizes
            for which lower is better.
        words : WordPool, path, list name or iterable of str, optional
            The guesses to rank, legal or not. By default, the legal ones.
        top : int or None, default 10
            How many to return. None is all.
        sample : int, optional
            Estimate from so many random candidates, which `rng` draws.
        rng, workers, executor, progress
            As in `simulate`.

        Examples
        --------
        >>> best = ws.Game.wordle().rank()[0]
        >>> best.word, round(best.value, 3)
        ('soare', 5.886)
        """
        runner, position = Runner(workers, executor, progress), self._state.playable()
        check_metric(by)
        count = encoding.MAX_WORDS if top is None else check_int("top", top, 0)
        basis = self._sample(sample, rng)
        letters, alphabet, candidates = self._to_rank(words)
        if not count or not len(letters):
            return []
        guesses = encoding.recode(letters, alphabet, self._state.guesses.alphabet)
        best = Ranker(position, by, basis).top(guesses, count, runner)
        names = encoding.decode(letters[[place for place, _ in best]], alphabet)
        exact = len(basis) == len(position.candidates)
        is_size = not exact and by in ("expected-size", "worst-case")
        scale = len(position.candidates) / len(basis) if is_size else 1
        weights = effective_weights(self.candidates) if position.weights is not None else None

        def could_win(word: str, place: int) -> bool:
            return place < candidates and (
                weights is None or weights.item(self.candidates.index(word)) > 0
            )

        return [
            RankedGuess(word, value * scale, could_win(word, place), exact)
            for word, (place, value) in zip(names, best, strict=True)
        ]

    def values(self, by: Metric = "entropy") -> NDArray[np.float64]:
        """What `rank` would give each of `guesses`, legal or not, in their order."""
        position = self._state.playable()
        check_metric(by)
        ranked = Ranker(position, by).top(position.words, len(position.words), Runner())
        return np.array([value for _, value in sorted(ranked)], float)

    def strategy(
        self,
        by: Metric = "entropy",
        *,
        opener: str | Iterable[str] | None = None,
        workers: int | None = None,
        executor: Executor | None = None,
        progress: Progress = False,
    ) -> Tree:
        """The tree that plays the best-ranked guess from here on.

        `opener` is a guess, or several, to play first whatever they score. The other arguments are
        as in `rank`.

        Examples
        --------
        >>> ws.Game.wordle().strategy(opener="salet")
        <Tree from 'salet': 2,315 answers, total 7946, depth 6>
        """
        runner, position = Runner(workers, executor, progress), self._state.playable()
        check_metric(by)
        rows = [] if opener is None else self._state.opener_rows(opener)
        rows = rows or [Ranker(position, by).first(position, runner)]
        return tree_of(self._state, GreedyPlay(position, by).paths(rows, runner))

    def __eq__(self, other: object) -> bool:
        """Games are equal if their lists, modes and rows are."""
        if not isinstance(other, Game):
            return NotImplemented
        names = "mode", "history", "answers", "guesses"
        return all(getattr(self, name) == getattr(other, name) for name in names)

    def __hash__(self) -> int:
        return hash((self.mode, self.history, len(self.answers)))

    def __repr__(self) -> str:
        rows = "".join(f", {guess}:{colors}" for guess, colors in self._state.history)
        count = len(self._state.position.candidates)
        return f"<Game of {count:,} candidates, {self.mode} mode{rows}>"

    def _sample(self, sample: int | None, rng: Rng) -> Rows:
        if sample is None and rng is not None:
            raise WordleSimError("rng draws a sample of the candidates, so it needs sample")
        randomness = randomness_of(self._state.answers) if rng is None else Randomness(rng)
        candidates = self._state.position.candidates
        if sample is None or check_int("sample", sample) >= len(candidates):
            return candidates
        return np.sort(randomness.generator().choice(candidates, sample, replace=False))

    def _to_rank(self, words: Words | None) -> tuple[Letters, str, int]:
        """The guesses with the candidates first, their alphabet, and how many are candidates."""
        position = self._state.position
        if words is None:
            letters = position.words[position.in_tie_order()]
            return letters, self._state.guesses.alphabet, len(position.candidates)
        letters, alphabet = self._state.letters_of(words)
        letters = letters[np.sort(np.unique(encoding.as_keys(letters), return_index=True)[1])]
        ours = encoding.recode(letters, alphabet, self._state.guesses.alphabet)
        others = encoding.find_rows(position.words[position.candidates], ours) < 0
        return letters[np.argsort(others, kind="stable")], alphabet, int(np.sum(~others))
