"""How results look in a notebook."""

from collections.abc import Iterable, Mapping, Sequence

_BAR_EMS = 12


def html_summary(
    title: str, fields: Mapping[str, object], histogram: Sequence[int], unit: str
) -> str:
    """Named figures, above a bar for each number of guesses. `histogram[0]` is of losses."""
    from html import escape

    def cells(tag: str, *values: object) -> str:
        return "".join(f"<{tag}>{escape(str(value))}</{tag}>" for value in values)

    counts = [*list(enumerate(histogram))[1:], *[("lost", histogram[0])] * bool(histogram[0])]
    total, most = sum(histogram), max(histogram)
    bars = (
        cells("td", guesses, f"{count:,}", f"{count / total:.2%}")
        + f'<td><div style="background:#538d4e;height:1em;width:{_BAR_EMS * count / most:.2f}em">'
        + "</div></td>"
        for guesses, count in counts
    )
    figures = (cells("th", name) + cells("td", value) for name, value in fields.items())
    # The classes keep MathJax from reading a word's dollar signs as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><strong>{escape(title)}</strong>'
        f"{_table(figures)}{_table([cells('th', 'guesses', unit, 'share', ''), *bars])}</div>"
    )


def _table(rows: Iterable[str]) -> str:
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
