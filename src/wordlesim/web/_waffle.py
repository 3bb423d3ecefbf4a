"""The Waffle page, and the routes under /_page/ that serve it alone."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, Response, current_app, jsonify, request
from werkzeug.exceptions import BadGateway

from wordlesim import waffle
from wordlesim._base.errors import FormatError, WordleSimError
from wordlesim._base.text import decode
from wordlesim.waffle import _board as rules
from wordlesim.waffle import _delivery, _solve, _typos
from wordlesim.waffle._board import SHAPES, color_names, read_colors, read_letters, read_pair
from wordlesim.web._requests import field

_MOST_SOLUTIONS, _SHOWN_SOLUTIONS = 500, 12
_MOST_STEPS = 200_000_000  # so that no request takes more than a second or two

page = Blueprint("waffle", __name__)


@page.get("/")
def index() -> Response:
    return current_app.send_static_file("index.html")


@page.post("/_page/new")
def new() -> dict[str, Any]:
    return asdict(waffle.generate(field("size", int)))


@page.post("/_page/daily")
def daily() -> dict[str, Any]:
    size = rules.shape_of_size(field("size", int)).size
    try:
        board, remark = _delivery.latest(size, current_app.config["WAFFLE_DAILY_URL"])
    except WordleSimError as error:
        current_app.logger.warning("%s", error)
        raise BadGateway(
            "The current board could not be fetched. Its site may be away, so try again later."
        ) from None
    return asdict(board) | ({"remark": remark} if remark else {})


@page.post("/_page/upload")
def upload() -> dict[str, Any]:
    number = request.args.get("number", "")
    if number and not _delivery.is_number(number):
        raise WordleSimError("the board's number must be a whole number")
    try:
        text = decode(request.get_data(), "the file")
        return asdict(_delivery.parse(text, "the file", int(number) if number else None))
    except FormatError:
        raise WordleSimError("that is not a Waffle board's file") from None


@page.post("/_page/position")
def position() -> dict[str, Any]:
    """A board's colors and a shortest way on, and the swaps allowed if it were the start."""
    letters, solution = read_pair(field("letters", str), field("solution", str))
    shape, path = SHAPES[len(letters)], waffle.swaps(letters, solution)
    return {
        "letters": letters,
        "solution": solution,
        "colors": waffle.colors(letters, solution),
        "path": path,
        "allowed": len(path) + rules.SPARE_SWAPS,
        "words": shape.words(solution),
    }


@page.post("/_page/colors")
def typed_colors() -> Response:
    """The colors typed so far, as `solve` will read them."""
    if (tiles := field("tiles", int)) not in SHAPES:
        raise WordleSimError(f"a daily has 21 tiles and a Deluxe 40, not {tiles}")
    digits = read_colors(field("colors", str), tiles, "list of colors", partial=True)
    return jsonify(color_names(digits))


@page.post("/_page/solve")
def solve() -> dict[str, Any]:
    typed = field("letters", str)
    if (count := sum(map(str.isalpha, typed))) not in SHAPES and typed.isascii():
        raise WordleSimError(f"there are {count} letters, but a daily has 21 and a Deluxe 40")
    letters = read_letters(typed, "the letters")
    colors = color_names(read_colors(field("colors", str), len(letters), "list of colors"))
    found = _solve.solve_within(letters, colors, None, _MOST_SOLUTIONS, _MOST_STEPS)
    deduced = _solve.deduce_within(letters, colors, None, _MOST_STEPS)
    fresh = request.get_json().get("fresh") is not False
    typos = _typos.find_typos(letters, colors, next(iter(found), None), fresh=fresh)
    return {
        "letters": letters,
        "colors": colors,
        "par": SHAPES[len(letters)].par,
        "count": len(found),
        "solutions": _with_words(found),
        "deduced": deduced,
        "leftovers": _typos.leftovers(letters, deduced),
        "warning": typos.warning,
        "mends": _mends(typos.corrections),
    }


def _with_words(solutions: list[str]) -> list[dict[str, Any]]:
    return [
        {"solution": solution, "words": SHAPES[len(solution)].words(solution)}
        for solution in solutions[:_SHOWN_SOLUTIONS]
    ]


def _mends(corrections: list[_typos.Correction]) -> list[dict[str, Any]]:
    """Each corrected board once, with all the solutions that fit it."""
    mends = []
    for change, letters, colors in dict.fromkeys(correction[:3] for correction in corrections):
        found = _solve.solve_within(letters, colors, None, _MOST_SOLUTIONS, _MOST_STEPS)
        mends.append({"change": change, "letters": letters, "solutions": _with_words(found)})
    return mends
