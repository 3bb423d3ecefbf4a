"""Many games at once, as arrays."""

import threading
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordlesim._base.errors import WordleSimError, brief, check_int, wrong_type
from wordlesim._base.tasks import aligned
from wordlesim._play.engine import columns_for, guesses_left
from wordlesim._play.robot_engine import IndexedPool
from wordlesim._rules.codes import Codes, check_bytes, code_type
from wordlesim._simulation.players._batch_state import BatchState, LegalMask
from wordlesim._simulation.players._positions import group_games, list_candidates
from wordlesim._solver.game import Game
from wordlesim._solver.greedy import GreedyPlay
from wordlesim._solver.ranking import Metric, check_metric
from wordlesim._solver.state import state_of
from wordlesim._words.encoding import Letters, recode
from wordlesim._words.pool import chances_of
from wordlesim._words.randomness import Randomness, Rng

_FIRST_TURNS = 16  # of the history, which grows past that as it is needed
_LINE_BYTES = 34


class Positions(NamedTuple):
    """The distinct sets of candidates among the unfinished games of a Batch.

    Attributes
    ----------
    candidates : ndarray of int64
        The candidates of all the positions, one position after another. They are indices into
        `game.guesses`, so that they can be played, and are in ascending order within a position.
    starts : ndarray of int64
        Position `i` has ``candidates[starts[i]:starts[i + 1]]``, which is never empty.
    of_game : ndarray of int64
        The number of each game's position, or 0 for a finished game.
    """

    candidates: NDArray[np.int64]
    starts: NDArray[np.int64]
    of_game: NDArray[np.int64]


class Tables:
    """What all batches of one game can share."""

    def __init__(self, game: Game) -> None:
        state = state_of(game)
        position = state.playable()
        self.game = game
        self.pool = IndexedPool.of(state.candidates)
        self.is_candidate = np.isin(state.answer_rows, position.candidates)
        self.answer_of_slot = np.zeros(len(self.pool.index.words), np.uint32)
        answers = np.flatnonzero(self.is_candidate)
        self.answer_of_slot[self.pool.index.slots] = answers[self.pool.rows]
        self.guess_of_slot = state.answer_rows[self.answer_of_slot].astype(np.int64)
        self.words = recode(position.words, state.guesses.alphabet, self.pool.alphabet)
        self.greedy: dict[str, GreedyPlay] = {}  # by metric

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Tables, (self.game,)


