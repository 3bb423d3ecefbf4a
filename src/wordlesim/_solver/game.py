"""A game in progress: its lists, its mode and the rows played so far."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Set
from dataclasses import replace
from itertools import chain, islice
from typing import Any, Self, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from wordlesim._base.errors import WordleSimError, check_choice, check_int, check_text
from wordlesim._base.tasks import Executor, Progress, Runner
from wordlesim._rules._rows import MODES
from wordlesim._rules.modes import Mode
from wordlesim._rules.scores import SCORES, WordScore
from wordlesim._solver.greedy import GreedyPlay
from wordlesim._solver.pairs import PairRanker
from wordlesim._solver.position import Rows
from wordlesim._solver.ranking import Metric, RankedGuess, Ranker, check_metric
from wordlesim._solver.state import GameBase, State, with_state
from wordlesim._solver.tree import Tree, tree_of
from wordlesim._words import encoding
from wordlesim._words.encoding import Letters
from wordlesim._words.openers import word_as_list
from wordlesim._words.pool import WordPool, Words, as_pool
from wordlesim._words.randomness import Randomness, Rng

Together: TypeAlias = tuple[str, ...] | list[str]  # guesses played whatever they score


class Game(GameBase):
    """An immutable position in a game of Wordle, for any length and alphabet.

    A position consists of the word lists, the mode and the guesses so far with their scores. The
    answers that fit all those scores are its `candidates`.

    Parameters
    ----------
    answers : WordPool, path, list name, iterable of str or Game
        The possible answers, with weights if they are not equally likely. If this is a Game, its
        candidates are the answers and nothing else of it is used.
    guesses : WordPool, path, list name or iterable of str, optional
        The other words that may be guessed. The answers may always be guessed, so any that this
        list lacks are added to its end.
    mode : {"normal", "hard", "strict"}, default "normal"
        The rule for legal guesses. In hard mode, a guess must keep the green letters in their
        places and use the yellow letters again. In strict mode, it must fit every score so far.

    Examples
    --------
    >>> game = ws.Game.wordle().after("salet", "BBBBB").after("round", "BGGGG")
    >>> list(game.candidates)
    ['bound', 'found', 'hound', 'mound', 'pound', 'wound']
    """

    def __init__(
        self, answers: Words | Game, guesses: Words | None = None, *, mode: Mode = "normal"
    ) -> None:
        check_choice("mode", mode, MODES)
        pool = answers.candidates if isinstance(answers, Game) else as_pool(answers)
        if not len(pool):
            raise WordleSimError("a game needs at least one answer")
        self._state = State.start(pool, guesses, mode)

    @classmethod
    def wordle(cls, *, mode: Mode = "normal") -> Self:
        """The original game: 2,315 answers and 12,972 guesses."""
        return cls("answers", "guesses", mode=mode)

    @property
    def answers(self) -> WordPool:
        """The whole answer list, including words that the guesses so far have ruled out."""
        return self._state.answers

    @property
    def guesses(self) -> WordPool:
        """The whole guess list, including the answers and any words that the mode now forbids."""
        return self._state.guesses

    @property
    def answers_as_guesses(self) -> NDArray[np.int64]:
        """The index in `guesses` of each answer, for passing answers to `Batch.step` as guesses."""
        return self._state.answer_rows.astype(np.int64)

    @property
    def mode(self) -> Mode:
        """The rule for legal guesses, which is "normal", "hard" or "strict"."""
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
        return self._state.guesses._subset(self._state.position.legal)

    def is_legal(self, guess: str) -> bool:
        """Whether the guess is in the list, and the mode allows it here."""
        return self._state.why_illegal(check_text("guess", guess)) is None

    def after(self, guess: str, score: WordScore | str | int) -> Self:
        """Return a new game with one more guess and its score.

        Parameters
        ----------
        guess : str
            Any word of the right length, whether or not it is legal.
        score : WordScore, str or int
            The colors that the guess got, such as "BYBBG", or their integer code.

        Returns
        -------
        Game
            The new position. It has no candidates if no answer fits all its scores.
        """
        return with_state(self, self._state.after(guess, score))

    @overload
    def split(self, guess: str) -> dict[WordScore, WordPool]: ...
    @overload
    def split(self, guess: Together) -> dict[tuple[WordScore, ...], WordPool]: ...
    def split(self, guess: str | Together) -> dict[Any, WordPool]:
        """Group the candidates by the score that each would give a guess.

        Parameters
        ----------
        guess : str or tuple of str
            A word, which need not be legal, or several words that are all played.

        Returns
        -------
        dict
            A WordPool of candidates for each score that the guess can get. If `guess` is a tuple,
            each key is a tuple with a score for each of its words.
        """
        state, is_tuple = self._state, isinstance(guess, tuple | list)
        parts: dict[tuple[WordScore, ...], Rows] = {(): state.position.candidates}
        for word, letters in map(state.encode, self._together(guess)):
            parts = {
                (*scores, SCORES[len(word)][code]): smaller
                for scores, part in parts.items()
                for code, smaller in replace(state.position, candidates=part).parts(letters)
            }
        places = np.empty(len(state.guesses), np.intp)
        places[state.answer_rows] = np.arange(len(state.answers))
        return {
            scores if is_tuple else scores[0]: state.answers._subset(np.sort(places[part]))
            for scores, part in parts.items()
        }

    def rank(
        self,
        by: Metric = "entropy",
        *,
        together: int = 1,
        words: Words | Iterable[str | Together] | None = None,
        top: int | None = 10,
        sample: int | None = None,
        rng: Rng = None,
        workers: int | None = None,
        executor: Executor | None = None,
        progress: Progress = False,
    ) -> list[RankedGuess]:
        """Find the best guesses by a metric, which measures how well they split the candidates.

        A guess splits the candidates into parts, one for each score that it could get. When
        guesses tie, a candidate comes first, and then the order of the guess list decides.

        Parameters
        ----------
        by : str or callable, default "entropy"
            The metric: "entropy", "expected-size", "worst-case" or "most-parts". It may also be a
            function that takes an array of the parts' sizes and returns a number, for which lower
            is better.
        together : {1, 2}, default 1
            With 2, rank all pairs of guesses, where the second is played whatever score the first
            gets. That needs normal mode.
        words : word, WordPool, path, list name or iterable of str or of tuples, optional
            The guesses to rank, whether or not they are legal. By default, all legal guesses are
            ranked. A tuple stands for several guesses that are all played, and needs normal mode.
        top : int or None, default 10
            The number of guesses to return, or None for all of them.
        sample : int, optional
            Estimate the values from this many random candidates, which are drawn with `rng`.
        rng, workers, executor, progress
            As in `simulate`.

        Returns
        -------
        list of RankedGuess
            The best guess comes first.

        Examples
        --------
        >>> best = ws.Game.wordle().rank()[0]
        >>> best.word, round(best.value, 3)
        ('soare', 5.886)
        >>> ws.Game.wordle().rank(words=[("crane", "spilt"), ("salet", "round")])[0].word
        'crane spilt'
        """
        runner, position = Runner(workers, executor, progress), self._state.playable()
        check_metric(by)
        self._check_together(check_int("together", together, 1, 2))
        count = sys.maxsize if top is None else check_int("top", top, 0)
        basis = self._sample(sample, rng)
        listed, tuples = self._tuples_in(word_as_list(words, self.guesses))
        if tuples and together > 1:
            raise WordleSimError(
                "together=2 makes pairs of single words, so words cannot have tuples"
            )
        letters, alphabet, candidates = self._to_rank(listed)
        if not count or len(letters) < together:
            return []
        guesses = encoding.recode(letters, alphabet, self._state.guesses.alphabet)
        ranker = Ranker(position, by, basis)
        if together > 1:
            best = PairRanker(ranker, guesses, count, runner).best(runner)
        elif tuples:
            found = iter(encoding.find_rows(letters, self._state.letters_of(listed)[0]).tolist())
            distinct = dict.fromkeys(tuple(islice(found, len(played))) for played in tuples)
            ordered = sorted(distinct, key=lambda places: min(places) >= candidates)
            best = ranker.top_together(guesses, ordered, count, runner)
        else:
            best = [((place,), value) for place, value in ranker.top(guesses, count, runner)]
        named = list({place for places, _ in best for place in places})
        names = dict(zip(named, encoding.decode(letters[named], alphabet), strict=True))
        exact = len(basis) == len(position.candidates)
        is_size = not exact and by in ("expected-size", "worst-case")
        scale = len(position.candidates) / len(basis) if is_size else 1
        return [
            RankedGuess(
                " ".join([names[place] for place in places]),
                value * scale,
                min(places) < candidates,
                exact,
            )
            for places, value in best
        ]

    def values(self, by: Metric = "entropy") -> NDArray[np.float64]:
        """A metric's value for every word of `guesses`, legal or not, as an array in that order."""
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
        """Build a decision tree that always plays the best-ranked guess, from this position on.

        Parameters
        ----------
        by, workers, executor, progress
            As in `rank`.
        opener : str or iterable of str, optional
            A guess to play first, or several to play in order whatever scores they get.

        Returns
        -------
        Tree
            The strategy. For the one that is provably best, use `wordlesim.optimal.solve`.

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
            raise WordleSimError(
                "rng is used only to draw a sample of the candidates, so it needs sample to "
                "be given too"
            )
        randomness = self._state.answers._randomness if rng is None else Randomness(rng)
        candidates = self._state.position.candidates
        if sample is None or check_int("sample", sample) >= len(candidates):
            return candidates
        return np.sort(randomness.generator().choice(candidates, sample, replace=False))

    def _check_together(self, count: int) -> None:
        if not count:
            raise WordleSimError("a tuple of guesses is empty")
        if count > 1 and self.mode != "normal":
            raise WordleSimError(
                f"guesses cannot be fixed together in {self.mode} mode, because the score of "
                "one may make the next illegal"
            )

    def _together(self, guess: str | Together) -> Together:
        guesses = guess if isinstance(guess, tuple | list) else [guess]
        self._check_together(len(guesses))
        return guesses

    def _tuples_in(self, words: Any) -> tuple[Any, list[Together]]:
        """The single words of an argument, and if it has any tuple, each entry as one."""
        if isinstance(words, WordPool | str | bytes | bytearray) or not isinstance(words, Iterable):
            return words, []
        entries = list(islice(words, encoding.MAX_WORDS + 1))
        if not any(isinstance(entry, tuple | list) for entry in entries):
            return words if isinstance(words, Set) else entries, []
        tuples = [tuple(self._together(entry)) for entry in entries]
        if isinstance(words, Set):
            tuples.sort()
        return list(chain.from_iterable(tuples)), list(tuples)

    def _to_rank(self, words: Words | None) -> tuple[Letters, str, int]:
        """The guesses with the candidates first, their alphabet, and how many are candidates.

        A word of weight zero does not count as one.
        """
        position = self._state.position
        if words is None:
            letters = position.words[position.in_tie_order()]
            return letters, self._state.guesses.alphabet, len(position.possible)
        letters, alphabet = self._state.letters_of(words)
        letters = letters[np.sort(np.unique(encoding.as_keys(letters), return_index=True)[1])]
        ours = encoding.recode(letters, alphabet, self._state.guesses.alphabet)
        others = encoding.find_rows(position.words[position.possible], ours) < 0
        return letters[np.argsort(others, kind="stable")], alphabet, int(np.sum(~others))
