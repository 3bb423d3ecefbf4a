import pytest

import wordlesim as ws
from benchmarks import baselines
from wordlesim import shares

TABLES, INFER = "shares: build the default tables", "shares: infer from 5,000"


def robot_text(count):
    robot = ws.Robot(ws.WordPool.named("guesses", weighted=True, rng=1))
    games = (robot.solve(ws.Puzzle("crane"))[1][:6] for _ in range(count))
    return "\n\n".join("\n".join(colors.emoji() for _, _, colors in turns) for turns in games)


def test_tables(measure):
    def work():
        shares._infer._tables.cache_clear()
        shares.infer([])

    measure(TABLES, "wordlesim", work)


def test_infer(measure):
    found = shares.parse(robot_text(5000))
    assert measure(INFER, "wordlesim", lambda: shares.infer(found), rounds=11)[0][0] == "crane"


@pytest.mark.parametrize("job", [TABLES, INFER])
def test_numpy_ranking(measure, job):
    game = ws.Game.wordle()

    def work():
        baselines.numpy_bits(game.guesses.array, game.answers.array)

    measure(job, "NumPy's first ranking", work, rounds=3)


@pytest.mark.parametrize(
    ("contender", "count"), [("wordlesim", 5000), ("on ten times the text", 50_000)]
)
def test_parse(measure, contender, count):
    text = robot_text(count)
    assert (
        len(measure("shares: parse", contender, lambda: shares.parse(text), count, "shares"))
        == count
    )