class Batch:
    """Many games that start from one position and are played together, as NumPy arrays.

    Guesses are given as indices into `game.guesses`, and answers as indices into `game.answers`.
    Each game begins with a random candidate as its answer, picked by weight. The arrays that a
    batch exposes are read-only views, so later steps change them.

    Parameters
    ----------
    game : Game
        The word lists, the mode and the position to start from.
    size : int
        The number of games.
    max_guesses, rng
        As in `simulate`. With no `rng`, the seed is drawn from the pool of the game's answers.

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
        limit = guesses_left(max_guesses, len(game.history))
        seed = state_of(game).answers._randomness.unless_given(rng)
        self._set_up(Tables(game), size, limit, limit, seed)
        self._state.seed(self._randomness.key(), 0)
        self.reset()

    def _set_up(
        self, tables: Tables, size: int, limit: int | None, width: int | None, rng: Rng
    ) -> None:
        """With no `width`, its rows grow as the games do."""
        self._game = tables.game
        self._tables = tables
        self._pool = tables.pool
        size = check_int("size", size)
        self._limit = limit
        self._randomness = Randomness(rng)
        self._lock = threading.Lock()
        lines = len(self._pool.index.words) // 256
        length = tables.words.shape[1]
        check_bytes(size * (lines * _LINE_BYTES + 100), f"{size:,} games")
        self._answers = np.zeros((size, length), np.uint8)
        self._state = BatchState(self._pool.sampler, tables.words, self._answers)
        width = width or _FIRST_TURNS
        kind = code_type(length)
        check_bytes(4 * size * width, f"{size:,} games of {width:,} guesses")
        self._guesses = np.empty((size, width), np.int32)
        self._codes = np.empty((size, width), kind)
        self._last_codes = np.zeros(size, kind)
        self._turns = np.zeros(size, np.int64)
        self._counts = np.zeros(size, np.int64)
        self._won_and_done = np.zeros((2, size), bool)
        self._won, self._done = self._won_and_done
        self._steps = 0
        self._is_dealt = False

    @cached_property
    def _legal(self) -> LegalMask:
        position = state_of(self._game).position
        legal = np.zeros(len(position.words), bool)
        legal[position.legal] = True
        return LegalMask(position.words, position.symbols, position.mode, legal)

    @property
    def game(self) -> Game:
        """The position that each game starts from."""
        return self._game

    @property
    def guesses(self) -> NDArray[np.int32]:
        """Each game's guesses as a row of indices into `game.guesses`, padded with -1."""
        return _read_only(self._guesses)

    @property
    def codes(self) -> Codes:
        """Each game's scores as a row of integer codes, padded with 0."""
        return _read_only(self._codes)

    @property
    def turns(self) -> NDArray[np.int64]:
        """The number of guesses made in each game."""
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
        """The number of answers that are still possible in each game."""
        return _read_only(self._counts)

    def reset(self, answers: ArrayLike | None = None, *, where: ArrayLike | None = None) -> None:
        """Start all games again, or only those for which the array `where` is true.

        `answers` gives the new answers as indices into `game.answers`. It may be one index for all
        games, an index for each game, or an index for each game that starts again. By default the
        answers are drawn at random, by weight.
        """
        if self._is_dealt:
            raise WordleSimError(
                "a policy cannot reset its batch, because the simulation chooses each game's answer"
            )
        games = np.flatnonzero(as_mask("where", where, len(self)))
        if answers is None:
            chances = chances_of(self._game.candidates)
            picks = self._randomness.generator().choice(len(self._pool.rows), len(games), p=chances)
            self._start(games, self._game.candidates.array[picks])
            return
        if as_array("answers", answers).shape == games.shape:
            rows = _indices("answers", answers, len(games))
        else:
            rows = _indices("answers", answers, len(self))[games]
        listed = (rows >= 0) & (rows < len(self._tables.is_candidate))
        fits = listed & self._tables.is_candidate[np.where(listed, rows, 0)]
        if not fits.all():
            i = fits.argmin()
            cause = "is no candidate" if listed[i] else "is out of range"
            raise WordleSimError(f"game {games[i]}: the answer {rows[i]} {cause}")
        self._start(games, self._game.answers.array[rows])

    def step(self, guesses: ArrayLike) -> Codes:
        """Play indices into `game.guesses`, one for each game or one for all, and return the codes.

        A finished game ignores its guess, and gives its last code again. A guess that is out of
        range or breaks the mode is an error, and changes no game.
        """
        with self._lock:
            chosen = self._in_range(guesses)
            if self._game.mode != "normal" and not (legal := self._allows(chosen)).all():
                game = legal.argmin()
                mode = self._game.mode
                word = self._game.guesses[chosen[game]]
                raise WordleSimError(f"game {game}: {word!r} breaks {mode} mode")
            self._steps += 1
            width = self._codes.shape[1]
            if self._limit != width and self._steps > width and self._turns.max() == width:
                self._guesses = np.hstack([self._guesses, np.full_like(self._guesses, -1)])
                self._codes = np.hstack([self._codes, np.zeros_like(self._codes)])
            history = self._guesses, self._codes, self._last_codes, self._turns, self._counts
            self._state.step(chosen, self._limit or -1, self._won_and_done, *history)
            return self._last_codes.copy()

    def positions(self) -> Positions:
        """The distinct sets of candidates among the unfinished games, as lists.

        A strategy can choose a guess once for each position, and return ``chosen[of_game]``. Games
        share a position whenever they have the same candidates, even after different guesses.

        Returns
        -------
        Positions
            New arrays, with the positions in the order of their first games. When every game is
            finished, there are no positions.

        Examples
        --------
        >>> game = ws.Game.wordle()
        >>> batch = ws.Batch(game, 3)
        >>> batch.reset([game.answers.index(word) for word in ["crate", "abbey", "craze"]])
        >>> codes = batch.step(game.guesses.index("crane"))
        >>> candidates, starts, of_game = batch.positions()
        >>> starts.tolist(), of_game.tolist()
        ([0, 3, 49], [0, 1, 0])
        >>> [game.guesses[index] for index in candidates[:3]]
        ['crate', 'crave', 'craze']
        """
        with self._lock:
            of_game, first_games = group_games(self._state, self._done, self._counts)
            starts = np.zeros(len(first_games) + 1, np.int64)
            np.cumsum(self._counts[first_games], out=starts[1:])
            check_bytes(8 * int(starts[-1]), f"the candidates of {len(first_games):,} positions")
            guess_of_slot = self._tables.guess_of_slot
            candidates = list_candidates(self._state, first_games, starts, guess_of_slot)
        return Positions(candidates, starts, of_game)

    def candidate_mask(
        self, *, packed: bool = False, out: NDArray[Any] | None = None
    ) -> NDArray[Any]:
        """Which answers still fit: a row of bools over `game.answers` for each game.

        `packed` packs each row as `numpy.packbits` does, and `out` is an array to write to.
        """
        out = self._mask(len(self._tables.is_candidate), packed, out)
        whole = np.packbits(self._tables.is_candidate) if packed else self._tables.is_candidate
        with self._lock:
            self._state.mark(self._tables.answer_of_slot, whole, out.view(np.uint8), packed)
        return out

    def legal_mask(self, *, packed: bool = False, out: NDArray[Any] | None = None) -> NDArray[Any]:
        """Which of `game.guesses` the mode allows in each game, laid out as in `candidate_mask`."""
        out = self._mask(len(self._game.guesses), packed, out)
        with self._lock:
            self._legal.mark(self._guesses, self._codes, self._turns, out.view(np.uint8), packed)
        return out

    def random_candidates(self) -> NDArray[np.int64]:
        """A candidate of each game, picked by weight, as an index into `game.guesses`."""
        with self._lock:
            return self._state.pick(
                self._tables.guess_of_slot, self._won, self._guesses, self._turns
            )

    def best_guesses(self, by: Metric = "entropy") -> NDArray[np.int64]:
        """The best-ranked guess of each game by a metric, as an index into `game.guesses`.

        Each distinct position is worked out once. A finished game gets 0.
        """
        check_metric(by)
        greedy = GreedyPlay(state_of(self._game).position, by)
        if not callable(by):
            greedy = self._tables.greedy.setdefault(by, greedy)
        with self._lock:
            playing = ~self._done
            width = self._turns.max()
            rows = [self._guesses[playing, :width], self._codes[playing, :width]]
        guesses = np.zeros(len(self), np.int64)
        guesses[playing] = greedy.best_after(np.stack(rows, axis=2, dtype=np.int64))
        return guesses

    def __len__(self) -> int:
        return len(self._answers)

    def __repr__(self) -> str:
        return f"<Batch of {len(self):,} games: {self._done.sum():,} done, {self._won.sum():,} won>"

    def __getstate__(self) -> tuple[Any, ...]:
        randomness = self._randomness, np.asarray(self._state.streams)
        played = self._answers, self._guesses, self._turns, self._done
        return self._tables, self._limit, randomness, played

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        """The compiled sets of candidates are made again by playing the same guesses."""
        tables, limit, (randomness, streams), (answers, guesses, turns, done) = state
        self._set_up(tables, len(answers), limit, guesses.shape[1], None)
        self._start(np.arange(len(self), dtype=np.int64), answers)
        for turn in range(turns.max()):
            self._done[:] = turns <= turn
            self.step(guesses[:, turn])
        self._done[:] = done
        self._randomness = randomness
        np.asarray(self._state.streams)[:] = streams

    def _start(self, games: NDArray[np.intp], answers: Letters) -> None:
        rows = slice(None) if len(games) == len(self) else games
        with self._lock:
            self._answers[rows] = answers
            self._guesses[rows] = -1
            self._counts[rows] = len(self._pool.rows)
            for array in (self._codes, self._last_codes, self._turns, self._won, self._done):
                array[rows] = 0
            self._state.restart(games)

    def _in_range(self, guesses: ArrayLike) -> NDArray[np.uint32]:
        rows = _indices("guesses", guesses, len(self))
        chosen = np.empty(len(self), np.uint32)
        if (game := self._state.check(rows, self._done, chosen)) is not None:
            raise WordleSimError(f"game {game}: the guess {rows[game]} is out of range")
        return chosen

    def _allows(self, chosen: NDArray[np.uint32]) -> NDArray[np.bool_]:
        if self._game.mode == "normal":
            return np.ones(len(self), bool)
        legal = self._legal.allows(chosen, self._guesses, self._codes, self._turns)
        return np.asarray(legal | self._done)

    def _mask(self, words: int, packed: bool, out: NDArray[Any] | None) -> NDArray[Any]:
        shape = len(self), (words + 7) // 8 if packed else words
        kind = np.dtype(np.uint8 if packed else bool)
        if out is None:
            check_bytes(shape[0] * shape[1], f"masks of shape {shape}")
            return np.empty(shape, kind)
        if not isinstance(out, np.ndarray):
            raise wrong_type("out", "a numpy array", out)
        if (out.shape, out.dtype) != (shape, kind) or not out.flags.carray:
            raise WordleSimError(
                f"out must be a writable, contiguous {kind} array of shape {shape}"
            )
        return out


