"""The files that hold a tree: Selby's format, paths, our JSON, and Graphviz."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from wordlesim._base.csv_files import to_csv, unguard
from wordlesim._base.errors import WordleSimError, brief, check_choice
from wordlesim._base.formats import check_format, parse_json
from wordlesim._rules.scores import SCORES, Row, check_score, winning_code
from wordlesim._solver.state import Path
from wordlesim._solver.verifying import Written
from wordlesim._words.encoding import check_word
from wordlesim._words.files import cells
from wordlesim._words.folding import PLAIN, Fold

FORMAT, VERSION = "wordlesim-tree", 2
SUFFIXES = {".json": "json", ".csv": "paths", ".dot": "dot", ".gv": "dot"}
_SPARE_STEPS = 100_000
_SELBY_START = r"\s*\S+[ \t]+[BYGbyg]+1(\s|$)"
_SCORE_AND_NUMBER = re.compile(r"([BYGbyg]+)([1-9]\d{0,5})", re.ASCII)


def write(paths: Sequence[Path], fold: Fold, format: str) -> str:
    return _WRITERS[check_choice("format", format, _WRITERS)](paths, fold)


def read(text: str, source: str) -> tuple[list[Path], Written, Fold]:
    if not re.match(_SELBY_START, text):  # in which a word may start with #
        text = cells.without_comment_lines(text)
    if start := re.match(r'\s*+(?:export default\s*|[\w. ]+=\s*)?(?=\{\s*")', text):
        document = parse_json(text[start.end() :].rstrip().removesuffix(";"), source)
        if "guess" in document and "format" not in document:
            return *_read_nested(document, source), PLAIN
        return _read_json(document, source)
    if text.lstrip().startswith("digraph "):
        raise WordleSimError(f"{source} is a Graphviz drawing, which cannot be loaded as a tree")
    numbered = enumerate(text.split("\n"), 1)
    lines = [(number, line) for number, line in numbered if re.search(r"[^\s,;]", line)]
    if not lines:
        raise WordleSimError(f"{source} has no paths")
    is_selby = re.match(_SELBY_START, lines[0][1])
    # A spreadsheet may have saved the paths with semicolons or tabs.
    delimiter = cells.delimiter_of([line for _, line in lines]) or ","
    paths: list[Path] = []
    written: Written = {}
    steps: list[Row] = []
    room = 4 * len(text) + _SPARE_STEPS
    for number, line in lines:
        length = len(paths[0][0]) if paths else None
        try:
            if is_selby:
                steps = _read_steps(line.split(), steps, length)
                if (room := room - len(steps)) < 0:
                    raise WordleSimError("the blanks stand for far more guesses than any tree has")
                paths.append(tuple(guess for guess, _ in steps))
                written[paths[-1]] = tuple(colors.code for _, colors in steps)
            else:
                row = [cell.strip() for cell in cells.split_csv(line, delimiter)]
                paths.append(_check_path([unguard(cell) for cell in row if cell], length))
        except WordleSimError as error:
            raise WordleSimError(f"{source}, line {number}: {error}") from None
    return paths, written, PLAIN


def _check_path(words: Sequence[str], length: int | None) -> Path:
    if not words:
        raise WordleSimError("a path needs at least one guess")
    length = length or len(check_word(words[0]))
    return tuple(check_word(word, length) for word in words)


def _read_steps(tokens: list[str], above: list[Row], length: int | None) -> list[Row]:
    """One line of Selby's. Its first guess number tells how much of the line above is blanked."""
    shares_guess = len(tokens) % 2
    guesses, marks = tokens[shares_guess::2], tokens[1 - shares_guess :: 2]
    matches = []
    for mark in marks:
        if not (match := _SCORE_AND_NUMBER.fullmatch(mark)):
            raise WordleSimError(f"{brief(mark)} is not a score and a guess number, like BYBBG2")
        matches.append(match)
    shared = int(matches[0][2]) - 1
    if shared + shares_guess > len(above):
        raise WordleSimError("more is blanked than the line above has")
    if shares_guess:
        guesses.insert(0, above[shared][0])
    steps = above[:shared]
    for guess, match in zip(_check_path(guesses, length), matches, strict=True):
        steps.append((guess, check_score(match[1], len(guess))))
        if int(match[2]) != len(steps):
            raise WordleSimError(f"{match[0]} should have the guess number {len(steps)}")
    if steps[-1][1].code != winning_code(len(steps[-1][0])):
        raise WordleSimError("the line ends before the answer is found")
    return steps


