"""What Greedy and Policy have in common."""

from collections.abc import Iterable

from wordlesim._base.errors import WordleSimError
from wordlesim._play.player import Player, Start
from wordlesim._rules._rows import MODES
from wordlesim._rules.scores import Row
from wordlesim._solver.state import GameBase, state_of, with_state
from wordlesim._words.digest import digest_of_pool, digest_of_words
from wordlesim._words.pool import WordPool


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
        return state.guesses._subset(state.position.legal)

    @property
    def _history(self) -> tuple[Row, ...]:  # type: ignore[override]
        return state_of(self.game).history

    def _settings(self) -> dict[str, object]:
        state = state_of(self.game)
        return {
            "answers": digest_of_pool(state.answers),
            "guesses": digest_of_words(state.guesses),
            "mode": state.position.mode,
            "rows": [(guess, colors.code) for guess, colors in state.history],
        }

    def _told(self, start: Start) -> Player:
        state = state_of(self.game)
        if MODES.index(state.position.mode) < MODES.index(start.mode):
            raise WordleSimError(
                f"the answers' game is in {start.mode} mode, but the {self._noun}'s own game is in "
                f"{state.position.mode} mode; make the player from the same game"
            )
        later_rows = start.history[len(state.history) :]
        for guess, colors in later_rows:
            state = state.after(guess, colors)
        state.playable()
        return self._moved_to(with_state(self.game, state)) if later_rows else self

    def _moved_to(self, game: GameBase) -> Player:
        """The same strategy, from a later position."""
        return self._changed(game=game)
