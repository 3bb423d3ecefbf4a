"""The model of people beside real games."""

from __future__ import annotations

from wordlesim._simulation.players import habits
from wordlesim._simulation.players.human import Human
from wordlesim._simulation.simulate import simulate
from wordlesim._words.pool import WordPool

WORDLE_GUESSES = 6
_GAMES = 100_000


def real_rows(seed: int | None) -> list[tuple[str, int, float, float]]:
    """People's games on one answer, or in a chat on many: their number, their all-greens rate, and
    the model's rate."""
    human = Human(rng=seed)
    rows = []
    for name, seen in habits.people()["all_greens"].items():
        answers = WordPool("answers" if name == "chat" else [name])
        model = simulate(human, answers, _GAMES // len(answers), max_guesses=WORDLE_GUESSES)
        label = "many answers" if name == "chat" else name
        rows.append((label, seen["games"], seen["rate"], model.all_greens_rate))
    return rows
