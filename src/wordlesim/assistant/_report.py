"""Figures and verdicts in words, for the command and the page alike. A bound shows as one."""

import math

from wordlesim.assistant._advice import Advice
from wordlesim.assistant._review import Review

LEGEND = (
    "Cost is the expected extra guesses compared with the best guess, where a loss counts 3 more.\n"
    "Skill is 100 less 100 times the cost. A luck of 50 is average."
)
_NOTABLE_COST, _NOTABLE_LUCK = 0.15, 25


def percent(chance: float) -> str:
    """Only what is certain shows as 0 or 100."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return f"{min(chance, 0.999) if chance < 1 else 1:.1%}"


def wins_text(advice: Advice) -> str:
    """A strategy that always wins settles the chance, though it may not be the quickest."""
    if advice.exact or advice.win_chance == 1:
        return percent(advice.win_chance)
    return f"≥{math.floor(1000 * advice.win_chance) / 1000:.1%}"


def guesses_text(advice: Advice) -> str:
    """A strategy that wins more often may take more guesses, so only a sure one bounds them."""
    if advice.exact:
        return f"{advice.expected_guesses:.3f}"
    if advice.win_chance < 1:
        return f"~{advice.expected_guesses:.3f}"
    return f"≤{math.ceil(1000 * advice.expected_guesses) / 1000:.3f}"


def legend(exact: bool) -> str:
    return LEGEND if exact else f"{LEGEND} A ~ marks an estimate."


def marked(figure: float, exact: bool, digits: int = 0) -> str:
    return f"{'' if exact else '~'}{figure:.{digits}f}"


def verdict(review: Review, is_over: bool) -> str:
    """One sentence on what mattered most."""
    turns = dict(enumerate(review.turns, 1))
    riskiest = max(turns, key=lambda number: turns[number].risk)
    costliest = max(turns, key=lambda number: turns[number].cost)
    rarest = max(turns, key=lambda number: abs(turns[number].luck - 50))
    for number, turn in turns.items():
        if not turn.allowed:
            return f"The mode forbids guess {number}, {turn.guess.upper()}, so its skill is 0."
    if is_over and not review.won:
        turn = turns[riskiest]
        if not turn.risk:
            added = "added" if review.exact else "was found to add"
            return f"The game was lost to bad luck: no guess {added} to the risk."
        return (
            f"The game was lost, above all at guess {riskiest}: {turn.guess.upper()} added "
            f"{'' if turn.exact else 'about '}{percent(turn.risk)} to the chance of losing, "
            f"compared with {turn.best.upper()}."
        )
    if (turn := turns[costliest]).cost >= _NOTABLE_COST:
        return (
            f"Guess {costliest} mattered most: {turn.guess.upper()} cost "
            f"{'' if turn.exact else 'about '}{turn.cost:.2f} of a guess more than "
            f"{turn.best.upper()}."
        )
    cost = "cost" if review.exact else "seems to have cost"
    if abs((turn := turns[rarest]).luck - 50) >= _NOTABLE_LUCK:
        kind = "lucky" if turn.luck > 50 else "unlucky"
        return f"No guess {cost} much, and guess {rarest}, {turn.guess.upper()}, was {kind}."
    return f"No guess {cost} much, and the luck was ordinary."
