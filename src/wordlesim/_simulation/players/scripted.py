"""The games of a player, or on a pool, with overridden methods: one at a time, in Python."""

from dataclasses import dataclass
from typing import Any

from wordlesim._base.errors import WordleSimError
from wordlesim._base.tasks import StopFlag
from wordlesim._rules.scores import LetterScore, check_score
from wordlesim._simulation.chunk import Chunk, Columns, Counts
from wordlesim._simulation.puzzle import KnowledgeBase, OutOfWords, Puzzle, Turn
from wordlesim._words.encoding import decode
from wordlesim._words.pool import WordPool
from wordlesim._words.randomness import Randomness


@dataclass(frozen=True)
class ScriptedGames:
    player: Any
    words: WordPool | None
    randomness: Randomness
    cost = 1024.0
    is_local = True
    alignment = 1

    def tally(self, chunk: Chunk, stop: StopFlag) -> Counts:
        games = []
        for game in chunk.games:
            won, turns = self._play(chunk, game)
            yellow = any(LetterScore.YELLOW in colors for _, _, colors in turns)
            games.append((len(turns), won, yellow))
        return chunk.count(chunk.rows(chunk.games), *zip(*games, strict=True))

    def record(self, chunk: Chunk, stop: StopFlag) -> Columns:
        """Candidates are among the player's words, and -1 if it does not tell those."""
        rows = []
        words = None if self.words is None else WordPool(self.words)
        for game in chunk.games:
            candidates, knowledge = words, KnowledgeBase(chunk.answers.shape[1])
            for number, (guess, _, colors) in enumerate(self._play(chunk, game)[1], 1):
                count = -1 if candidates is None else len(candidates)
                rows.append((game, number, guess, colors.code, count))
                knowledge.add(guess, colors)
                candidates = candidates and knowledge.filter(candidates)
        return chunk.columns(*(zip(*rows, strict=True) if rows else [[]] * 5))

    def _play(self, chunk: Chunk, game: int) -> tuple[bool, list[Turn]]:
        (answer,) = decode(chunk.answers[chunk.rows([game])], chunk.alphabet)
        limit = chunk.max_guesses
        try:
            with self.randomness.lend(chunk.key, game):
                won, turns = self.player.solve(Puzzle(answer))
        except OutOfWords as error:
            if limit is None:
                raise
            won, turns = error.turns[-1][1], error.turns
        if not won and limit is None:
            raise WordleSimError(
                f"the robot gave up on {answer!r}; "
                "a simulation with max_guesses counts that as a loss"
            )
        played = [(guess, hit, check_score(colors, len(answer))) for guess, hit, colors in turns]
        return bool(won) and len(played[:limit]) == len(played), played[:limit]
