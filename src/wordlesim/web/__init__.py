"""The Waffle site. `flask --app wordlesim.web run` finds `create_app`.

The server keeps no state: the page holds the game. Routes under /_page/ serve that page alone.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from wordlesim import waffle
from wordlesim._base.errors import WordleSimError, import_extra
from wordlesim._base.formats import parse_json
from wordlesim._base.text import decode
from wordlesim.waffle import _delivery, _solve, _typos
from wordlesim.waffle._board import (
    SHAPES,
    SPARE_SWAPS,
    color_names,
    read_colors,
    read_letters,
    read_pair,
    shape_of_size,
)

if TYPE_CHECKING:
    from flask import Flask, Response

__all__ = ["create_app"]

import_extra("flask", "web")

_MAX_UPLOAD_BYTES = 16 << 20
_MOST_SOLUTIONS, _SHOWN_SOLUTIONS = 500, 12
_MOST_STEPS = 200_000_000  # so that no request takes more than a second or two
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def create_app(*, daily_url: str | None = None) -> Flask:
    """The site. `daily_url` is where today's boards come from, as `url` in `waffle.download`."""
    from flask import Flask, request
    from werkzeug.exceptions import BadGateway, HTTPException, RequestEntityTooLarge

    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = _MAX_UPLOAD_BYTES + 1

    @app.before_request
    def refuse_too_much() -> None:
        """A chunked body has no length to check, and is only cut off past the limit."""
        if len(request.get_data()) > _MAX_UPLOAD_BYTES:
            raise RequestEntityTooLarge

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.post("/_page/new")
    def new() -> dict[str, Any]:
        return _board(waffle.generate(_field("size", int)))

    @app.post("/_page/daily")
    def daily() -> dict[str, Any]:
        size = shape_of_size(_field("size", int)).size
        try:
            return _board(waffle.download(size, url=daily_url))
        except WordleSimError as error:
            app.logger.warning("%s", error)
            raise BadGateway(
                "The current board could not be fetched. Its site may be away, so try again later."
            ) from None

    @app.post("/_page/upload")
    def upload() -> dict[str, Any]:
        number = request.args.get("number", "")
        if number and not _delivery.is_number(number):
            raise WordleSimError("the board's number must be a whole number")
        try:
            text = decode(request.get_data(), "the file")
            return _board(_delivery.parse(text, "the file", int(number) if number else None))
        except WordleSimError as error:
            if re.search("JSON|not text", str(error)):
                raise WordleSimError("that is not a Waffle board's file") from None
            raise

    app.post("/_page/position")(_position)
    app.post("/_page/solve")(_solutions)

    @app.errorhandler(WordleSimError)
    def bad_value(error: WordleSimError) -> tuple[dict[str, str], int]:
        return {"error": _sentence(str(error))}, 400

    @app.errorhandler(HTTPException)
    def bad_request(error: HTTPException) -> tuple[dict[str, str | None], int]:
        if error.code == 413:
            return {"error": "The file exceeds the limit of 16 MiB."}, 413
        return {"error": error.description}, error.code or 400

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    return app


def _sentence(cause: str) -> str:
    return f"{cause[:1].upper()}{cause[1:]}."


def _field(name: str, kind: type) -> Any:
    from flask import request

    if not request.is_json:
        raise WordleSimError("the request must be JSON")
    body = parse_json(request.get_data(), "the request")
    if not isinstance(body, dict) or type(body.get(name)) is not kind:
        raise WordleSimError(f"the request needs {name!r}, as a JSON {kind.__name__}")
    return body[name]


def _board(board: waffle.Waffle) -> dict[str, Any]:
    return {"letters": board.letters, "solution": board.solution, "number": board.number}


def _position() -> dict[str, Any]:
    """A board's colors and a shortest way on, and the swaps allowed if it were the start."""
    letters, solution = read_pair(_field("letters", str), _field("solution", str))
    shape, path = SHAPES[len(letters)], waffle.swaps(letters, solution)
    return {
        "letters": letters,
        "solution": solution,
        "colors": waffle.colors(letters, solution),
        "path": path,
        "allowed": len(path) + SPARE_SWAPS,
        "words": shape.words(solution),
    }


def _solutions() -> dict[str, Any]:
    from flask import request

    typed = _field("letters", str)
    if (count := sum(map(str.isalpha, typed))) not in SHAPES and typed.isascii():
        raise WordleSimError(f"there are {count} letters, but a daily has 21 and a Deluxe 40")
    letters = read_letters(typed, "the letters")
    try:
        colors = color_names(read_colors(_field("colors", str), len(letters)))
    except WordleSimError as error:
        raise WordleSimError(str(error).replace("the score", "the list of colors")) from None
    found = _solve.solve_within(letters, colors, None, _MOST_SOLUTIONS, _MOST_STEPS)
    words, deduced = (
        SHAPES[len(letters)].words,
        _solve.deduce_within(letters, colors, None, _MOST_STEPS),
    )
    fresh = request.get_json().get("fresh") is not False
    typos = _typos.find_typos(letters, colors, next(iter(found), None), fresh=fresh)
    return {
        "letters": letters,
        "colors": colors,
        "count": len(found),
        "solutions": [{"solution": s, "words": words(s)} for s in found[:_SHOWN_SOLUTIONS]],
        "deduced": deduced,
        "leftovers": _typos.leftovers(letters, deduced),
        "warning": typos.warning,
        "mends": [
            correction._asdict() | {"words": words(correction.solution)}
            for correction in typos.corrections
        ],
    }
