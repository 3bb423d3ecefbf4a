"""What all players have in common."""

import copy
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from wordlesim._base.checkpoint import digest
from wordlesim._base.errors import WordleSimError, wrong_type
from wordlesim._base.pickling import DropsCaches
from wordlesim._play.engine import Engine, not_in_pool
from wordlesim._play.puzzle import KnowledgeBase, Puzzle, Solved, Turn, is_stock
from wordlesim._play.subclasses import (
    GUESS,
    OutOfWords,
    ScriptedEngine,
    WordsUnlessSet,
    ask,
    check_opening,
    name_of,
)
from wordlesim._rules.modes import Mode
from wordlesim._rules.scores import Row, check_score, winning_code
from wordlesim._words import encoding
from wordlesim._words.digest import digest_of_pool
from wordlesim._words.folding import Fold
from wordlesim._words.pool import WordPool
from wordlesim._words.randomness import Randomness

MAX_IDLE_GUESSES = 1000


class Start(NamedTuple):
    """Where a simulation's games begin: after these rows, and in this mode."""

    history: tuple[Row, ...] = ()
    mode: Mode = "normal"

    def fitting(self, words: WordPool) -> WordPool:
        """Those of some words that fit the rows."""
        if not self.history:
            return words
        knowledge = KnowledgeBase(len(self.history[0][0]))
        for guess, colors in self.history:
            knowledge.add(guess, colors)
        return knowledge.filter(words)

    def __str__(self) -> str:
        rows = " ".join(f"{guess}:{colors}" for guess, colors in self.history)
        return f"after {rows}" if rows else "at the first row"


