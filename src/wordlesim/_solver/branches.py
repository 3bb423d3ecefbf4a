"""A tree as linked positions, and its games."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from wordlesim._base.tasks import StopFlag
from wordlesim._play.engine import Chunk, Played, PlayedEngine
from wordlesim._rules.scores import winning_code
from wordlesim._words.encoding import decode
from wordlesim._words.folding import Fold


@dataclass(slots=True)
class Branch:
    """A position in a tree: its guess, its number of answers, and where each code leads."""

    guess: str
    size: int = 0
    below: dict[int, Branch] = field(default_factory=dict)


@dataclass
class TreeEngine(PlayedEngine):
    root: Branch
    fold: Fold
    cost = 1e-9
    is_local = True
    is_deterministic = True

    def play(self, chunk: Chunk, stop: StopFlag, in_detail: bool) -> Played:
        """Each game goes on until a win or the tree's edge."""
        games = []
        turns = []
        for answer in decode(chunk.answers, chunk.alphabet):
            branch: Branch | None = self.root
            length = code = 0
            while branch and length != chunk.guesses_left:
                code = self.fold.code(branch.guess, answer)
                turns.append((code, branch.guess, branch.size))
                branch = branch.below.get(code)
                length = length + 1
            games.append((length, code == winning_code(len(answer))))
        lengths, won = map(np.array, zip(*games, strict=True))
        return Played(lengths, won, *map(np.array, zip(*turns, strict=True)))
