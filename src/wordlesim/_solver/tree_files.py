"""The files that hold a tree: Selby's format, paths, our JSON, and Graphviz."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from statistics import mode
from typing import Any, NamedTuple

from wordlesim._base.csv_files import to_csv, unguard
from wordlesim._base.errors import WordleSimError, brief, check_choice, warn
from wordlesim._base.formats import check_format, parse_json
from wordlesim._rules.scores import SCORES, Row, check_score, winning_code
from wordlesim._solver.state import Path
from wordlesim._solver.verifying import Written
from wordlesim._words.encoding import check_word
from wordlesim._words.files import cells
from wordlesim._words.files.rows import Cells, delimited
from wordlesim._words.folding import PLAIN, Fold

FORMAT = "wordlesim-tree"
VERSION = 3
SUFFIXES = {".json": "json", ".csv": "paths", ".dot": "dot", ".gv": "dot"}
_MISSING = "na", "nan", "null"
_SPARE_STEPS = 100_000
_SELBY_START = re.compile(r"(?m)^[^\S\n]*(\S+)[^\S\n]+([BYGbyg]+)1(?!\w)")
_SCORE_AND_NUMBER = re.compile(r"([BYGbyg]+)([1-9]\d{0,5})", re.ASCII)
_FORMATS = (
    "a tree is read from Selby's format (salet BBBBB1 courd GGGGG2), from paths (salet,courd), "
    'from our JSON, or from Olson\'s, with "guess" and "map"'
)


class TreeFile(NamedTuple):
    """What a file holds. Only our JSON has a fold, or the rows before the tree's start."""

    paths: list[Path]
    written: Written
    fold: Fold = PLAIN
    history: tuple[Row, ...] = ()


def write(paths: Sequence[Path], fold: Fold, format: str, history: Sequence[Row] = ()) -> str:
    writers: dict[str, Callable[[], str]] = {
        "selby": lambda: "".join(_selby_lines(paths, fold)),
        "paths": lambda: to_csv(paths),
        "json": lambda: _write_json(paths, fold, history),
        "dot": lambda: _write_dot(paths, fold),
    }
    return writers[check_choice("format", format, writers)]()


def read(text: str, source: str) -> TreeFile:
    """The whole tree, or an error: only titles, comments, remarks and a footer are left out."""
    bare = cells.without_comment_lines(text)
    if start := re.match(
        r'\s*+(?:export default\s*|[\w. ]+=\s*)?(?=\{\s*["}\n]|\[\s*["\[{])', bare
    ):
        document = parse_json(bare[start.end() :].rstrip().removesuffix(";"), source)
        if "format" in document:
            return _read_json(document, source)
        return TreeFile(*_read_nested(document, source))
    if re.match(r"\s*(digraph |<[?!]|<\w[^<>]*>)", bare):
        raise WordleSimError(f"{source} is a Graphviz drawing, XML or HTML; {_FORMATS}")
    if first := _SELBY_START.match(text) or _SELBY_START.search(bare):
        kept = text if first[1].startswith("#") else bare  # a word may start with #
        return TreeFile(*_read_selby(kept, len(first[2]), source))
    return TreeFile(_read_paths(bare, source), {})


@contextmanager
def _at(place: str, advice: str = "") -> Iterator[None]:
    try:
        yield
    except (TypeError, WordleSimError) as error:
        raise WordleSimError(f"{place}: {error}{advice and '; '}{advice}") from None


