"""A tree's games. They all go alike on one answer, so each answer is played once."""

from dataclasses import dataclass

import numpy as np

from wordlesim._base.tasks import StopFlag
from wordlesim._rules.scores import winning_code
from wordlesim._solver.play.chunk import Chunk
from wordlesim._solver.play.played import Played, PlayedGames
from wordlesim._solver.tree import Branch, Tree, fold_in, root_of
from wordlesim._words.encoding import decode


@dataclass
class TreeGames(PlayedGames):
    tree: Tree
    cost, is_local, is_deterministic = 1e-9, True, True

    def play(self, chunk: Chunk, stop: StopFlag, in_detail: bool) -> Played:
        """Each game goes on until a win or the tree's edge."""
        games, turns, fold = [], [], fold_in(self.tree)
        for answer in decode(chunk.answers, chunk.alphabet):
            branch: Branch | None = root_of(self.tree)
            length = code = 0
            while branch and length != chunk.max_guesses:
                code = fold.code(branch.guess, answer)
                turns.append((code, branch.guess, branch.size))
                branch, length = branch.below.get(code), length + 1
            games.append((length, code == winning_code(len(answer))))
        return Played(*map(np.array, [*zip(*games, strict=True), *zip(*turns, strict=True)]))
