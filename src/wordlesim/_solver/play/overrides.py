"""The games of a player, or on a pool, with overridden methods: one at a time, in Python."""

from dataclasses import dataclass
from typing import Any

from wordlesim._base.errors import WordleSimError
from wordlesim._base.tasks import StopFlag
from wordlesim._rules.scores import check_score
from wordlesim._solver.play.chunk import Chunk
from wordlesim._solver.play.played import Played, PlayedGames
from wordlesim._solver.play.puzzle import KnowledgeBase, OutOfWords, Puzzle, Turn
from wordlesim._words.encoding import decode
from wordlesim._words.pool import WordPool
from wordlesim._words.randomness import Randomness


@dataclass
class ScriptedGames(PlayedGames):
    player: Any
    words: WordPool | None
    randomness: Randomness
    cost, is_local = 1024.0, True

    def play(self, chunk: Chunk, stop: StopFlag, in_detail: bool) -> Played:
        games = []
        for game in chunk.games:
            won, turns = self._play(chunk, game)
            codes, guesses = [turn[2].code for turn in turns], [turn[0] for turn in turns]
            counts = self._count_candidates(turns) if in_detail else []
            games.append(Played([len(turns)], [won], codes, guesses, counts))
        return Played.joined(games)

    def _count_candidates(self, turns: list[Turn]) -> list[int]:
        """Among the player's words, or -1 if it does not tell those."""
        counts, candidates = [], None if self.words is None else WordPool(self.words)
        for guess, _, colors in turns:
            counts.append(-1 if candidates is None else len(candidates))
            knowledge = KnowledgeBase(len(colors))
            knowledge.add(guess, colors)
            candidates = candidates and knowledge.filter(candidates)
        return counts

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
