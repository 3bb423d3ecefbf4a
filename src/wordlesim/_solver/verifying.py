"""Replaying a tree's paths on a game, to find the first fault."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeAlias

from wordlesim._base.errors import WordleSimError, brief
from wordlesim._rules.scores import SCORES, winning_code
from wordlesim._solver.state import Path, State
from wordlesim._words.folding import FINALS_APART, PLAIN, Fold
from wordlesim._words.pool import WordPool

Written: TypeAlias = dict[Path, tuple[int, ...]]  # the codes that a tree's file gave


def verify(paths: Sequence[Path], written: Written, state: State, limit: int | None) -> None:
    _verify_answers({state.fold.key(path[-1]): path[-1] for path in paths}, state)
    _verify_scores(written, state.fold)
    _verify_positions(paths, state)
    longest = max(paths, key=len)
    if limit is not None and (needed := len(state.history) + len(longest)) > limit:
        raise WordleSimError(
            f"too many guesses: {longest[-1]!r} takes {needed}, over the limit of {limit}"
        )


def _verify_answers(answers: dict[str, str], state: State) -> None:
    candidates = state.candidates
    for answer in candidates:
        if state.fold.key(answer) not in answers:
            raise WordleSimError(f"missing answer: the tree has no path to {answer!r}")
    for answer in answers.values():
        if answer not in candidates:
            raise WordleSimError(f"extra answer: {answer!r} is not a candidate in this game")


def _verify_scores(written: Written, fold: Fold) -> None:
    for path, codes in written.items():
        scores = SCORES[len(path[0])]
        for guess, claimed in zip(path, codes, strict=True):
            if claimed != (code := fold.code(guess, path[-1])):
                raise WordleSimError(
                    f"wrong score: {guess!r} gets {scores[code]} when the answer is "
                    f"{path[-1]!r}, not {scores[claimed]}"
                )


def _verify_positions(all_paths: Sequence[Path], state: State) -> None:
    start = len(state.history)
    pending: list[tuple[State, Sequence[Path]]] = [(state, all_paths)]
    while pending:
        here, paths = pending.pop()
        turn = len(here.history) - start
        guess, by_code = paths[0][turn], defaultdict(list)
        for path in paths:
            if path[turn] != guess:
                raise WordleSimError(
                    f"two guesses for one position: {guess!r} and {path[turn]!r} "
                    f"{place(here, start)}"
                )
            by_code[state.fold.code(guess, path[-1])].append(path)
        check_legal(here, guess, start)
        won = by_code.pop(winning_code(len(guess)), [])
        if len(won) > 1:
            raise WordleSimError(f"repeated answer: {guess!r} has more than one path")
        if won and len(won[0]) > turn + 1:
            raise WordleSimError(f"too many guesses: the path to {guess!r} goes on after it")
        for later in here.branches(guess) if by_code else ():
            if below := by_code.get(later.history[-1][1].code):
                pending.append((later, below))


def implied_fold(paths: Sequence[Path], written: Written) -> Fold:
    """A file that names no rule may have final letters, such as ς, as letters of their own. That
    is so if it is a tree only then."""
    text = "".join(word for path in paths for word in path)
    is_apart = PLAIN.key(text) != text and not _is_tree(paths, written, PLAIN)
    return FINALS_APART if is_apart and _is_tree(paths, written, FINALS_APART) else PLAIN


def _is_tree(paths: Sequence[Path], written: Written, fold: Fold) -> bool:
    """Whether each history of scores leads to one guess, or to the end of one path."""
    guesses = dict[tuple[int, ...], str]()
    for path in paths:
        codes = tuple(fold.code(guess, path[-1]) for guess in path)
        steps = enumerate([*path, f"{path[-1]} is found"])
        if written.get(path, codes) != codes or codes[-1] in codes[:-1]:
            return False
        if any(guesses.setdefault(codes[:turn], guess) != guess for turn, guess in steps):
            return False
    return True


def with_finals_apart(state: State, paths: Sequence[Path]) -> State:
    """The same game with final letters unfolded, and with each spelling that the paths have."""

    def unfolded(pool: WordPool, spellings: set[str]) -> WordPool:
        keys = set(map(PLAIN.key, spellings))
        words = {word for word in pool if PLAIN.key(word) not in keys}
        return WordPool(words | {word for word in spellings if word in pool}, fold=FINALS_APART)

    answers = unfolded(state.answers, {path[-1] for path in paths})
    guesses = unfolded(state.guesses, {word for path in paths for word in path})
    apart = State.start(answers, guesses, state.position.mode)
    for row in state.history:
        apart = apart.after(*row)
    return apart


def place(state: State, start: int) -> str:
    rows = " ".join(f"{guess}:{colors}" for guess, colors in state.history[start:])
    return f"after {rows}" if rows else "at the start"


def check_legal(state: State, guess: str, start: int) -> None:
    if why := state.why_illegal(guess):
        raise WordleSimError(f"illegal guess: {brief(guess)} {place(state, start)} {why}")
