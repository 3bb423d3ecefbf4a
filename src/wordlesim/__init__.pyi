# The public names, which __init__.py reads from here: one import a line.

from wordlesim._base.errors import WordleSimError as WordleSimError
from wordlesim._base.errors import WordleSimWarning as WordleSimWarning
from wordlesim._play.player import Player as Player
from wordlesim._play.puzzle import KnowledgeBase as KnowledgeBase
from wordlesim._play.puzzle import Puzzle as Puzzle
from wordlesim._play.robot import Robot as Robot
from wordlesim._rules.codes import colors as colors
from wordlesim._rules.codes import score_matrix as score_matrix
from wordlesim._rules.codes import score_pairs as score_pairs
from wordlesim._rules.scores import LetterScore as LetterScore
from wordlesim._rules.scores import WordScore as WordScore
from wordlesim._rules.scores import score as score
from wordlesim._simulation.experiments import compare as compare
from wordlesim._simulation.experiments import sweep as sweep
from wordlesim._simulation.players.batch import Batch as Batch
from wordlesim._simulation.players.batch import Positions as Positions
from wordlesim._simulation.players.greedy import Greedy as Greedy
from wordlesim._simulation.players.human import Human as Human
from wordlesim._simulation.players.policy import Policy as Policy
from wordlesim._simulation.results.comparison import Comparison as Comparison
from wordlesim._simulation.results.result import SimulationResult as SimulationResult
from wordlesim._simulation.simulate import record_games as record_games
from wordlesim._simulation.simulate import run_simulation as run_simulation
from wordlesim._simulation.simulate import simulate as simulate
from wordlesim._simulation.study import study as study
from wordlesim._simulation.unfinished import read_checkpoint as read_checkpoint
from wordlesim._solver.game import Game as Game
from wordlesim._solver.ranking import RankedGuess as RankedGuess
from wordlesim._solver.tree import Tree as Tree
from wordlesim._study.full import Study as Study
from wordlesim._study.full import full_study as full_study
from wordlesim._study.real_games import RealGames as RealGames
from wordlesim._study.real_games import RealRound as RealRound
from wordlesim._study.rows import StudyRow as StudyRow
from wordlesim._words.pool import WordPool as WordPool
from wordlesim._words.study_pools import CommonWordPool as CommonWordPool
from wordlesim._words.study_pools import PositionalWordPool as PositionalWordPool
from wordlesim._words.study_pools import ScrambledWordPool as ScrambledWordPool
from wordlesim._words.study_pools import SimpleWordPool as SimpleWordPool
from wordlesim._words.study_pools import SyntheticWordPool as SyntheticWordPool
from wordlesim._words.study_pools import WeightedWordPool as WeightedWordPool

__version__: str
