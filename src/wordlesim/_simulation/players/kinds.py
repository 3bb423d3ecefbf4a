"""The kinds of player, and how each one's games are played."""

from types import ModuleType
from typing import TypeAlias

from wordlesim._base.errors import wrong_type
from wordlesim._solver.play.chunk import Games, check_answers
from wordlesim._simulation.players import greedy, human, robot
from wordlesim._simulation.players.greedy import Greedy
from wordlesim._simulation.players.human import Human
from wordlesim._simulation.players.policy import Policy, PolicyGames
from wordlesim._simulation.players.robot import Robot
from wordlesim._solver.play.overrides import ScriptedGames
from wordlesim._simulation.players.tree import TreeGames
from wordlesim._solver.tree import Tree, fold_in, with_fold
from wordlesim._words.encoding import Letters, fold_of
from wordlesim._words.pool import WordPool, randomness_of
from wordlesim._words.randomness import Randomness

AnyPlayer: TypeAlias = Robot | Human | Greedy | Tree | Policy


def words_of(player: AnyPlayer) -> WordPool | None:
    """The answers that a player can win on. A subclass with its own __init__ may not tell."""
    if not isinstance(player, AnyPlayer):
        raise wrong_type("robot", "a Robot, a Human, a Greedy, a Tree or a Policy", player)
    if isinstance(player, Policy | Greedy):
        return player.game.candidates
    if isinstance(player, Tree):
        return WordPool((path[-1] for path in player), fold=fold_in(player))
    words = getattr(player, "words" if isinstance(player, Human) else "pool", None)
    return words if isinstance(words, WordPool) else None


def randomness_for(player: AnyPlayer) -> Randomness:
    words = None if isinstance(player, Tree) else words_of(player)
    return Randomness(None) if words is None else randomness_of(words)


def kind_of(player: Robot | Human | Greedy) -> ModuleType:
    """Each has `has_stock_solve`, `compiled_games`, `checked_openers` and `with_openers`."""
    return human if isinstance(player, Human) else greedy if isinstance(player, Greedy) else robot


def games_of(player: AnyPlayer, answers: Letters, alphabet: str, may_lose: bool) -> Games:
    if isinstance(player, Tree):
        player = with_fold(player, fold_of(alphabet))
    words = words_of(player)
    if isinstance(player, Tree | Policy):
        assert words is not None
        check_answers(answers, alphabet, words, type(player).__name__.lower(), may_lose)
        return TreeGames(player) if isinstance(player, Tree) else PolicyGames(player)
    kind = kind_of(player)
    name = {human: "human", greedy: "player", robot: "robot"}[kind]
    if words is not None:
        check_answers(answers, alphabet, words, name, may_lose or not kind.has_stock_solve(player))
    games: Games | None = kind.compiled_games(player)
    return games or ScriptedGames(player, words, randomness_for(player))
