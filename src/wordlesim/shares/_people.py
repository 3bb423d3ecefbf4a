"""Games of the model of people on possible answers, kept for the next day's grids."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordlesim._base.tasks import Meter, Runner, StopFlag, Workload, spans
from wordlesim._core import WordTable
from wordlesim._play.engine import Chunk, Schedule
from wordlesim._simulation.players.human import Human
from wordlesim._simulation.players.human_engine import HumanEngine
from wordlesim._simulation.players.word_weights import LIKELY_LIST, is_learned_language
from wordlesim._solver.game import Game
from wordlesim._words.pool import Encoded, WordPool
from wordlesim.shares._grids import MOST_ROWS
from wordlesim.shares._play import guess_chances
from wordlesim.shares._steps import START, Array, StepCounts, Steps
from wordlesim.shares._tally import codes_against

_KEY = 1  # every answer gets the same luck, so that less of it is left when two are compared
_KEPT_BYTES = 128 << 20
_TASK_GAMES = 1 << 15
_GAMES_A_SECOND = 1e6


class Trial(NamedTuple):
    """Some games to simulate on one answer. Given a first row, they all begin with that."""

    answer: int  # its row
    games: int
    first_row: int | None = None  # a code
    first_stage: int = 0  # whose weights choose among the openers that give that row


class SimulatedPeople:
    """Threads can share it."""

    def __init__(self, game: Game) -> None:
        self._answers = game.answers
        self._guesses = WordPool(Encoded(game.guesses.array, game.guesses.alphabet))
        likely = LIKELY_LIST if is_learned_language(self._guesses) else list(game.answers)
        human = Human(self._guesses, likely=likely)
        self._engine = human._fast_engine()
        self.guess_chances = guess_chances(human._vocabulary.log_weights)
        self.guess_table = WordTable(self._guesses.array, 0)
        self._kept = OrderedDict[Trial, StepCounts]()  # the least recently used first
        self._kept_bytes = 0
        self._lock = threading.Lock()

    def steps(self, answers: Array, games: int, stop: StopFlag) -> Steps:
        """All rows but the first, of so many games on each of some rows of the answers."""
        return self._steps(self._engine, answers, games, stop)

    def counts(self, wanted: Sequence[Trial], runner: Runner, meter: Meter) -> list[StepCounts]:
        """For each of some trials, which must have equally many games."""
        found = {trial: self._recall(trial) for trial in wanted}
        missing = [trial for trial, counts in found.items() if counts is None]
        each = wanted[0].games
        meter.advance(each * (len(found) - len(missing)))
        tasks = [missing[s.start : s.stop] for s in spans(len(missing), _TASK_GAMES // each)]
        workload = Workload(each * len(missing) / _GAMES_A_SECOND, max(1, len(tasks)))
        with runner.results(self._count_all, tasks, workload) as results:
            for task, counted in results:
                for trial, counts in zip(task, counted, strict=True):
                    found[trial] = counts
                    self._keep(trial, counts)
                meter.advance(each * len(task))
        return [counts for counts in found.values() if counts is not None]

    def _count_all(self, task: list[Trial], stop: StopFlag) -> list[StepCounts]:
        return [self._count(trial, stop) for trial in task if not stop.is_set()]

    def _count(self, trial: Trial, stop: StopFlag) -> StepCounts:
        engine = self._engine
        answer = np.array([trial.answer])
        if trial.first_row is not None:
            words = self._guesses
            codes = codes_against(self._answers.array[trial.answer], self.guess_table)
            rows = np.flatnonzero(codes == trial.first_row)
            if not len(rows):
                return StepCounts.of(Steps(*np.empty((4, 0), np.int32)))
            weights = self.guess_chances[rows, trial.first_stage].astype(float)
            openers = WordPool(Encoded(words.array[rows], words.alphabet, weights))
            engine = engine.opening_with(openers)
        return StepCounts.of(self._steps(engine, answer, trial.games, stop))

    def _steps(self, engine: HumanEngine, answers: Array, games: int, stop: StopFlag) -> Steps:
        chunk = Chunk(
            games=range(games * len(answers)),
            run_games=games * len(answers),
            key=_KEY,
            first_answer=0,
            answers=self._answers.array[answers],
            alphabet=self._answers.alphabet,
            ends=games * np.arange(1, len(answers) + 1),
            known=None,
            guesses_left=MOST_ROWS,
            stop_at_yellow=False,
            schedule=Schedule(),
            is_sampled=False,
        )
        turns = engine.turns(chunk, stop)
        game = turns["game"].astype(np.int32)
        places = game * (MOST_ROWS + 1) + turns["turn"].astype(np.int32)
        codes = np.full(len(chunk.games) * (MOST_ROWS + 1), START, np.int32)
        codes[places] = turns["code"]
        is_later = turns["turn"] > 1
        places = places[is_later]
        return Steps(codes[places - 2], codes[places - 1], codes[places], game[is_later] // games)

    def _recall(self, trial: Trial) -> StepCounts | None:
        with self._lock:
            if trial in self._kept:
                self._kept.move_to_end(trial)
            return self._kept.get(trial)

    def _keep(self, trial: Trial, counts: StepCounts) -> None:
        with self._lock:
            if self._kept.setdefault(trial, counts) is counts:
                self._kept_bytes += counts.nbytes
            while self._kept_bytes > _KEPT_BYTES:
                self._kept_bytes -= self._kept.popitem(last=False)[1].nbytes
