"""Data sets of positions, each with its best guesses."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from wordlesim._base.errors import check_int, warn
from wordlesim._base.tasks import Executor, Progress, Runner, StopFlag
from wordlesim._play.player import Player, Start, check_player
from wordlesim._play.robot import Robot
from wordlesim._simulation.players.human import HUMAN_MODES, Human
from wordlesim._simulation.simulate import prepare
from wordlesim._solver.game import Game
from wordlesim._words.pool import WordPool, chances_of
from wordlesim._words.randomness import Randomness, Rng
from wordlesim.optimal._analysis import Analysis
from wordlesim.text import _wording
from wordlesim.text._turns import SECONDS, CodedRows, Rules, limit_of

_GAMES_A_ROUND, _FRUITLESS_ROUNDS = 4096, 5
_POSITIONS_A_TASK = 8


def positions(
    game: Game,
    count: int,
    *,
    player: Player | None = None,
    max_guesses: int | None = 6,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> Iterator[dict[str, Any]]:
    """Stream distinct positions that a player reaches by legal guesses, with the best guesses.

    Parameters
    ----------
    game : Game
        The lists, the mode and the position to start from.
    count : int
        The number of positions. If the player reaches fewer, the stream ends with a warning.
    player : Player, optional
        The player whose games supply the positions. The default is a `Human` on lists like
        Wordle's, and otherwise a `Robot` on the candidates.
    max_guesses : int or None, default 6
        As in `TextGame`.
    rng, workers, executor, progress
        As in `wordlesim.simulate`.

    Returns
    -------
    iterator of dict
        A dict for each position, which can be written as JSON. It has these keys:

        - `prompt`, the text to give to the model;
        - `rows`, the guesses and scores that were played after `game`, as pairs for `Game.after`;
        - `candidates`, the number of answers that still fit;
        - `best`, a list of every guess that ties for the best;
        - `expected_guesses`, the mean number of guesses from here with best play;
        - `exact`, which says whether `best` and `expected_guesses` are proven.

    Examples
    --------
    >>> game = ws.Game(["batch", "hatch", "watch"])
    >>> (found,) = ws.text.positions(game, 1, player=ws.Robot(game.answers, opener="batch"))
    >>> found["rows"], found["best"]
    ([['batch', 'BGGGG']], ['watch', 'hatch'])
    """
    rules, runner = Rules(game, max_guesses), Runner(workers, executor, progress)
    count = check_int("count", count, 0)
    if player is None:
        player = _usual_player(game)
        seed = game.answers._randomness.unless_given(rng)
    else:
        seed = check_player(player)._randomness().unless_given(rng)
    reached = islice(_reached(rules, player, Randomness(seed).generator()), count)
    return _labelled(rules, reached, count, runner)


def _usual_player(game: Game) -> Human | Robot:
    def are_mostly_in(words: WordPool, known: WordPool) -> bool:
        return 2 * sum(word in known for word in words) > len(words)

    if game.mode not in HUMAN_MODES:
        return Robot(game.candidates)
    fits = not game.history and game.answers.word_length() == 5
    fits = fits and are_mostly_in(WordPool("nyt-likely"), game.guesses)
    fits = fits and are_mostly_in(game.answers, WordPool("nyt-guesses"))
    return Human(mode=game.mode) if fits else Robot(game.candidates)


def _reached(rules: Rules, player: Player, rng: np.random.Generator) -> Iterator[CodedRows]:
    """A game is followed as far as its guesses are legal."""
    seen, fruitless = set[CodedRows](), 0
    while fruitless < _FRUITLESS_ROUNDS:
        before = len(seen)
        for answer, guesses in _games(rules, player, rng):
            rows: CodedRows = ()
            for guess in map(rules.listed, guesses):
                if len(rows) + 1 == rules.left:
                    break
                if not guess or guess == rules.listed(answer) or not rules.allows(guess, rows):
                    break
                rows += ((guess, rules.fold.code(guess, answer)),)
                if rows not in seen:
                    seen.add(rows)
                    yield rows
        fruitless = 0 if len(seen) > before else fruitless + 1
    warn(f"the player reached only {len(seen):,} distinct positions by legal guesses")


def _games(
    rules: Rules, player: Player, rng: np.random.Generator
) -> Iterator[tuple[str, list[str]]]:
    """The answers and the guesses of a round of games, in a random order."""
    candidates = rules.start.candidates
    drawn = rng.choice(len(candidates), _GAMES_A_ROUND, p=chances_of(candidates))
    rows, attempts = np.unique(drawn, return_counts=True)
    games = dict[int, tuple[str, list[str]]]()
    answers = candidates._subset(rows)
    _, run = prepare(player, answers, attempts, rules.max_guesses, rng, Start(rules.start.history))
    for chunk in run.record(Runner(1)):
        columns = (chunk[name].tolist() for name in ("game", "answer", "guess"))
        for number, answer, guess in zip(*columns, strict=True):
            games.setdefault(number, (answer, []))[1].append(guess)
    return map(games.__getitem__, rng.permutation(list(games)).tolist())


def _labelled(
    rules: Rules, reached: Iterator[CodedRows], count: int, runner: Runner
) -> Iterator[dict[str, Any]]:
    tasks = iter(lambda: list(islice(reached, _POSITIONS_A_TASK)), [])
    with (
        runner.meter(count, "positions") as meter,
        runner.results(partial(_label, rules), tasks, ordered=True) as results,
    ):
        for _, labelled in results:
            meter.advance(len(labelled))
            yield from labelled


def _label(rules: Rules, task: list[CodedRows], stop: StopFlag) -> list[dict[str, Any]]:
    labelled = []
    for rows in task:
        state, left = rules.after(rows), rules.left - len(rows)
        analysis = Analysis(state, limit_of(state, left), any_word=True)
        analysis.stop = stop
        best, value = analysis.best(state, SECONDS)
        labelled.append(
            {
                "prompt": _wording.prompt(state, left),
                "rows": [[guess, str(colors)] for guess, colors in state.history[-len(rows) :]],
                "candidates": len(state.position.candidates),
                "best": [state.guesses[row] for row in best],
                "expected_guesses": value.guesses,
                "exact": value.exact,
            }
        )
    return labelled
