"""Fast, exact simulation and solving of Wordle and its relatives."""

from wordlesim._errors import WordleSimError
from wordlesim._scoring import LetterScore, WordScore, score, score_matrix, score_pairs
from wordlesim._simulation.puzzle import KnowledgeBase, Puzzle
from wordlesim._simulation.result import SimulationResult
from wordlesim._simulation.robot import Robot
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

__version__ = "0.1.0"

__all__ = [
    "CommonWordPool",
    "Game",
    "KnowledgeBase",
    "LetterScore",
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
    "record_games",
    "run_simulation",
    "score",
    "score_matrix",
    "score_pairs",
    "simulate",
    "study",
]
