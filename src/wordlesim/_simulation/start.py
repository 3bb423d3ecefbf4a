"""The position that a simulation's games start from, and telling it to the players."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from wordlesim._base.errors import WordleSimError
from wordlesim._play.player import Player, Start, check_player
from wordlesim._solver.game import Game
from wordlesim._solver.state import State, state_of
from wordlesim._words.pool import WordPool, Words


def start_of(answers: Words | Game, players: Iterable[Player]) -> Start:
    """The mode of the answers' game, and the most rows that it or any player has had."""
    histories = [check_player(player)._history for player in players]
    if not isinstance(answers, Game):
        return Start(max(histories, key=len))
    if state_of(answers).is_won:
        raise WordleSimError("the game is already won")
    return Start(max(answers.history, *histories, key=len), answers.mode)


def told(player: Player, answers: Words | Game, words: WordPool, start: Start) -> Player:
    """The player as it plays from the start. `words` are those of `answers`."""
    own = player._history
    given = answers.history if isinstance(answers, Game) else ()
    # Players that have had equally many rows, on answers that bring none, each keep their own.
    start = start if len(own) < len(start.history) else start._replace(history=own)
    for earlier in (own, given):
        if start.history[: len(earlier)] != earlier:
            other = Start(given if earlier is given else start.history)
            raise WordleSimError(
                f"the {player._noun} starts {Start(own)}, but the games start {other}"
            )
    if own != start.history and len(start.fitting(words)) < len(words):
        raise WordleSimError(
            f"the games start {start}, where some of the answers are not possible; "
            "pass the Game as answers"
        )
    player = player._starting_from(start)
    check_openers(start, [player._openers], words)
    return player


def check_openers(start: Start, openers: Sequence[tuple[str, ...]], answers: WordPool) -> None:
    """Each sequence of fixed openers must keep to the mode, whatever they score."""
    at_risk = [each for each in openers if len(each) > (0 if start.history else 1)]
    if start.mode != "normal" and at_risk:
        state = State.at(start, answers, {word for each in at_risk for word in each})
        for each in at_risk:
            state.opener_rows(each)
