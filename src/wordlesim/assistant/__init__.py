"""Help with a game that a person plays: advice, a review, and the words that fit known letters."""

from wordlesim.assistant._advice import Advice, advise, value
from wordlesim.assistant._find import find
from wordlesim.assistant._history import review_games
from wordlesim.assistant._odds import answer_odds
from wordlesim.assistant._review import Review, ReviewedTurn, review

__all__ = [
    "Advice",
    "Review",
    "ReviewedTurn",
    "advise",
    "answer_odds",
    "find",
    "review",
    "review_games",
    "value",
]