def _read_paths(text: str, source: str) -> list[Path]:
    lines = re.findall(r".*\S.*", text)
    delimiter = cells.delimiter_of(lines) or cells.delimiter_of(lines[: len(lines) // 2 + 1])
    rows = [
        (number, [PLAIN.lower(unguard(cell)) for cell in row[: cells.filled(row)]])
        for number, row in delimited(text, delimiter or ",", source)
    ]
    if not rows:
        raise WordleSimError(f"{source} has no paths")
    rows = _without_padding(rows)
    starts = [row[0] for _, row in reversed(rows)]
    opener = mode([start for start in starts if cells.is_word(start)] or starts)
    end = len(rows) - starts.index(opener)
    footer = rows[end:] if _is_footer(rows[end:], rows[end - 1][0], opener) else []
    rows = rows[: len(rows) - len(footer)]
    paths = list[Path]()
    for number, row in _without_remarks(rows, len(opener)):
        if not paths and row[0] != opener and len(row[:2][-1]) != len(opener):
            continue  # a title
        with _at(f"{source}, line {number}", _FORMATS):
            paths.append(_check_path(row, len(opener)))
            if row[0] != opener:
                raise WordleSimError(f"the path does not start with {opener!r}, as others do")
    seconds = "".join(path[1] for path in paths if path[1:])
    if re.fullmatch("[bygx012⬛⬜🟨🟩]{8,}", seconds) and not set(opener) & set(seconds):
        raise WordleSimError(f"{source} has scores among its guesses; {_FORMATS}")
    if footer:
        _note_footer(source, footer[0][0], " ".join(footer[0][1]))
    return paths


def _without_padding(rows: list[Cells]) -> list[Cells]:
    """R and pandas number the rows below a header, and R fills the unused cells with NA."""
    numbers = [row[0] for _, row in rows]
    if any(numbers == ["", *map(str, range(first, first + len(rows) - 1))] for first in (0, 1)):
        rows = [(number, row[1:] or [""]) for number, row in rows[1:]] or rows
    return [
        (number, [cell for cell in row if cell not in _MISSING or len(cell) == len(row[0])])
        for number, row in rows
    ]


def _is_footer(rows: list[Cells], last_path: int, opener: str) -> bool:
    """Rows that follow a blank line or start with a figure, and of which none could be a path."""

    def may_be_guess(cell: str) -> bool:
        is_figure = opener.isalpha() and re.search(r"[\d\s:=]", cell)
        return len(cell) == len(opener) and cell != opener and not is_figure

    if not rows or any(may_be_guess(cell) for _, row in rows for cell in row[1:] or row):
        return False
    has_score = re.compile(rf"\b[012byg]{{{len(opener)}}}\b").search
    if any(has_score(" ".join(row)) for _, row in rows):
        return False
    number, first = rows[0]
    return number > last_path + 1 or bool(re.search(r"\d", "".join(first)))


def _note_footer(source: str, number: int, line: str) -> None:
    warn(f"{source}: left out the footer, from line {number}: {brief(line.strip())}")


def _without_remarks(rows: list[Cells], length: int) -> list[Cells]:
    """Remarks have a column of their own, or end most lines, or have several words."""

    def is_text(cell: str) -> bool:
        return any(len(word) != length for word in cell.split())

    apart = (i for _, row in rows for i in range(2, len(row)) if not row[i - 1] and is_text(row[i]))
    end, kept = min(apart, default=None), []
    are_usual = sum(is_text(row[-1]) for _, row in rows) > max(1, len(rows) / 2)
    for number, row in rows:
        row = row[:end]
        if row[1:] and is_text(row[-1]) and (are_usual or len(row[-1].split()) > 1):
            row = row[:-1]
        kept.append((number, row[: cells.filled(row) or 1]))
    # Where two paths become one, a guess was taken for a remark.
    return kept if len({tuple(row) for _, row in kept}) == len(kept) else rows


def _read_selby(text: str, length: int, source: str) -> tuple[list[Path], Written]:
    """A line ends at its win, so any more is a remark. Titles and remarks have no scores."""
    written: Written = {}
    paths, steps = list[Path](), list[Row]()
    room = 4 * len(text) + _SPARE_STEPS
    has_score = re.compile(rf"(?i)\b[byg]{{{length}}}\d").search
    remark = re.compile(rf"(?i)(?<!\S)g{{{length}}}\d+\b(.*)")
    lines = text.split("\n")
    footer = _selby_footer(lines, has_score)
    for number, line in enumerate(lines[:footer], 1):
        if not (has_score(line) or (steps and re.search(r"[^\s,;]", line))):
            continue
        if (win := remark.search(line)) and not has_score(win[1]):
            line = line[: win.start(1)]
        with _at(f"{source}, line {number}"):
            steps = _read_steps(line.split(), steps, len(steps[0][0]) if steps else None)
            if (room := room - len(steps)) < 0:
                raise WordleSimError(
                    "the indented lines stand for far more guesses than any tree could have"
                )
        paths.append(tuple(guess for guess, _ in steps))
        written[paths[-1]] = tuple(colors.code for _, colors in steps)
    if not paths:
        raise WordleSimError(f"{source} has no paths; {_FORMATS}")
    if footer is not None:
        _note_footer(source, footer + 1, lines[footer])
    return paths, written


def _selby_footer(lines: list[str], has_score: Callable[[str], object]) -> int | None:
    """The index of a footer's first line. It follows a blank line, or has a figure."""
    end = next((i + 1 for i in reversed(range(len(lines))) if has_score(lines[i])), len(lines))
    rest = [i for i in range(end, len(lines)) if re.search(r"[^\s,;]", lines[i])]
    if not rest or any(re.search(r"\b[BYGbyg]+\d|\b[BYG]+\b", lines[i]) for i in rest):
        return None  # a damaged path is an error
    return rest[0] if rest[0] > end or re.search(r"\d", lines[rest[0]]) else None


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
        raise WordleSimError(
            "the line is indented past the end of the line above, whose guesses it should repeat"
        )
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
        node = {"guess": node} if isinstance(node, str) else node
        if not _is_olsons(node):
            raise WordleSimError(f"{source} is in a format that we don't know; {_FORMATS}")
        with _at(f"{source}, the subtree after {brief(above)}"):
            path = (*above, check_word(node["guess"], len(above[0]) if above else None))
            won = winning_code(len(path[0]))
            for colors, child in (node.get("map") or {"2" * len(path[0]): None}).items():
                if (code := check_score(colors, len(path[0])).code) == won:
                    written[path] = (*codes, won)
                else:
                    pending.append((child, path, (*codes, code)))
    return list(written), written


def _is_olsons(node: Any) -> bool:
    """Any other field could hold branches, unless it is a figure."""
    if not isinstance(node, dict) or "guess" not in node:
        return False
    others = (value for key, value in node.items() if key not in ("guess", "map"))
    return isinstance(node.get("map") or {}, dict) and all(
        isinstance(x, int | float) for x in others
    )


def _read_json(document: Any, source: str) -> TreeFile:
    check_format(document, FORMAT, VERSION, source)
    listed, paths = document.get("paths"), list[Path]()
    if not isinstance(listed, list) or not listed:
        raise WordleSimError(f'{source}: "paths" must be a list with a path for each answer')
    for number, words in enumerate(listed, 1):
        with _at(f"{source}, path {number}"):
            if not isinstance(words, list):
                raise WordleSimError("a path must be a list of words")
            paths.append(_check_path(words, len(paths[0][0]) if paths else None))
    with _at(source):
        fold = Fold(document.get("fold"))
    history = _read_history(document.get("rows", []), len(paths[0][0]), fold, source)
    return TreeFile(paths, {}, fold, history)


def _read_history(rows: Any, length: int, fold: Fold, source: str) -> tuple[Row, ...]:
    if not isinstance(rows, list):
        raise WordleSimError(f'{source}: "rows" must be a list of the rows before the tree')
    history = []
    for number, row in enumerate(rows, 1):
        with _at(f"{source}, row {number}"):
            if not isinstance(row, list) or len(row) != 2:
                raise WordleSimError('a row must be a guess and a score, like ["salet", "BYBBG"]')
            guess, score = row
            history.append((check_word(guess, length, "guess", fold), check_score(score, length)))
    return tuple(history)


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


def _write_json(paths: Sequence[Path], fold: Fold, history: Sequence[Row]) -> str:
    """In the lowest version that holds the tree, so that earlier releases read all they can."""
    header: dict[str, object] = {"format": FORMAT, "version": 1}
    if fold:
        header.update(version=2, fold=fold.rule)
    if history:
        header.update(version=3, rows=[(guess, str(score)) for guess, score in history])
    fields = json.dumps(header, ensure_ascii=False).removesuffix("}")
    lines = ",\n".join(json.dumps(path, ensure_ascii=False) for path in paths)
    return f'{fields}, "paths": [\n{lines}\n]}}\n'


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
