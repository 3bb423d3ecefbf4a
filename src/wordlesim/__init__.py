"""Fast, exact simulation and solving of Wordle and its relatives.

The examples in the docstrings follow `import wordlesim as ws`.
"""

import importlib
import os
import sys
from typing import TYPE_CHECKING

from wordlesim._base import RELEASE

# The core chooses the vector tier. The command loads it later, when it can handle a failure.
if not sys.argv or os.path.basename(sys.argv[0]) not in ("-m", "wordlesim"):
    from wordlesim import _core  # noqa: F401

if TYPE_CHECKING:
    from wordlesim._base.errors import WordleSimError, WordleSimWarning
    from wordlesim._rules.codes import colors, score_matrix, score_pairs
    from wordlesim._rules.scores import LetterScore, WordScore, score
    from wordlesim._simulation.batch import Batch
    from wordlesim._simulation.comparison import Comparison
    from wordlesim._simulation.experiments import compare, sweep
    from wordlesim._simulation.players.greedy import Greedy
    from wordlesim._simulation.players.human import Human
    from wordlesim._simulation.players.policy import Policy
    from wordlesim._simulation.players.robot import Robot
    from wordlesim._simulation.puzzle import KnowledgeBase, Puzzle
    from wordlesim._simulation.result import SimulationResult
    from wordlesim._simulation.simulate import record_games, run_simulation, simulate, study
    from wordlesim._solver.game import Game
    from wordlesim._solver.ranking import RankedGuess
    from wordlesim._solver.tree import Tree
    from wordlesim._words.pool import WordPool
    from wordlesim._words.study_pools import (
        CommonWordPool,
        ScrambledWordPool,
        SimpleWordPool,
        SyntheticWordPool,
        WeightedWordPool,
    )

__version__ = RELEASE

__all__ = [
    "Batch",
    "CommonWordPool",
    "Comparison",
    "Game",
    "Greedy",
    "Human",
    "KnowledgeBase",
    "LetterScore",
    "Policy",
    "Puzzle",
    "RankedGuess",
    "Robot",
    "ScrambledWordPool",
    "SimpleWordPool",
    "SimulationResult",
    "SyntheticWordPool",
    "Tree",
    "WeightedWordPool",
    "WordPool",
    "WordScore",
    "WordleSimError",
    "WordleSimWarning",
    "colors",
    "compare",
    "record_games",
    "run_simulation",
    "score",
    "score_matrix",
    "score_pairs",
    "simulate",
    "study",
    "sweep",
]

# Each name loads on first use, so that a command pays only for the layers that it needs.
_HOMES = {
    "_base.errors": "WordleSimError WordleSimWarning",
    "_rules.codes": "colors score_matrix score_pairs",
    "_rules.scores": "LetterScore WordScore score",
    "_simulation.puzzle": "KnowledgeBase Puzzle",
    "_simulation.result": "SimulationResult",
    "_simulation.batch": "Batch",
    "_simulation.players.policy": "Policy",
    "_simulation.comparison": "Comparison",
    "_simulation.experiments": "compare sweep",
    "_simulation.players.greedy": "Greedy",
    "_simulation.players.human": "Human",
    "_simulation.players.robot": "Robot",
    "_simulation.simulate": "record_games run_simulation simulate study",
    "_solver.game": "Game",
    "_solver.ranking": "RankedGuess",
    "_solver.tree": "Tree",
    "_words.pool": "WordPool",
    "_words.study_pools": (
        "CommonWordPool ScrambledWordPool SimpleWordPool SyntheticWordPool WeightedWordPool"
    ),
}
_MODULES = "assistant boards gym hangman nerdle optimal plots shares text waffle web".split()  # noqa: SIM905

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return importlib.import_module(f"wordlesim.{name}")
        for home, names in _HOMES.items():
            if name in names.split():
                value = globals()[name] = getattr(
                    importlib.import_module(f"wordlesim.{home}"), name
                )
                return value
        raise AttributeError(f"module 'wordlesim' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, *(set(_MODULES) - {"gym", "web"}), "__version__"]  # those need extras
