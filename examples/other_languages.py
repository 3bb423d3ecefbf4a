"""Does the study's answer hold in other languages, and at other lengths?

It reads the dictionaries that it finds in /usr/share/dict, which Debian packages as wspanish,
wngerman, wfrench, wdutch, witalian, wportuguese, wswedish and wpolish.

    python examples/other_languages.py --plot languages.png
"""

import argparse
from pathlib import Path

import numpy as np

import wordlesim as ws

LANGUAGES = {
    "Spanish": "spanish",
    "German": "ngerman",
    "French": "french",
    "Dutch": "dutch",
    "Italian": "italian",
    "Portuguese": "portuguese",
    "Swedish": "swedish",
    "Polish": "polish",
}
LENGTHS = range(4, 9)
POOLS = "simple", "positional", "scrambled", "synthetic"

parser = argparse.ArgumentParser(description="The all-greens study, by language and length.")
parser.add_argument("--folder", type=Path, default="/usr/share/dict", help="of the dictionaries")
parser.add_argument("--games", type=int, default=200_000, help="at least, in each pool")
parser.add_argument("--plot", help="a file for the picture")
given = parser.parse_args()


def read(path: Path) -> list[str]:
    """Without names, abbreviations and words with punctuation. Accented letters stay distinct."""
    lines = path.read_text("latin-1" if path.name == "swedish" else "utf-8").splitlines()
    is_usual = str.istitle if path.name == "ngerman" else str.islower  # nouns have a capital
    words = (line for line in lines if len(line) in LENGTHS and line.isalpha())
    return [word for word in words if word.islower() or is_usual(word)]


def lists():
    for length in LENGTHS:
        yield "English", ws.WordPool.named("english", length=length)
    for language, name in LANGUAGES.items():
        if (given.folder / name).exists():
            words = read(given.folder / name)
            for length in LENGTHS:
                yield language, ws.WordPool([word for word in words if len(word) == length])


print(f"{'language':12}length   words", *(f"{name:>10}" for name in POOLS))
rates: dict[str, list[list[float]]] = {}
for language, pool in lists():
    results = ws.study(words=pool, attempts=-(-given.games // len(pool)), rng=1)
    row = [100 * results[name].all_greens_rate for name in POOLS]
    rates.setdefault(language, []).append(row)
    print(f"{language:12}{pool.word_length():6}{len(pool):8,}", *(f"{rate:9.2f}%" for rate in row))

if given.plot:
    from matplotlib.figure import Figure

    figure = Figure((11, 7), layout="constrained")
    panels = figure.subplots(3, 3, sharex=True, sharey=True).ravel()
    for panel, (language, rows) in zip(panels, rates.items(), strict=False):
        panel.semilogy(LENGTHS, np.array(rows), "o-", markersize=4)
        panel.set(title=language, xticks=LENGTHS)
        panel.yaxis.set_major_formatter("{x:g}%")
        panel.spines[["top", "right"]].set_visible(False)
    for panel in panels[len(rates) :]:
        panel.remove()
    figure.legend(panels[0].lines, ["real words", *POOLS[1:]], loc="outside upper center", ncols=4)
    figure.supxlabel("letters in a word")
    figure.supylabel("games with no yellow")
    figure.savefig(given.plot, dpi=100)
