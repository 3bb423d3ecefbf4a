"""The Wordle page, and the routes under /_page/wordle/ that serve it alone."""

import threading
from typing import Any

from flask import Blueprint, Response, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from wordlesim._base.errors import WordleSimError
from wordlesim._solver.game import Game
from wordlesim.assistant import _daily
from wordlesim.assistant._past import Past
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


@page.post("/_page/wordle/past")
def past_answers() -> dict[str, int]:
    """How many of them the lists "odds" know."""
    return {"count": len(_past())}


def _past() -> Past:
    past: Past = current_app.config["WORDLE_PAST"]
    return past


def _game(past: frozenset[str]) -> tuple[Game, _daily.ScoredRows]:
    if len(request.get_data()) > _MOST_BYTES:
        raise WordleSimError(f"the request is over the limit of {_MOST_BYTES:,} bytes")
    start = _daily.daily_game(field("lists", str), field("mode", str), past)
    return start, _daily.read_rows(field("rows", list))


@page.post("/_page/wordle/position")
def position() -> dict[str, Any]:
    return _daily.position(*_game(_past()))


@page.post("/_page/wordle/advice")
def advice() -> dict[str, Any]:
    start, rows = _game(_past())
    with _searches:
        return {"guesses": _daily.best_guesses(start, rows)}


@page.post("/_page/wordle/review")
def review() -> dict[str, Any]:
    answer = field("answer", str).lower()
    start, rows = _game(_past().before(answer))
    with _searches:
        found = _daily.review(start, rows, answer)
    if field("lists", str) == "odds" and (remark := _past().remark(answer)):
        found["notes"].append(remark)
    return found