class Player(DropsCaches):
    """The base class of `Robot`, `Human`, `Greedy`, `Tree` and `Policy`.

    The fastest way to simulate a strategy of your own is to write it as a `Policy`. You can also
    subclass `Player`, and `simulate` will then play one game at a time in Python.

    A subclass must provide one method, ``solve(puzzle)``. It plays one game by calling
    ``puzzle.guess(word)``, and returns ``(won, turns)``, where `turns` is a list with a
    ``(guess, won, score)`` for each guess. It need not count its guesses: `simulate` applies
    `max_guesses` to the list. Returning False for `won` gives up, which counts as a loss if the
    simulation has `max_guesses` and is an error otherwise.

    A subclass may also provide `words`, a `WordPool` of every word that it may guess, as an
    attribute or a property. `statistics` and ``record_games(by="game")`` need it. To make a seed
    repeat your games, make your random choices with `pick` on that pool or on pools filtered from
    it. `simulate` cannot seed any other source of randomness.

    A subclass with its own `solve` cannot be told a mode, earlier rows or an opener, so it is an
    error to simulate it with one that it does not follow. Use a `Policy` for those.

    Examples
    --------
    >>> class InOrder(ws.Player):
    ...     def __init__(self, words):
    ...         self.words = ws.WordPool(words)
    ...
    ...     def solve(self, puzzle):
    ...         turns = []
    ...         for word in self.words:
    ...             won, score = puzzle.guess(word)
    ...             turns.append((word, won, score))
    ...             if won:
    ...                 return True, turns
    ...         return False, turns
    >>> words = ["cat", "cot", "cut"]
    >>> ws.simulate(InOrder(words), words).mean_guesses
    2.0
    """

    _noun = "player"  # in messages
    _openers: tuple[str, ...] = ()
    _history: tuple[Row, ...] = ()  # the rows before its first guess

    @WordsUnlessSet
    def words(self) -> WordPool:
        """Every word that the player may guess."""
        raise AttributeError(f"{type(self).__name__} must define words")

    def solve(self, puzzle: Puzzle) -> tuple[bool, list[Turn]]:
        """Play until the puzzle is won, with no limit on guesses.

        Parameters
        ----------
        puzzle : Puzzle
            The hidden word. It is an error if the player runs out of words before finding it.

        Returns
        -------
        tuple
            The pair (True, turns), where `turns` has a (guess, won, score) for each guess. The pair
            also has an attribute `solution`, which is the last guess.
        """
        return Solved((True, self._play(puzzle)))

    def with_opener(self, opener: str | Iterable[str]) -> Self:
        """Copy the player, and give the copy a fixed first guess, or several to play in order."""
        other = self._with_openers(self._checked_openers(opener))
        if other._has_own_solve():
            check_opening(other.solve, other._usual_openers(), other._openers)
        return other

    def _with_openers(self, openers: tuple[str, ...]) -> Self:
        """The same, for openers that are already checked."""
        return self._changed(_openers=openers)

    def _changed(self, **attributes: object) -> Self:
        """A copy with other values for some attributes. A subclass's constructor is unknown."""
        other = copy.copy(self)
        for name, value in attributes.items():
            object.__setattr__(other, name, value)  # a Policy is frozen
        return other

    def _description(self) -> str:
        """Who plays, apart from its openers: a name, and a digest of its settings."""
        return f"{self._name()} {digest(self._settings())[:16]}"

    def _starting_from(self, start: Start) -> "Player":
        """The player that is told the rows and the mode. It is an error if there is none."""
        if start == Start():
            return self
        if not self._has_own_solve():
            return self._told(start)
        return Player._told(self, start)

    def _has_own_solve(self) -> bool:
        return not is_stock(self.solve, _SOLVE)

    def _randomness(self) -> Randomness:
        words = self._known()
        return Randomness(None) if words is None else words._randomness

    def _engine(self) -> Engine:
        """What plays its games in a simulation."""
        engine = None if self._has_own_solve() else self._fast_engine()
        return engine or ScriptedEngine(
            self.solve, self._known(), self._randomness(), self._openers
        )

    def _play(self, puzzle: Puzzle) -> list[Turn]:
        if not hasattr(puzzle, "guess"):
            raise wrong_type("puzzle", "a Puzzle", puzzle)
        words = self._known()
        turns = list[Turn]()
        tried = set[str]()
        if words is None:
            raise TypeError(
                f"{type(self).__name__} must define solve(puzzle), which plays one game"
            )
        length = words.word_length()
        is_honest = is_stock(puzzle.guess, GUESS)
        if is_honest and len(puzzle.solution) != length:
            raise OutOfWords(not_in_pool(puzzle.solution, self._noun))
        for guess in self._guesses(turns):
            won, colors = ask(puzzle, guess, words)
            turns.append((guess, bool(won), check_score(colors, length)))
            if won:
                return turns
            if turns[-1][2].code == winning_code(length):
                raise WordleSimError(f"the puzzle scored {guess!r} all green, but it did not win")
            tried.add(guess)
            if len(turns) - len(tried) == MAX_IDLE_GUESSES:
                raise WordleSimError(
                    f"{MAX_IDLE_GUESSES:,} of the {self._noun}'s guesses "
                    "neither won nor ruled out a word"
                )
        if is_honest and puzzle.solution not in words:
            raise OutOfWords(not_in_pool(puzzle.solution, self._noun), turns)
        raise WordleSimError(
            f"no word is left after {turns[-1][0]!r} scored {turns[-1][2]}: the answer is not in "
            f"the {self._noun}'s pool, or the scores contradict each other"
        )

    # Each kind of player fills in the first two of these, and others where it differs.

    def _guesses(self, turns: list[Turn]) -> Iterator[str]:
        """One game's guesses, until no word is left. Each is in `turns` before the next is due."""
        raise TypeError(f"{type(self).__name__} must define solve(puzzle), which plays one game")

    def _fast_engine(self) -> Engine | None:
        """Its fast way to play many games, if it has one."""
        return None

    def _known(self) -> WordPool | None:
        """The answers that it can find. A subclass with its own __init__ may not tell them."""
        words = getattr(self, "words", None)
        return words if isinstance(words, WordPool) else None

    def _checked_openers(self, opener: str | Iterable[str]) -> tuple[str, ...]:
        pool = self._usual_openers()
        given = encoding.openers_in_order(opener)
        words = encoding.normalize_all(given, encoding.fold_of(pool.alphabet))
        return tuple(encoding.check_word(word, pool.word_length()) for word in words)

    def _usual_openers(self) -> WordPool:
        if (words := self._known()) is None:
            raise TypeError(
                f"{type(self).__name__} cannot take an opener unless its words attribute is a "
                "WordPool"
            )
        return words

    def _name(self) -> str:
        return name_of(self)

    def _settings(self) -> dict[str, object]:
        """All that decides how it plays, but for its openers and the user's code, as JSON."""
        words = self._known()
        return {"words": None if words is None else digest_of_pool(words)}

    def _told(self, start: Start) -> "Player":
        """A player that only has `solve` can be told nothing, so it must know the rows already."""
        name = type(self).__name__
        if start.mode != "normal":
            raise WordleSimError(
                f"{name} has its own solve method, so it cannot be told that the game is in "
                f"{start.mode} mode; if it already follows that mode, pass a Game in normal "
                "mode, or else write a Policy"
            )
        words = self._known()
        if self._history == start.history or (words and len(start.fitting(words)) == len(words)):
            return self
        raise WordleSimError(
            f"{name} has its own solve method, so it cannot be told that the game starts "
            f"{start}; give it game.candidates as its words, or write a Policy"
        )

    def _folded(self, fold: Fold) -> Self:
        """As it plays answers that have this fold."""
        return self


_SOLVE = Player.solve


def check_player(player: Player) -> Player:
    if isinstance(player, type) and issubclass(player, Player):
        name = player.__name__
        raise TypeError(f"player is the class {name}; call {name}(...) to make a player")
    if not isinstance(player, Player) and callable(player):
        raise TypeError("player is a function; call Policy(game, function) to make a player")
    if not isinstance(player, Player):
        raise wrong_type("player", "a Robot, a Human, a Greedy, a Tree or a Policy", player)
    return player
