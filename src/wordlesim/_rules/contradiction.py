"""Telling rows that no string at all can fit from rows that merely fit no listed word."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from wordlesim._rules._rows import clues_of
from wordlesim._rules.scores import Row


def contradiction(rows: Sequence[Row]) -> list[int]:
    """The indices of rows that contradict each other, none of them spare; empty if all agree."""
    if _possible(rows):
        return []
    needed = list(range(len(rows)))
    for index in range(len(rows)):
        others = [other for other in needed if other != index]
        if not _possible([rows[other] for other in others]):
            needed = others
    return needed


def _possible(rows: Sequence[Row]) -> bool:
    greens: dict[int, str] = {}
    barred: defaultdict[str, set[int]] = defaultdict(set)
    least: Counter[str] = Counter()
    exact: list[tuple[str, int]] = []
    for guess, colors in rows:
        clues = clues_of(guess, colors.code)
        if clues is None:
            return False
        for place, (letter, (green, shown, capped)) in enumerate(zip(guess, clues, strict=True)):
            if not green:
                barred[letter].add(place)
            elif greens.setdefault(place, letter) != letter:
                return False
            least[letter] = max(least[letter], shown)
            if capped:
                exact.append((letter, shown))
    placed = Counter(greens.values())
    if any(max(least[letter], placed[letter]) > count for letter, count in exact):
        return False
    if any(place in barred[letter] for place, letter in greens.items()):
        return False
    # Each copy that is not green needs a place of its own. An unguessed symbol fits the rest.
    free = set(range(len(rows[0][0]) if rows else 0)) - greens.keys()
    return _can_match([free - barred[letter] for letter in (least - placed).elements()])


def _can_match(choices: list[set[int]]) -> bool:
    """Whether each item can have one of its choices to itself, by augmenting paths."""
    owners: dict[int, int] = {}

    def place(item: int, tried: set[int]) -> bool:
        for choice in choices[item]:
            if choice not in tried:
                tried.add(choice)
                if choice not in owners or place(owners[choice], tried):
                    owners[choice] = item
                    return True
        return False

    return all(place(item, set()) for item in range(len(choices)))
