"""The Wordle page, and the routes under /_page/wordle/ that serve it alone."""

import threading
from typing import Any

from flask import Blueprint, Response, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from wordlesim._base.errors import WordleSimError
from wordlesim._solver.game import Game
from wordlesim.assistant import _daily
from wordlesim.web._requests import field

_MOST_BYTES = 2000
_searches = threading.Semaphore(4)  # each has a cache of its own, so more than these must wait

page = Blueprint("wordle", __name__)


@page.get("/wordle")
def index() -> Response:
    return current_app.send_static_file("wordle.html")


@page.get("/wordle/")
def without_slash() -> ResponseReturnValue:
    """The page's own links are relative."""
    return redirect(url_for(".index"))


@page.get("/_page/wordle/past")
def past_answers() -> dict[str, int]:
    """How many of them the lists "odds" know."""
    return {"count": len(current_app.config["WORDLE_PAST"])}


def _game(is_review: bool = False) -> tuple[Game, _daily.ScoredRows]:
    if len(request.get_data()) > _MOST_BYTES:
        raise WordleSimError(f"the request is over the limit of {_MOST_BYTES:,} bytes")
    past = current_app.config["WORDLE_PAST"]
    if is_review:
        past = past.before(field("answer", str).lower())
    start = _daily.daily_game(field("lists", str), field("mode", str), past)
    return start, _daily.read_rows(field("rows", list))


@page.post("/_page/wordle/position")
def position() -> dict[str, Any]:
    return _daily.position(*_game())


@page.post("/_page/wordle/advice")
def advice() -> dict[str, Any]:
    start, rows = _game()
    with _searches:
        return {"guesses": _daily.best_guesses(start, rows)}


@page.post("/_page/wordle/review")
def review() -> dict[str, Any]:
    start, rows = _game(is_review=True)
    with _searches:
        return _daily.review(start, rows, field("answer", str))
