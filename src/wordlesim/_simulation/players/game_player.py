"""What Greedy and Policy have in common."""

from collections.abc import Iterable

from wordlesim._play.player import Player
from wordlesim._solver.state import GameBase, state_of
from wordlesim._words.pool import WordPool, subset


class GamePlayer(Player):
    """A player that starts from a Game's position, and keeps to its list and its mode."""

    game: GameBase

    @property
    def words(self) -> WordPool:
        """The game's guess list."""
        return state_of(self.game).guesses

    def _known(self) -> WordPool:
        return state_of(self.game).candidates

    def _checked_openers(self, opener: str | Iterable[str]) -> tuple[str, ...]:
        state = state_of(self.game)
        if isinstance(opener, str) and not state.why_illegal(opener):  # far quicker
            return (state.guesses[state.guesses.index(opener)],)
        return tuple(state.guesses[row] for row in state.opener_rows(opener))

    def _usual_openers(self) -> WordPool:
        state = state_of(self.game)
        return subset(state.guesses, state.position.legal)

    def _rows_played(self) -> int:
        return len(state_of(self.game).history)
