"""A tree's games. They all go alike on one answer, so each answer is played once."""

from dataclasses import dataclass

import numpy as np

from wordlesim._base.tasks import StopFlag
from wordlesim._rules.scores import SCORES, LetterScore, winning_code
from wordlesim._simulation.chunk import Chunk, Columns, Counts
from wordlesim._solver.tree import Branch, Tree, fold_in, root_of
from wordlesim._words.encoding import decode


@dataclass(frozen=True)
class TreeGames:
    tree: Tree
    cost = 1e-9
    is_local = True
    alignment = 1

    def tally(self, chunk: Chunk, stop: StopFlag) -> Counts:
        answers, games = decode(chunk.answers, chunk.alphabet), []
        scores = SCORES[len(answers[0])]
        for answer in answers:
            turns = self._play(answer, chunk.max_guesses)
            yellow = any(LetterScore.YELLOW in scores[code] for _, _, code, _ in turns)
            games.append((len(turns), turns[-1][2] == winning_code(len(answer)), yellow))
        lengths, won, yellows = np.array(games).T
        return chunk.count(np.arange(len(answers)), lengths, won, yellows, chunk.attempts())

    def record(self, chunk: Chunk, stop: StopFlag) -> Columns:
        answers = decode(chunk.answers, chunk.alphabet)
        played = [self._play(answer, chunk.max_guesses) for answer in answers]
        games = zip(chunk.games, chunk.rows(chunk.games).tolist(), strict=True)
        turns = [(game, *turn) for game, row in games for turn in played[row]]
        return chunk.columns(*zip(*turns, strict=True))

    def _play(self, answer: str, max_guesses: int | None) -> list[tuple[int, str, int, int]]:
        """(turn, guess, code, candidates) for each turn, until a win or the tree's edge."""
        turns: list[tuple[int, str, int, int]] = []
        branch: Branch | None = root_of(self.tree)
        while branch and len(turns) != max_guesses:
            code = fold_in(self.tree).code(branch.guess, answer)
            turns.append((len(turns) + 1, branch.guess, code, branch.size))
            branch = branch.below.get(code)
        return turns