def checked(batch: Batch, guesses: ArrayLike) -> tuple[NDArray[np.uint32], NDArray[np.bool_]]:
    """A guess for each game, and whether the mode allows it."""
    chosen = batch._in_range(guesses)
    return chosen, batch._allows(chosen)


def end_games(batch: Batch, where: NDArray[np.bool_]) -> None:
    batch._done |= where


def dealt(tables: Tables, answers: Letters, limit: int | None, key: int, first: int) -> Batch:
    """Some games of a run, from number `first`, on any words over the answers' alphabet."""
    batch = Batch.__new__(Batch)
    batch._set_up(tables, len(answers), limit, columns_for(limit), None)
    batch._start(np.arange(len(batch), dtype=np.int64), answers)
    batch._state.seed(key, first)
    batch._is_dealt = True
    return batch


def _indices(name: str, values: ArrayLike, size: int) -> NDArray[np.int64]:
    array = as_array(name, values)
    if array.dtype.kind == "O" and all(type(value) is int for value in array.flat):
        raise WordleSimError(f"{brief(max(array.flat, key=abs))} is out of range for {name}")
    if array.dtype.kind not in "iu" and array.size:
        raise TypeError(f"{name} must be indices, not {array.dtype}; a pool's index() finds them")
    if array.shape not in ((), (size,)):
        raise WordleSimError(
            f"{size:,} games need as many {name}, but the array has the shape {array.shape}"
        )
    if array.dtype == np.uint64 and (array >= 2**63).any():
        raise WordleSimError(f"{array.max()} is out of range for {name}")
    array = aligned(array.astype(np.int64, copy=False))
    return array if array.shape else np.broadcast_to(array, size)


def as_mask(name: str, where: ArrayLike | None, size: int) -> NDArray[np.bool_]:
    """None is all."""
    mask = np.ones(size, bool) if where is None else as_array(name, where)
    if mask.dtype != bool or mask.shape != (size,):
        raise WordleSimError(f"{name} must be a mask of {size:,} bools")
    return mask


def as_array(name: str, values: ArrayLike) -> NDArray[Any]:
    try:
        return np.asarray(values)
    except ValueError:
        raise WordleSimError(f"{name} must be one flat list, not rows of unequal length") from None


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    """Through a buffer, since a plain view could be made writable again."""
    return np.asarray(array.data.toreadonly())
