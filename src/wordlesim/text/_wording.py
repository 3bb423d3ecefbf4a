"""What a model is told."""

import math
from functools import cache
from string import ascii_lowercase

from wordlesim._rules.scores import SCORES
from wordlesim._solver.state import State
from wordlesim._words.folding import Fold

HOW_TO_REPLY = "End your reply with your guess, in this form: <guess>...</guess>"
MODE_RULES = {
    "normal": "",
    "hard": "In hard mode, a guess must keep each G in its place and use each Y again.",
    "strict": "In strict mode, a guess must fit all the feedback so far, as the answer does.",
}


def prompt(state: State, left: float) -> str:
    """The rules, any rows so far, and how to reply."""
    alphabet, length = state.guesses.alphabet, state.guesses.word_length()
    if "=" in alphabet:
        aim = f"a true equation of {length} symbols, which are among {' '.join(alphabet)}"
    elif set(alphabet) <= set(ascii_lowercase):
        aim = f"a word of {length} letters"
    else:
        aim = f"a word of {length} symbols, which are among {' '.join(alphabet)}"
    game, noun, unit = (
        ("Nerdle", "equation", "symbol") if "=" in alphabet else ("Wordle", "word", "letter")
    )
    rules = (
        f"You are playing {game}. Find the hidden answer, {aim}, in as few guesses as you can. "
        f"Each guess must be one of the game's {noun}s, of that length. A mark then stands under "
        f"each {unit}:\n"
        f"G: the answer has this {unit} in this place.\n"
        "Y: the answer has it in another place.\n"
        "X: the answer does not have it, or has no more copies than are marked G or Y.\n"
        f"{MODE_RULES[state.position.mode]} A reply with no legal guess costs a turn."
    ).replace("\n ", "\n")
    rows = [
        f"{spelled(guess, state.fold)}\n{marks(colors.code, length)}"
        for guess, colors in state.history
    ]
    return "\n\n".join([rules, *rows, f"{guesses_left(left)} {HOW_TO_REPLY}"])


def spelled(guess: str, fold: Fold) -> str:
    """In capitals, unless those would spell another word, as they do for ß."""
    return " ".join(guess.upper() if fold.lower(guess.upper()) == guess else guess)


@cache
def marks(code: int, length: int) -> str:
    return " ".join(str(SCORES[length][code]).replace("B", "X"))


@cache
def guesses_left(left: float) -> str:
    if left == math.inf:
        return "You have as many guesses as you need."
    return "You have 1 guess left." if left == 1 else f"You have {left} guesses left."
