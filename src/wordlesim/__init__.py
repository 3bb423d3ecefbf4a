"""Fast, exact simulation and solving of Wordle and its relatives."""

from wordlesim._errors import WordleSimError
from wordlesim._scoring import LetterScore, WordScore, score, score_matrix, score_pairs
from wordlesim._simulation.puzzle import KnowledgeBase, Puzzle
from wordlesim._simulation.result import SimulationResult
from wordlesim._simulation.robot import Robot
from wordlesim._simulation.simulate import record_games, run_simulation, simulate, study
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
    "KnowledgeBase",
    "LetterScore",
    "Puzzle",
    "Robot",
    "ScrambledWordPool",
    "SimpleWordPool",
    "SimulationResult",
    "SyntheticWordPool",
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
