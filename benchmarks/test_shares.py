import wordlesim as ws
from benchmarks import baselines
from benchmarks.report import jobs, yardstick
from wordlesim import shares

TABLES, INFER = "shares: build the default tables", "shares: infer from 5,000"
DAY = "shares: three grids, with nothing kept"
COUNTS = {"shares: parse 5,000": 5000, "shares: parse 50,000": 50_000}


def robot_text(count):
    robot = ws.Robot(ws.WordPool.named("guesses", weighted=True, rng=1))
    games = (robot.solve(ws.Puzzle("crane"))[1][:6] for _ in range(count))
    return "\n\n".join("\n".join(colors.emoji() for _, _, colors in turns) for turns in games)


@jobs(TABLES)
def test_tables(measure):
    def work():
        shares._infer._place_for_model.cache_clear()
        shares.infer([])

    measure(work)


@jobs(INFER)
def test_infer(measure):
    found = shares.parse(robot_text(5000))
    assert measure(lambda: shares.infer(found), rounds=11)[0][0] == "crane"


@jobs(DAY)
def test_a_day(measure):
    found = shares.parse(robot_text(3))

    def work():
        shares._infer._place_for_model.cache_clear()
        return shares.infer(found)

    assert "crane" in dict(measure(work, rounds=3)[:500])


@yardstick("NumPy's first ranking", TABLES, INFER, DAY)
def test_numpy(measure):
    game = ws.Game.wordle()

    def work():
        baselines.numpy_bits(game.guesses.array, game.answers.array)

    measure(work, rounds=3)


@jobs(*COUNTS)
def test_parse(measure, job):
    count = COUNTS[job]
    text = robot_text(count)
    assert len(measure(lambda: shares.parse(text), count, "shares")) == count
