"""Is the best opener for a perfect player also the best for people?

The opening book has the exact value of 300 or so openers under perfect play. This sweeps the model
of people over the same ones, on the same answers:

    python examples/best_opener.py --plot best_opener.png --games games.parquet
"""

import argparse
from statistics import correlation

import wordlesim as ws

GAME = ws.Game("nyt-likely", "nyt-guesses")


def draw(perfect: dict[str, float], people: dict[str, float], path: str) -> None:
    from matplotlib.figure import Figure

    figure = Figure((7, 4.5), layout="constrained")
    axes = figure.subplots()
    axes.scatter([perfect[word] for word in people], list(people.values()), 10, "#538d4e")
    offsets = {min(perfect, key=perfect.get): (0, 24), min(people, key=people.get): (45, -3)}
    for word, offset in (offsets | {"adieu": (-45, 0)} if "adieu" in people else offsets).items():
        place, line = (perfect[word], people[word]), {"arrowstyle": "-"}
        axes.annotate(word, place, offset, textcoords="offset points", ha="center", arrowprops=line)
    axes.set(
        xlabel="mean guesses with perfect play", ylabel="the model's mean, a loss counted as 7"
    )
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


def save_games(player: ws.Human, attempts: int, path: str) -> None:
    """A chunk at a time, so that any number of games fits in memory."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    tables = map(pa.table, ws.record_games(player, GAME.answers, attempts, max_guesses=6, rng=1))
    first = next(tables)
    with pq.ParquetWriter(path, first.schema) as writer:
        writer.write_table(first)
        for table in tables:
            writer.write_table(table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--openers", type=int, default=300, help="how many of the book's to try")
    parser.add_argument("--attempts", type=int, default=50, help="games on each answer")
    parser.add_argument("--plot", help="a picture to write")
    parser.add_argument("--games", help="a Parquet file for the games of the model's best")
    given = parser.parse_args()

    words = [advice.word for advice in ws.assistant.advise(GAME, top=given.openers, time_limit=0)]
    values = (ws.assistant.value(GAME, word, time_limit=0) for word in words)
    perfect = {found.word: found.expected_guesses for found in values if found.exact}
    swept = ws.sweep(ws.Human(), GAME.answers, list(perfect), given.attempts, rng=1)
    columns = swept.columns()
    people = dict(zip(swept.names, columns["mean_cost"].tolist(), strict=True))

    best = min(perfect, key=perfect.get)
    gap, low, high = swept.difference(best, swept.names[0])
    print(f"Perfect play: {best}, which is number {swept.names.index(best) + 1} for the model.")
    print("The model, as far as the games can tell:", *columns["name"][columns["tied_with_best"]])
    print(f"{best} costs it {gap:.3f} more than {swept.names[0]} ({low:.3f} to {high:.3f}).")
    if "adieu" in people:
        place = swept.names.index("adieu") + 1
        extra = people["adieu"] - people[swept.names[0]]
        print(f"adieu is number {place} of {len(people)}, and costs it {extra:.2f} more.")
    print(f"Correlation: {correlation([perfect[word] for word in people], [*people.values()]):.2f}")
    if given.plot:
        draw(perfect, people, given.plot)
    if given.games:
        save_games(ws.Human(opener=swept.names[0]), given.attempts, given.games)


if __name__ == "__main__":
    main()
