"""Write the opening book: `python tools/build_book.py OPENERS_CSV [NAME...]`.

OPENERS_CSV has the columns word, normal and hard: how often people open with a word in each mode.
A NAME is one book, such as nyt-hard; by default all four are written, each on a thread. A book is
saved after every opener, so a second run goes on where the first stopped. Delete a book to start
it again, as is needed once its lists have changed.
"""

import argparse
import csv
import json
import math
from functools import partial
from pathlib import Path

from wordlesim import Game
from wordlesim._base.files import write_text
from wordlesim._base.tasks import Runner, StopFlag
from wordlesim._solver.state import state_of
from wordlesim.optimal import _book
from wordlesim.optimal._analysis import Analysis
from wordlesim.optimal._book import Book

BEST, COMMONEST = 10, 300
NAMES = [f"{lists}-{mode}" for lists in _book.LISTS for mode in _book.MODES]


def game_of(name: str) -> Game:
    lists, _, mode = name.partition("-")
    return Game(*_book.LISTS[lists], mode=mode)


def entry(analysis: Analysis, game: Game, opener: str) -> str:
    """An opener's line of the book."""
    parts = analysis.part_totals(state_of(game), opener, math.inf)
    pairs = (divmod(part.total, analysis.prices.loss) for part in parts)
    return " ".join(f"{guesses}/{lost}" if lost else str(guesses) for lost, guesses in pairs)


def open_book(path: Path, game: Game) -> Book:
    empty = Book(_book.digest(game.answers), _book.digest(game.guesses), [], {})
    book = Book.load(path) if path.exists() else empty
    if (book.answers, book.guesses) != (empty.answers, empty.guesses):
        raise SystemExit(f"{path} is for other lists; delete it to start again")
    return book


def build(commonest: list[str], folder: Path, name: str, stop: StopFlag) -> None:
    game, path = game_of(name), folder / f"{name}.json"
    book = open_book(path, game)
    analysis = Analysis(state_of(game), _book.MAX_GUESSES, use_book=False)
    analysis.stop = stop

    def add(openers: list[str]) -> None:
        for opener in openers:
            if opener in game.guesses and opener not in book.openers:
                book.openers[opener] = entry(analysis, game, opener)
                save(path, book)
                print(f"{name}: {opener}, {len(book.openers)} openers", flush=True)

    add(commonest)
    if not book.best:
        best = [game.guesses[row] for row, _ in analysis.rank(state_of(game), BEST, math.inf)]
        add(best)
        book.best = best
        save(path, book)


def save(path: Path, book: Book) -> None:
    document = {"format": _book.FORMAT, "version": _book.VERSION} | vars(book)
    write_text(path, json.dumps(document, indent=0) + "\n")


def commonest_openers(path: Path) -> list[str]:
    with path.open(encoding="utf-8") as file:
        uses = {row["word"]: int(row["normal"]) + int(row["hard"]) for row in csv.DictReader(file)}
    return sorted(uses, key=uses.__getitem__, reverse=True)[:COMMONEST]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openers", type=Path)
    parser.add_argument("names", nargs="*", default=NAMES)
    parser.add_argument("--folder", type=Path, default=_book.FOLDER)
    given = parser.parse_args()
    work = partial(build, commonest_openers(given.openers), given.folder)
    with Runner().results(work, given.names) as results:
        for name, _ in results:
            print(f"{name} is written")


if __name__ == "__main__":
    main()
