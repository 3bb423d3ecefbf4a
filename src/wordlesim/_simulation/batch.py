"""Many games at once, as arrays."""

from __future__ import annotations

import threading
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordlesim._base.errors import WordleSimError, check_int, wrong_type
from wordlesim._rules.codes import MAX_MATRIX_BYTES, Codes, code_type
from wordlesim._rules.scores import winning_code
from wordlesim._simulation._batch_state import BatchState, LegalMask
from wordlesim._simulation.players.compiled import IndexedPool
from wordlesim._solver.game import Game
from wordlesim._solver.greedy import GreedyPlay
from wordlesim._solver.ranking import Metric, check_metric
from wordlesim._solver.state import state_of
from wordlesim._words.encoding import Letters, recode
from wordlesim._words.pool import effective_weights
from wordlesim._words.randomness import Randomness, Rng

_FIRST_TURNS = 16  # of the history, which grows past that as it is needed
_LINE_BYTES = 34


class Batch:
    """Many games from one position, as arrays.

    Words are indices into `game.guesses` and `game.answers`. The games begin on random candidates,
    by their weights. The arrays are read-only views, which later steps change.

    Parameters
    ----------
    game : Game
        The lists, the mode and the position to start from.
    size : int
        The number of games.
    max_guesses : int or None, default 6
        The limit on guesses, which counts the rows that `game` has already had.
    rng : int or numpy.random.Generator, optional
        A seed, or anything else that `numpy.random.default_rng` takes.

    Raises
    ------
    WordleSimError
        If no candidate or no guess is left, or the games would take over 8 GiB.

    Examples
    --------
    >>> game = ws.Game.wordle()
    >>> batch = ws.Batch(game, 2)
    >>> batch.reset([game.answers.index("abbey"), game.answers.index("crate")])
    >>> batch.step(game.guesses.index("crane")).tolist()
    [90, 188]
    >>> batch.candidate_counts.tolist()
    [46, 3]
    """

    def __init__(
        self, game: Game, size: int, *, max_guesses: int | None = 6, rng: Rng = None
    ) -> None:
        state = state_of(game)
        position, size = state.playable(), check_int("size", size)
        self._limit = None
        if max_guesses is not None:
            played = len(state.history)
            self._limit = check_int("max_guesses", max_guesses, played + 1) - played
        self._game, self._randomness, self._lock = game, Randomness(rng), threading.Lock()
        self._pool = pool = IndexedPool.of(state.candidates)
        _check_bytes(size * (len(pool.index.words) // 256 * _LINE_BYTES + 100), f"{size:,} games")
        self._is_candidate = np.isin(state.answer_rows, position.candidates)
        self._answer_of_slot = np.zeros(len(pool.index.words), np.uint32)
        self._answer_of_slot[pool.index.slots] = np.flatnonzero(self._is_candidate)[pool.rows]
        self._guess_of_slot = state.answer_rows[self._answer_of_slot].astype(np.int64)
        self._answers = np.zeros((size, game.answers.word_length()), np.uint8)
        words = recode(position.words, state.guesses.alphabet, pool.alphabet)
        self._state = BatchState(pool.sampler, words, self._answers)
        legal = np.zeros(len(words), bool)
        legal[position.legal] = True
        self._legal = LegalMask(position.words, position.symbols, position.mode, legal)
        width, kind = self._limit or _FIRST_TURNS, code_type(words.shape[1])
        _check_bytes(4 * size * width, f"{size:,} games of {width:,} guesses")
        self._guesses = np.empty((size, width), np.int32)
        self._codes = np.empty((size, width), kind)
        self._last_codes = np.zeros(size, kind)
        self._turns, self._counts = np.zeros((2, size), np.int64)
        self._won, self._done = np.zeros((2, size), bool)
        self._greedy: dict[str, GreedyPlay] = {}
        self._is_dealt = False
        self._state.seed(self._randomness.key(), 0)
        self.reset()

    @property
    def game(self) -> Game:
        """The position that each game starts from."""
        return self._game

    @property
    def guesses(self) -> NDArray[np.int32]:
        """A row for each game, with -1 after its last guess."""
        return _read_only(self._guesses)

    @property
    def codes(self) -> Codes:
        """A row for each game, with 0 after its last score."""
        return _read_only(self._codes)

    @property
    def turns(self) -> NDArray[np.int64]:
        """The guesses made in each game."""
        return _read_only(self._turns)

    @property
    def won(self) -> NDArray[np.bool_]:
        """Whether each game is won."""
        return _read_only(self._won)

    @property
    def done(self) -> NDArray[np.bool_]:
        """Whether each game is over."""
        return _read_only(self._done)

    @property
    def candidate_counts(self) -> NDArray[np.int64]:
        """The answers that still fit in each game."""
        return _read_only(self._counts)

    def reset(self, answers: ArrayLike | None = None, *, where: ArrayLike | None = None) -> None:
        """Start all games again, or some of them.

        Parameters
        ----------
        answers : int or array of int, optional
            Indices into `game.answers`: one, or one for each game, or one for each game that starts
            again. By default they are drawn by weight.
        where : array of bool, optional
            The games to start again.

        Raises
        ------
        WordleSimError
            If an answer is out of range or no candidate, or a shape is wrong.
        """
        if self._is_dealt:
            raise WordleSimError("a policy cannot reset its batch: the simulation deals the games")
        mask = np.ones(len(self), bool) if where is None else np.asarray(where)
        if mask.dtype != bool or mask.shape != (len(self),):
            raise WordleSimError(f"where must be a mask of {len(self):,} bools")
        games = np.flatnonzero(mask)
        if answers is None:
            weights = effective_weights(self._game.candidates)
            chances = None if weights is None else weights / weights.sum()
            picks = self._randomness.generator().choice(len(self._pool.rows), len(games), p=chances)
            self._start(games, self._game.candidates.array[picks])
            return
        each = np.shape(answers) == games.shape
        rows = _indices("answers", answers, len(games) if each else len(self))[
            slice(None) if each else games
        ]
        listed = (rows >= 0) & (rows < len(self._is_candidate))
        for i in np.flatnonzero(~(listed & self._is_candidate[rows * listed]))[:1]:
            cause = "is no candidate" if listed[i] else "is out of range"
            raise WordleSimError(f"game {games[i]}: the answer {rows[i]} {cause}")
        self._start(games, self._game.answers.array[rows])

    def step(self, guesses: ArrayLike) -> Codes:
        """Play one guess in each game.

        Parameters
        ----------
        guesses : int or array of int
            Indices into `game.guesses`: one for each game, or one for all.

        Returns
        -------
        ndarray
            The code of each score. A finished game ignores its guess, and gives its last code
            again.

        Raises
        ------
        WordleSimError
            If a guess is out of range or breaks the mode. No game is changed then.
        """
        with self._lock:
            chosen, legal = self._check_guesses(guesses)
            for game in np.flatnonzero(~legal)[:1]:
                word = self._game.guesses[chosen[game]]
                raise WordleSimError(f"game {game}: {word!r} breaks {self._game.mode} mode")
            if self._limit is None and self._turns.max() == self._codes.shape[1]:
                self._guesses = np.hstack([self._guesses, np.full_like(self._guesses, -1)])
                self._codes = np.hstack([self._codes, np.zeros_like(self._codes)])
            history = self._guesses, self._codes, self._last_codes, self._turns, self._counts
            self._state.step(chosen, self._done, *history)
            np.equal(self._last_codes, winning_code(self._answers.shape[1]), out=self._won)
            self._done |= self._won | (self._counts == 0) | (self._turns == (self._limit or -1))
            return self._last_codes.copy()

    def candidate_mask(
        self, *, packed: bool = False, out: NDArray[Any] | None = None
    ) -> NDArray[Any]:
        """Which answers still fit in each game.

        Parameters
        ----------
        packed : bool, default False
            Pack each row as `numpy.packbits` does.
        out : ndarray, optional
            An array to write to.

        Returns
        -------
        ndarray
            A row of bools over `game.answers` for each game.

        Raises
        ------
        WordleSimError
            If `out` has another shape or type, or the masks would take over 8 GiB.
        """
        out = self._mask(len(self._is_candidate), packed, out)
        whole = np.packbits(self._is_candidate) if packed else self._is_candidate
        with self._lock:
            self._state.mark(self._answer_of_slot, whole, out.view(np.uint8), packed)
        return out

    def legal_mask(self, *, packed: bool = False, out: NDArray[Any] | None = None) -> NDArray[Any]:
        """Which guesses the mode allows in each game.

        Parameters
        ----------
        packed : bool, default False
            Pack each row as `numpy.packbits` does.
        out : ndarray, optional
            An array to write to.

        Returns
        -------
        ndarray
            A row of bools over `game.guesses` for each game.

        Raises
        ------
        WordleSimError
            If `out` has another shape or type, or the masks would take over 8 GiB.
        """
        out = self._mask(len(self._game.guesses), packed, out)
        with self._lock:
            self._legal.mark(self._guesses, self._codes, self._turns, out.view(np.uint8), packed)
        return out

    def random_candidates(self) -> NDArray[np.int64]:
        """A candidate of each game, picked by the answers' weights.

        Returns
        -------
        ndarray
            Indices into `game.guesses`, ready for `step`.
        """
        slots = np.empty(len(self), np.uint32)
        with self._lock:
            self._state.pick(slots)
        return self._guess_of_slot[slots]

    def best_guesses(self, by: Metric = "entropy") -> NDArray[np.int64]:
        """What `Game.rank` puts first in each game. Each distinct position is worked out once.

        Parameters
        ----------
        by : str or callable, default "entropy"
            A metric, as in `Game.rank`.

        Returns
        -------
        ndarray
            Indices into `game.guesses`, ready for `step`. A finished game gets 0.

        Raises
        ------
        WordleSimError
            If the metric is unknown.
        """
        check_metric(by)
        greedy = GreedyPlay(state_of(self._game).position, by)
        if not callable(by):
            greedy = self._greedy.setdefault(by, greedy)
        with self._lock:
            playing, width = ~self._done, self._turns.max()
            rows = [self._guesses[playing, :width], self._codes[playing, :width]]
        guesses = np.zeros(len(self), np.int64)
        guesses[playing] = greedy.best_after(np.stack(rows, axis=2, dtype=np.int64))
        return guesses

    def __len__(self) -> int:
        return len(self._answers)

    def __repr__(self) -> str:
        return f"<Batch of {len(self):,} games: {self._done.sum():,} done, {self._won.sum():,} won>"

    def _start(self, games: NDArray[np.intp], answers: Letters) -> None:
        rows = slice(None) if len(games) == len(self) else games
        with self._lock:
            self._answers[rows] = answers
            self._guesses[rows] = -1
            self._counts[rows] = len(self._pool.rows)
            for array in (self._codes, self._last_codes, self._turns, self._won, self._done):
                array[rows] = 0
            self._state.restart(games)

    def _check_guesses(self, guesses: ArrayLike) -> tuple[NDArray[np.uint32], NDArray[np.bool_]]:
        rows = _indices("guesses", guesses, len(self)) * ~self._done
        if not 0 <= rows.min() <= rows.max() < len(self._game.guesses):
            game = ((rows < 0) | (rows >= len(self._game.guesses))).argmax()
            raise WordleSimError(f"game {game}: the guess {rows[game]} is out of range")
        chosen = rows.astype(np.uint32)
        if self._game.mode == "normal":
            return chosen, np.ones(len(self), bool)
        allowed = self._legal.allows(chosen, self._guesses, self._codes, self._turns)
        return chosen, allowed | self._done

    def _mask(self, words: int, packed: bool, out: NDArray[Any] | None) -> NDArray[Any]:
        shape = len(self), (words + 7) // 8 if packed else words
        kind = np.dtype(np.uint8 if packed else bool)
        if out is None:
            _check_bytes(shape[0] * shape[1], f"masks of shape {shape}")
            return np.empty(shape, kind)
        if not isinstance(out, np.ndarray):
            raise wrong_type("out", "a numpy array", out)
        if (out.shape, out.dtype) != (shape, kind) or not out.flags.carray:
            raise WordleSimError(
                f"out must be a writable, contiguous {kind} array of shape {shape}"
            )
        return out


def end_illegal_games(batch: Batch, guesses: ArrayLike) -> NDArray[np.bool_]:
    """End, as lost, each game whose guess the mode forbids. Return which guesses it allows."""
    legal = batch._check_guesses(guesses)[1]  # noqa: SLF001
    batch._done |= ~legal  # noqa: SLF001
    return legal


def deal(
    batch: Batch, answers: Letters, key: int, first_game: int, greedy: dict[str, GreedyPlay]
) -> None:
    """Start some games of a run, on any words over the alphabet of the game's answers. `greedy`
    keeps, by metric, what the run's batches have worked out."""
    vars(batch).update(_greedy=greedy, _is_dealt=True)
    batch._start(np.arange(len(batch), dtype=np.int64), answers)  # noqa: SLF001
    batch._state.seed(key, first_game)  # noqa: SLF001


def _indices(name: str, values: ArrayLike, size: int) -> NDArray[np.int64]:
    array = np.asarray(values)
    if array.dtype.kind not in "iu" and array.size:
        raise TypeError(f"{name} must be indices, not {array.dtype}; a pool's index() finds them")
    if array.shape not in ((), (size,)):
        raise WordleSimError(f"{size:,} games need as many {name}, not the shape {array.shape}")
    return np.broadcast_to(array.astype(np.int64, copy=False), size)


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    """Through a buffer, since a plain view could be made writable again."""
    return np.asarray(array.data.toreadonly())


def _check_bytes(size: int, what: str) -> None:
    if size > MAX_MATRIX_BYTES:
        raise WordleSimError(
            f"{what} take {size / 2**30:.1f} GiB, over the limit of 8 GiB an array"
        )
