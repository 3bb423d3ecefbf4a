"""A model of how people play."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal, TypeAlias, get_args

from wordlesim._base.errors import WordleSimError, check_amount, check_choice
from wordlesim._play.player import Player, Start
from wordlesim._play.puzzle import KnowledgeBase, Puzzle, Turn, is_stock
from wordlesim._play.subclasses import GUESS
from wordlesim._simulation.players.habits import Settings, chances_of
from wordlesim._simulation.players.human_engine import HumanEngine, Vocabulary
from wordlesim._simulation.players.people import PeopleFit, bundled_fit
from wordlesim._simulation.players.word_weights import (
    LEARNED_LIST,
    LIKELY_LIST,
)
from wordlesim._solver.game import Game
from wordlesim._solver.state import State, state_of
from wordlesim._words.encoding import fold_of
from wordlesim._words.openers import word_as_list
from wordlesim._words.pool import WordPool, Words, as_pool, extended
from wordlesim._words.randomness import Rng

HumanMode: TypeAlias = Literal["normal", "hard"]
HUMAN_MODES: tuple[HumanMode, ...] = get_args(HumanMode)


class Human(Player):
    """A model of people, learned from the guesses in 1.3 billion real games of Wordle.

    With no arguments it stands for all players together: each game draws a skill and an opener at
    random.

    Parameters
    ----------
    words : WordPool, path, list name or iterable of str, optional
        The words that it knows, in any alphabet. If they have weights, those are taken as word
        frequencies, and a bundled list that is given by name has its own. The default is
        nyt-guesses.
    mode : {"normal", "hard"}, optional
        The rule that it plays by. By default this is the mode of the Game that it is simulated on,
        and otherwise normal.
    openers : word, WordPool, path, list name or iterable of str, optional
        A weighted pool to draw its first guess from. By default, it opens as people do.
    opener : str or iterable of str, optional
        Guesses to play first, in order, whatever they score, in place of `openers`.
    likely : WordPool, path, list name or iterable of str, optional
        The words that it expects to be answers. If they have weights, it expects the heavier ones
        more. The default is nyt-likely if `words` is a bundled list's name or is not given, and
        otherwise all of its words.
    skill : float, optional
        A number from 0 to 1. A better player plans more often and more thoroughly, and probes and
        slips less. By default each game draws a skill from the mix of people who play that mode.
    probing : float, optional
        The chance that its second guess looks for new letters and not for a win.
    planning : float, optional
        The chance that it thinks of several candidates, and plays the one that best tells them
        apart.
    slipping : float, optional
        The chance that it overlooks a clue, in a guess from the third on that it does not plan. By
        default `probing`, `planning` and `slipping` follow from the skill and the position.
    rng : int or numpy.random.Generator, optional
        A seed, or anything else that `numpy.random.default_rng` takes. By default, the seed of
        `words` if that is a pool.

    Examples
    --------
    >>> result = ws.simulate(ws.Human(), "answers", 100, max_guesses=6, rng=1)
    >>> round(result.mean_guesses, 1)
    4.3
    """

    _noun = "human"

    def __init__(
        self,
        words: Words | None = None,
        *,
        mode: HumanMode | None = None,
        openers: Words | None = None,
        opener: str | Iterable[str] | None = None,
        likely: Words | None = None,
        skill: float | None = None,
        probing: float | None = None,
        planning: float | None = None,
        slipping: float | None = None,
        rng: Rng = None,
        _fit: PeopleFit | None = None,  # other numbers than the bundled ones
    ) -> None:
        self._mode = None if mode is None else check_choice("mode", mode, HUMAN_MODES)
        self._given = Settings(
            skill=_check_share("skill", skill),
            probing=_check_share("probing", probing),
            planning=_check_share("planning", planning),
            slipping=_check_share("slipping", slipping),
        )
        if opener is not None and openers is not None:
            raise WordleSimError("give opener or openers, not both")
        if words is None or isinstance(words, str):
            words = WordPool.named(LEARNED_LIST if words is None else words, weighted=True)
            likely = LIKELY_LIST if likely is None else likely
        pool = as_pool(words)
        if not len(pool):
            raise WordleSimError("a human needs at least one word")
        self._words = WordPool(pool, rng=rng)
        if rng is None:
            self._words._randomness = pool._randomness
        fit = _fit or bundled_fit()
        self._habits = fit.habits
        self._vocabulary = Vocabulary(self._words, likely, fit)
        openers = word_as_list(openers, pool)
        self._favorites = None
        if openers is not None:
            self._favorites = as_pool(openers, pool.word_length(), fold_of(pool.alphabet))
        self._model = self._model_for(self._mode or "normal")
        if opener is not None:
            self._openers = self._checked_openers(opener)

    @property
    def words(self) -> WordPool:
        """Its vocabulary, and then any openers that are not in it."""
        return extended(self._words, self._openers or self._favorites or ())

    def _model_for(self, mode: str, only_candidates: bool = False) -> HumanEngine:
        favorites = self._favorites
        if favorites is None:
            # With a skill given, only the rule tells the modes apart.
            favorites = self._vocabulary.openers[mode if self._given.skill is None else "normal"]
        given = self._given._replace(probing=0, slipping=0) if only_candidates else self._given
        chances = chances_of(self._habits, given, mode, self._words.word_length())
        is_elusive = self._given.slipping is None
        return HumanEngine(self._vocabulary, favorites, chances, is_elusive, mode)

    def _known(self) -> WordPool:
        return self._words

    def _guesses(self, turns: list[Turn]) -> Iterator[str]:
        # Its guesses depend only on the key and the scores. So it plays on any word that fits the
        # scores so far, and again on another when the puzzle scores otherwise.
        engine = self._compiled
        key = self._words._randomness.key()
        candidates = self._words
        while len(candidates):
            plan = engine.loop.solve(
                engine.pool.slots[candidates[0]], key, engine.words, engine.scores
            )
            for planned in plan[len(turns) :]:
                yield planned[0]
                if turns[-1] != planned:
                    break
            knowledge = KnowledgeBase(engine.length)
            for guess, _, colors in turns:
                knowledge.add(guess, colors)
            candidates = knowledge.filter(candidates)

    def _play(self, puzzle: Puzzle) -> list[Turn]:
        engine = self._compiled
        if is_stock(getattr(puzzle, "guess", None), GUESS) and puzzle.solution in engine.pool.slots:
            answer = engine.pool.slots[puzzle.solution]
            key = self._words._randomness.key()
            return engine.loop.solve(answer, key, engine.words, engine.scores)
        return super()._play(puzzle)

    def _fast_engine(self) -> HumanEngine:
        return self._compiled

    @cached_property
    def _compiled(self) -> HumanEngine:
        return self._model.after(self._history, self._openers)

    def _checked_openers(self, opener: str | Iterable[str]) -> tuple[str, ...]:
        openers = super()._checked_openers(opener)
        if len(openers) > 1 and self._given.probing is not None:
            raise WordleSimError(
                "probing sets how the second guess is chosen, but opener already fixes the "
                "second guess"
            )
        if len(openers) > 1 and self._mode == "hard":
            state_of(Game(self._words, openers, mode="hard")).opener_rows(openers)
        return openers

    def _settings(self) -> dict[str, object]:
        rows = [(guess, colors.code) for guess, colors in self._history]
        return self._model.settings() | {"rows": rows}

    def _told(self, start: Start) -> Player:
        if start.history and self._favorites is not None and not self._openers:
            raise WordleSimError(
                f"openers sets how the first guess of a game is chosen, but the games start "
                f"{start}; give opener to fix the next guess"
            )
        mode = self._mode or ("hard" if start.mode == "hard" else None)
        if start.mode not in HUMAN_MODES:
            raise WordleSimError(
                f"the game is in {start.mode} mode, but the human can play only normal or hard mode"
            )
        if start.mode not in ("normal", mode):
            raise WordleSimError(
                f"the game is in {start.mode} mode, but the human plays {self._model.mode} mode"
            )
        # A slip is checked against the last row alone, which holds every clue only if it was legal.
        only_candidates = mode == "hard" and self._last_row_breaks_hard_mode(start)
        if mode == self._mode and not only_candidates:
            return self._changed(_history=start.history)
        model = self._model_for("hard", only_candidates)
        return self._changed(_history=start.history, _mode=mode, _model=model)

    def _last_row_breaks_hard_mode(self, start: Start) -> bool:
        if len(start.history) < 2:
            return False
        guess, _ = start.history[-1]
        before = State.at(Start(start.history[:-1], "hard"), self._words, {guess})
        return before.why_illegal(guess) is not None

    def __repr__(self) -> str:
        return f"<{type(self).__name__} with {len(self._words):,} words, {self._model.mode} mode>"


def _check_share(name: str, value: float | None) -> float | None:
    if value is not None and check_amount(name, value) > 1:
        raise WordleSimError(f"{name} must be from 0 to 1, not {value}")
    return None if value is None else float(value)
