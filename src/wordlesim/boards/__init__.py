"""Several boards at once, as in Dordle, Quordle and Octordle."""

from wordlesim.boards._boards import Boards
from wordlesim.boards._simulate import BoardsResult, simulate

__all__ = ["Boards", "BoardsResult", "simulate"]
