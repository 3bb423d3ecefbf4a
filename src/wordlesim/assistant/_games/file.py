"""The games of a file. Its layout is decided once, from all of its rows."""

import re
from itertools import pairwise
from typing import NamedTuple

from wordlesim._base.errors import FormatError, WordleSimError, warn
from wordlesim._base.text import read_text
from wordlesim._words.files.cells import without_comment_lines
from wordlesim._words.pool import WordPool
from wordlesim.assistant._games.cells import CellReader
from wordlesim.assistant._games.columns import from_columns
from wordlesim.assistant._games.game import GameLine, NoGame, likeness
from wordlesim.assistant._games.lines import from_lines
from wordlesim.assistant._games.table import json_table, text_table

_FORMS = (
    "Games are read from lines of an answer and its guesses (abbey crane abbey) or of the guesses "
    "alone, from a table whose header names them (answer,guesses or guess 1,guess 2 or "
    'game,answer,guess), or from JSON records with "answer" and "guesses". Guesses must be in the '
    "order in which they were played"
)
_LAST_WORD_IS_NO_ANSWER = (
    "it names no answers, and most of its games do not close in on their last word, so they may "
    "be listed newest guess first or end in a name"
)
_JSON = re.compile(r'\s*(?:\[\s*[\[{"\]]|\{)')
_NUMBER_SIGN = re.compile(r'(?<=[\w|][ \t])#(?= ?[,;\t"|])')  # as in the header `Wordle #,Date`
_ROWS = 6  # of a game that has no limit, for telling layouts apart


class GamesFile(NamedTuple):
    unit: str  # what the numbers count: lines, or records of JSON
    games: dict[int, GameLine | WordleSimError]  # each game, or why it cannot be read
    has_answers: bool  # if not, the last guess of each game was taken as its answer


def unreadable(path: str, cause: str) -> FormatError:
    return FormatError(f"{path} cannot be read as games: {cause}. {_FORMS}")


def read_games(path: str, listed: WordPool, limit: int | None = _ROWS) -> GamesFile:
    text = re.sub(r'(?m)^("?)#(?=[\d,;\t"])', r"\1", read_text(path))  # a number, and no comment
    text = without_comment_lines(_NUMBER_SIGN.sub("number", text))
    is_json = bool(_JSON.match(text)) and not re.match(r"\s*\[.*\]\n\s*\[", text)
    table = json_table(text, path) if is_json else text_table(text, path)
    read = from_columns if table.names else from_lines
    try:
        readers, has_answers = read(table, CellReader(listed), limit or _ROWS)
    except WordleSimError as error:
        raise unreadable(path, str(error)) from None
    games: dict[int, GameLine | WordleSimError] = {}
    games.update((number, NoGame("it stands above the header")) for number in table.titles)
    for number in sorted(readers):
        try:
            games[number] = readers[number]()
        except WordleSimError as error:
            games[number] = error
    return GamesFile("record" if is_json else "line", games, has_answers)


def check_layout(path: str, file: GamesFile, limit: int | None) -> None:
    """Refuse a file if most of its games are unreadable, or unlike games that people play."""
    games = [game for game in file.games.values() if isinstance(game, GameLine)]
    errors = {n: error for n, error in file.games.items() if isinstance(error, WordleSimError)}
    faults = {n: error for n, error in errors.items() if not isinstance(error, NoGame)}
    if len(faults) > len(games) or not games:
        causes = (f"{file.unit} {n}: {error}" for n, error in (faults or errors).items())
        raise unreadable(path, next(causes, "it has no guesses"))
    if len(games) > 1 or not file.has_answers:
        single = sum(len(game.guesses) == 1 for game in games) if limit != 1 else 0
        unfinished = sum(
            game.answer not in game.guesses and 1 < len(game.guesses) < (limit or _ROWS)
            for game in games
        )
        if 2 * (single + unfinished) > len(games):
            fault = "be one guess long" if single > unfinished else "stop short of their answer"
            raise unreadable(path, f"most of its games would {fault}")
    if not file.has_answers:
        long = [game.guesses for game in games if len(game.guesses) > 2]
        if 2 * sum(map(_ends_far_from_guesses, long)) > len(long) > 1:
            raise unreadable(path, _LAST_WORD_IS_NO_ANSWER)
        full = sum(len(game.guesses) == limit and game.answer in game.guesses for game in games)
        doubt = f"; games that use every row ({full:,}) count as won" if full else ""
        warn(f"{path} lacks the answers, so each game's last word is taken as its answer{doubt}")


def _ends_far_from_guesses(guesses: list[str]) -> bool:
    """Whether two earlier guesses in a row are more alike than the last two, by a green or more.

    That is so in about 3% of the games of `Human`, and in 90% of them if they are read backward.
    """
    *earlier, last = (likeness(*pair) for pair in pairwise(guesses))
    return max(earlier) >= last + 2
