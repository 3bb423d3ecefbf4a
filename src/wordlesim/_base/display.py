"""How results look in a notebook."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from wordlesim._base.interrupts import deferred_interrupt

_BAR_EMS = 12


def histogram_rows(histogram: Sequence[int]) -> Iterator[tuple[list[str], int]]:
    """The cells of each number of guesses and then of any losses, which `histogram[0]` counts."""
    counts = list[tuple[object, int]](enumerate(histogram[1:], 1))
    if histogram[0]:
        counts.append(("lost", histogram[0]))
    total = sum(histogram)
    return (([str(name), f"{n:,}", f"{n / total:.2%}"], n) for name, n in counts)


def html_summary(
    title: str, fields: Mapping[str, object], histogram: Sequence[int], unit: str
) -> str:
    """Named figures, above a bar for each number of guesses."""
    most = max(histogram)
    bars = (
        _cells("td", *cells)
        + f'<td><div style="background:#538d4e;height:1em;width:{_BAR_EMS * count / most:.2f}em">'
        + "</div></td>"
        for cells, count in histogram_rows(histogram)
    )
    figures = (_cells("th", name) + _cells("td", value) for name, value in fields.items())
    heading = _cells("th", "guesses", unit, "share", "")
    return _titled(title, _table(figures) + _table([heading, *bars]))


def html_table(title: str, heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return _titled(title, _table([_cells("th", *heading), *(_cells("td", *row) for row in rows)]))


def _titled(title: str, body: str) -> str:
    # The classes keep MathJax from reading a word's dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{_cells("strong", title)}{body}</div>'


def _cells(tag: str, *values: object) -> str:
    with deferred_interrupt():
        from html import escape

    return "".join(f"<{tag}>{escape(str(value))}</{tag}>" for value in values)


def _table(rows: Iterable[str]) -> str:
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
