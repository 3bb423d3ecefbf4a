"""The site. `flask --app wordlesim.web run` finds `create_app`.

Each page is a blueprint. The server keeps no state: a page holds its game.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordlesim._base.errors import WordleSimError, import_extra
from wordlesim._base.interrupts import deferred_interrupt

if TYPE_CHECKING:
    from flask import Flask, Response
    from flask.typing import ResponseReturnValue

    from wordlesim._words.pool import Words

__all__ = ["create_app"]

import_extra("flask", "web")

_MAX_UPLOAD_BYTES = 16 << 20
# Flask asks `mimetypes`, which on Windows repeats whatever a program has put in the registry.
_TYPES = {"js": "text/javascript", "css": "text/css", "html": "text/html", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def create_app(*, daily_url: str | None = None, past: Words = ()) -> Flask:
    """The site. `daily_url` says where today's Waffle boards come from, as in `waffle.download`.

    `past` has Wordle's past answers, as in `assistant.answer_odds`.
    """
    with deferred_interrupt():
        from flask import Flask, request
        from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
        from werkzeug.http import parse_options_header

        from wordlesim.assistant._odds import read_past
        from wordlesim.web import _waffle, _wordle

    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = _MAX_UPLOAD_BYTES + 1
    app.register_blueprint(_waffle.page)
    app.register_blueprint(_wordle.page)
    app.config["WAFFLE_DAILY_URL"] = daily_url
    app.config["WORDLE_PAST"] = read_past(past)

    @app.before_request
    def refuse_too_much() -> None:
        """A chunked body has no length to check, and is only cut off past the limit."""
        if len(request.get_data()) > _MAX_UPLOAD_BYTES:
            raise RequestEntityTooLarge

    @app.errorhandler(WordleSimError)
    def bad_value(error: WordleSimError) -> tuple[dict[str, str], int]:
        return {"error": _sentence(str(error))}, 400

    @app.errorhandler(HTTPException)
    def bad_request(error: HTTPException) -> ResponseReturnValue:
        cause = "The file exceeds the limit of 16 MiB." if error.code == 413 else error.description
        headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
        return {"error": cause}, error.code or 400, headers

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        _, disposition = parse_options_header(response.headers.get("Content-Disposition"))
        if kind := _TYPES.get(disposition.get("filename", "").rpartition(".")[2]):
            response.mimetype = kind
        return response

    return app


def _sentence(cause: str) -> str:
    return f"{cause[:1].upper()}{cause[1:]}."