def _read_nested(root: Any, source: str) -> tuple[list[Path], Written]:
    """Jonathan Olson's: a `guess`, and a `map` from each score to a subtree or a last word."""
    written: Written = {}
    pending: list[tuple[Any, Path, tuple[int, ...]]] = [(root, (), ())]
    while pending:
        node, above, codes = pending.pop()
        try:
            node = {"guess": node} if isinstance(node, str) else node
            path = (*above, check_word(node["guess"], len(above[0]) if above else None))
            won = winning_code(len(path[0]))
            for colors, child in (node.get("map") or {"2" * len(path[0]): None}).items():
                if (code := check_score(colors, len(path[0])).code) == won:
                    written[path] = (*codes, won)
                else:
                    pending.append((child, path, (*codes, code)))
        except (AttributeError, KeyError, TypeError, WordleSimError) as error:
            cause = error if isinstance(error, WordleSimError) else "it needs a guess and a map"
            raise WordleSimError(f"{source}, the subtree after {brief(above)}: {cause}") from None
    return list(written), written


def _read_json(document: Any, source: str) -> tuple[list[Path], Written, Fold]:
    check_format(document, FORMAT, VERSION, source)
    listed, paths = document.get("paths"), list[Path]()
    if not isinstance(listed, list) or not listed:
        raise WordleSimError(f'{source}: "paths" must be a list with a path for each answer')
    for number, words in enumerate(listed, 1):
        try:
            if not isinstance(words, list):
                raise WordleSimError("a path must be a list of words")
            paths.append(_check_path(words, len(paths[0][0]) if paths else None))
        except (TypeError, WordleSimError) as error:
            raise WordleSimError(f"{source}, path {number}: {error}") from None
    try:
        return paths, {}, Fold(document.get("fold"))
    except (TypeError, WordleSimError) as error:
        raise WordleSimError(f"{source}: {error}") from None


def _depth_first(paths: Sequence[Path], fold: Fold) -> list[list[tuple[str, str]]]:
    """Each path as (guess, score) steps, with siblings in the order B, G, Y."""
    scores = SCORES[len(paths[0][0])]
    return sorted(
        [(guess, str(scores[fold.code(guess, path[-1])])) for guess in path] for path in paths
    )


def _selby_lines(paths: Sequence[Path], fold: Fold) -> Iterator[str]:
    above: list[str] = []
    for steps in _depth_first(paths, fold):
        tokens = [
            token
            for number, (guess, colors) in enumerate(steps, 1)
            for token in (guess, f"{colors}{number}")
        ]
        shared = 0
        while shared < min(len(above), len(tokens) - 1) and tokens[shared] == above[shared]:
            shared += 1
        yield " ".join([" " * len(token) for token in tokens[:shared]] + tokens[shared:]) + "\n"
        above = tokens


def _write_json(paths: Sequence[Path], fold: Fold) -> str:
    lines = ",\n".join(json.dumps(path, ensure_ascii=False) for path in paths)
    # Only a fold needs version 2, so earlier releases still read every other tree.
    version = f'{VERSION}, "fold": {json.dumps(fold.rule, ensure_ascii=False)}' if fold else 1
    return f'{{"format": "{FORMAT}", "version": {version}, "paths": [\n{lines}\n]}}\n'


def _write_dot(paths: Sequence[Path], fold: Fold) -> str:
    """A node for each position, with its guess and candidates. Filled, if the guess can win."""
    sizes, winners = Counter[tuple[str, ...]](), set()
    for steps in _depth_first(paths, fold):
        flat = tuple(token for step in steps for token in step)
        sizes.update(flat[:end] for end in range(1, len(flat), 2))
        winners.add(flat[:-1])
    numbers = {node: number for number, node in enumerate(sizes)}
    lines = ["digraph strategy {", "  rankdir=LR;", '  node [shape=box, fillcolor="#b5d8b2"];']
    for node, number in numbers.items():
        label = json.dumps(f"{node[-1]} ({sizes[node]})", ensure_ascii=False)
        style = ", style=filled" if node in winners else ""
        lines.append(f"  {number} [label={label}{style}];")
        if len(node) > 1:
            lines.append(f'  {numbers[node[:-2]]} -> {number} [label="{node[-2]}"];')
    return "\n".join([*lines, "}\n"])


_WRITERS: dict[str, Callable[[Sequence[Path], Fold], str]] = {
    "selby": lambda paths, fold: "".join(_selby_lines(paths, fold)),
    "paths": lambda paths, fold: to_csv(paths),
    "json": _write_json,
    "dot": _write_dot,
}
