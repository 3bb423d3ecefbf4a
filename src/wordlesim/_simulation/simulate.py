"""Many games of any player."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from wordlesim._base import RELEASE
from wordlesim._base.errors import check_choice, check_int
from wordlesim._base.files import FilePath
from wordlesim._base.tasks import Executor, Progress, Runner
from wordlesim._play.engine import Counts
from wordlesim._play.player import Player, Start, check_player
from wordlesim._play.subclasses import pick_answers
from wordlesim._simulation.checkpoint import resumed
from wordlesim._simulation.own_statistics import Statistics, check_statistics
from wordlesim._simulation.records import Columns, listed_words
from wordlesim._simulation.results.result import SimulationResult, counted_result
from wordlesim._simulation.run import Attempts, Run, check_attempts
from wordlesim._simulation.start import start_of, told
from wordlesim._solver.game import Game
from wordlesim._words.encoding import MAX_WORDS, alphabet_with, decode, fold_of, spellings_of
from wordlesim._words.pool import Encoded, WordPool, Words, as_pool
from wordlesim._words.randomness import Randomness, Rng


def run_simulation(
    robot: Player,
    pool: Words | Game,
    num_puzzles: int,
    num_attempts: int,
    *,
    max_guesses: int | None = None,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> list[tuple[str, int]]:
    """Pick random answers, and count for each one the games that are won with no yellow.

    Parameters
    ----------
    robot : Robot or any other player
        The player to simulate.
    pool : WordPool, path, list name or iterable of str
        The words from which the answers are picked at random, by weight. An answer is repeated only
        if the pool has fewer words than `num_puzzles`.
    num_puzzles : int
        The number of answers to pick.
    num_attempts : int
        The number of games on each answer.
    max_guesses, rng, workers, executor, progress
        As in `simulate`.

    Returns
    -------
    list of (str, int)
        Each answer, with the number of its games that were won with no yellow.

    Examples
    --------
    >>> ws.run_simulation(ws.Robot(["aa", "bb"]), ["aa"], 1, 100)
    [('aa', 100)]
    """
    runner = Runner(workers, executor, progress)
    key = draw_key(robot, rng)
    words = answers_for(robot, pool)
    count = check_int("num_puzzles", num_puzzles, 0, MAX_WORDS)
    attempts = check_int("num_attempts", num_attempts, 0)
    answers, alphabet = pick_answers(words, count, key)
    start = start_of(pool, [robot])
    player = told(robot, pool, words, start)
    played = len(start.history)
    run = Run(player, answers, alphabet, attempts, max_guesses, played, key, stop_at_yellow=True)
    with runner.meter(run.games, "games") as meter:
        counts = run.tally(runner, meter.advance).sums[:, 0]
    return list(zip(decode(answers, alphabet), counts.tolist(), strict=True))


def simulate(
    player: Player,
    answers: Words | Game,
    attempts: Attempts = 1,
    *,
    max_guesses: int | None = None,
    statistics: Statistics | None = None,
    rng: Rng = None,
    checkpoint: FilePath | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> SimulationResult:
    """Simulate a player on every answer, `attempts` times each.

    The result holds counts, so memory use does not grow with the number of games.

    Parameters
    ----------
    player : Player
        The player to simulate, such as a `Robot`, a `Human`, a `Greedy`, a `Tree` or a `Policy`.
    answers : WordPool, path, list name, iterable of str or Game
        The hidden words to play on. If they have weights, the result's means count each answer by
        its weight. If this is a Game, its candidates are the answers, and the player is told the
        game's mode and the guesses already played.
    attempts : int or sequence of int, default 1
        The number of games on each answer: one number for all answers, or one for each.
    max_guesses : int, optional
        The limit on guesses, which includes any that a Game has already had. A game that is not won
        within it is lost. By default there is no limit, and an answer that the player does not know
        is an error. With a limit, the result marks such an answer as `unknown`.
    statistics : dict of str to callable, optional
        Statistics of your own, by name. Each function takes a chunk of `record_games(by="game")`
        and returns one bool or integer for each game. The result's `mean` and `interval` take
        their names.
    rng : int or numpy.random.Generator, optional
        A seed, or anything else that `numpy.random.default_rng` takes. With None, every kind of
        player follows one rule: the run draws its seed from the pool of words that the player was
        made from. That is a Robot's pool, a Human's vocabulary, the answers of a Policy's game, or
        the `words` of your own subclass. If that pool was given an `rng` (or the Human was), your
        program repeats its results, although each call plays new games. Otherwise every run
        differs. The seed of `answers` is not used. A Greedy and a Tree make no random choices.
    checkpoint : str or path, optional
        A file in which the run saves its progress. If the file exists, the run resumes from it, and
        with no `rng` it goes on with the seed that it began with.
    workers : int, optional
        The number of threads. By default there is one for each CPU that the process may use.
    executor : concurrent.futures.Executor, optional
        An executor or a Dask client that runs the games, in place of the threads of `workers`. It
        is never shut down.
    progress : bool or callable, default False
        True shows a progress bar. A function is called as ``progress(done, total)``, with numbers
        of games.

    Returns
    -------
    SimulationResult
        Counts for each answer, with means, rates and their intervals.

    Examples
    --------
    >>> result = ws.simulate(ws.Robot("answers"), "answers", attempts=100, rng=1)
    >>> round(result.mean_guesses, 1), round(result.all_greens_rate, 2)
    (4.1, 0.12)
    >>> long_games = {"long": lambda chunk: chunk["turns"] > 6}
    >>> result = ws.simulate(ws.Robot("answers"), "answers", 100, statistics=long_games, rng=1)
    >>> round(result.mean("long"), 2)
    0.02
    """
    runner = Runner(workers, executor, progress)
    words, run = prepare(player, answers, attempts, max_guesses, rng, statistics=statistics)
    with (
        resumed(checkpoint, run, words, rng) as finished,
        runner.meter(run.games, "games", finished.games) as meter,
    ):
        counts = run.tally(runner, meter.advance, finished)
    return result_of(words, run, counts, finished.release)


def record_games(
    player: Player,
    answers: Words | Game,
    attempts: Attempts = 1,
    *,
    by: Literal["turn", "game"] = "turn",
    max_guesses: int | None = None,
    rng: Rng = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> Iterator[Columns]:
    """Play the same games as `simulate`, and yield every guess and score as arrays.

    The arguments other than `by` are as in `simulate`. The games come in chunks, so that memory use
    does not grow with their number.

    Parameters
    ----------
    by : {"turn", "game"}
        Whether the arrays have a row for each turn or for each game.

    Returns
    -------
    iterator of dict of str to ndarray
        Each chunk holds whole games, and maps the name of a column to its array.

        By turn, the columns are `game` (numbered from 0), `answer`, `turn` (from 1), `guess`,
        `code` (the score as an integer) and `candidates` (the number of the player's words that
        fitted before the guess).

        By game, they are `game`, `answer`, `turns`, `won`, `guesses` and `codes`. The last two are
        two-dimensional, with an entry for each turn. `guesses` holds indices into `player.words`.
        After the end of a game, its `guesses` are -1 and its `codes` are 0.

    Examples
    --------
    >>> robot = ws.Robot(["aa", "bb"], opener="aa")
    >>> next(ws.record_games(robot, ["bb"]))["guess"].tolist()
    ['aa', 'bb']
    >>> next(ws.record_games(robot, ["bb"], by="game", max_guesses=3))["guesses"].tolist()
    [[0, 1, -1]]
    """
    runner = Runner(workers, executor, progress)
    listed = None
    _, run = prepare(player, answers, attempts, max_guesses, rng)
    if check_choice("by", by, ("turn", "game")) == "game":
        listed = listed_words(player, 'by="game"')
    return run.record(runner, listed)


def draw_key(player: Player, rng: Rng) -> int:
    return (check_player(player)._randomness() if rng is None else Randomness(rng)).key()


def answers_for(player: Player, answers: Words | Game) -> WordPool:
    known = check_player(player)._known()
    if isinstance(answers, Game):
        return answers.candidates
    if known is None or isinstance(answers, WordPool):
        return as_pool(answers)
    return _spelled_like(known, as_pool(answers, known.word_length(), fold_of(known.alphabet)))


def _spelled_like(known: WordPool, words: WordPool) -> WordPool:
    """Answers typed without their accents get the player's spelling, by which results merge."""
    if not (theirs := spellings_of(known.alphabet)):
        return words
    spellings = {**spellings_of(words.alphabet), **theirs}
    alphabet = alphabet_with(str(words.alphabet), fold_of(words.alphabet), spellings)
    return words._holding(Encoded(words.array, alphabet, words.weights))


def prepare(
    player: Player,
    answers: Words | Game,
    attempts: Attempts,
    max_guesses: int | None,
    rng: Rng,
    start: Start | None = None,
    statistics: Statistics | None = None,
) -> tuple[WordPool, Run]:
    """The answers as a pool, and their games."""
    words = answers_for(player, answers)
    key = draw_key(player, rng)
    own = check_statistics(statistics, player)
    start = start or start_of(answers, [player])
    player = told(player, answers, words, start)
    counts = check_attempts(attempts, len(words))
    rows = len(start.history)
    run = Run(player, words.array, words.alphabet, counts, max_guesses, rows, key, statistics=own)
    return words, run


def result_of(
    words: WordPool, run: Run, counts: Counts, release: str = RELEASE
) -> SimulationResult:
    return counted_result(
        words,
        counts._replace(totals={name: counts.totals[name] for name in run.statistic_names}),
        attempts=run.attempts,
        max_guesses=run.max_guesses,
        rows_played=run.played,
        unknown=run.unknown,
        player=" ".join([run.description, *run.player._openers]),
        keys=(run.key,),
        release=release,
        _exact=run.is_exact,
    )
