from statistics import fmean

import wordlesim as ws
from benchmarks import peers
from benchmarks.report import baseline, jobs, yardstick
from wordlesim import assistant, boards, optimal
from wordlesim.optimal._values import STORE

GAME = ws.Game(ws.WordPool.named("answers", weighted=True), "guesses")
NYT = ws.Game("nyt-likely", "nyt-guesses")
OBJECTIVES = {
    "salet by weight": {"weighted": True},
    "salet with a price on losing": {"weighted": True, "loss_cost": 7},
    "salet for wins within three": {"objective": "wins", "max_guesses": 3},
    "salet for wins within four": {"objective": "wins", "max_guesses": 4},
}
DODDLE = """
import sys
from doddle.enums import SolverType
from doddle.factory import create_simul_engine
from doddle.views import NullRunReporter
from doddle.words import Word

engine = create_simul_engine(
    5, solver_type=SolverType.ENTROPY, lazy_eval=False, reporter=NullRunReporter()
)
for line in sys.stdin:
    print(engine.run([Word(word) for word in line.split()], [Word("salet")]).rounds, flush=True)
"""


@jobs("Quordle games")
def test_quordle(measure):
    game = ws.Game.wordle()
    measure(
        lambda: boards.simulate(game, 4, 1000, opener="salet", workers=1), 1000, "games", rounds=3
    )


@baseline("doddle", "Quordle games")
def test_quordle_doddle(measure):
    answers = ws.WordPool("answers", rng=1)
    with peers.running("doddle", DODDLE) as play:
        assert int(play("abbey crate found puppy")) >= 5  # which also lets it build its matrix
        measure(lambda: [play(" ".join(answers.pick_n(4))) for _ in range(20)], 20, "games", 1)


@jobs("advice after salet")
def test_advice(measure):
    game = ws.Game.wordle()
    positions = [game.after("salet", colors) for colors in game.split("salet")]
    measure(
        lambda: [assistant.advise(here) for here in positions],
        len(positions),
        "positions",
        rounds=3,
    )


def human_games(count):
    """The model's guesses on the NYT lists, by answer."""
    answers, human = ws.WordPool("nyt-likely", rng=1).pick_n(count), ws.Human(rng=1)
    return {word: [turn[0] for turn in human.solve(ws.Puzzle(word))[1]][:6] for word in answers}


@jobs("a review")
def test_review(measure, benchmark):
    games, reviews = iter(human_games(100).items()), []

    def work():
        STORE.clear()
        reviews.append(assistant.review(NYT, *next(games)))

    measure(work, rounds=100)
    benchmark.extra_info["exact_turns"] = fmean(t.exact for found in reviews for t in found.turns)


@jobs("500 hard-mode reviews from three openers outside the book, on two workers")
def test_review_games(measure, benchmark):
    game, games = ws.Game("nyt-likely", "nyt-guesses", mode="hard"), []
    humans = [ws.Human(mode="hard", opener=word, rng=1) for word in ("hello", "pinky", "gourd")]
    for number, answer in enumerate(ws.WordPool("answers", rng=1).pick_n(500)):
        _, turns = humans[number % 3].solve(ws.Puzzle(answer))
        games.append((answer, [turn[0] for turn in turns[:6]]))

    def work():
        STORE.clear()
        return list(assistant.review_games(game, games, workers=2))

    reviews = measure(work, rounds=1)
    benchmark.extra_info["exact_turns"] = fmean(t.exact for found in reviews for t in found.turns)


@jobs("advice on the first turn")
def test_first_turn(measure):
    assert measure(lambda: assistant.advise(NYT))[-1].exact


@jobs("advice on the second turn")
def test_second_turn(measure, benchmark):
    rows = ((played[0], ws.score(played[0], word)) for word, played in human_games(200).items())
    positions, exact = [NYT.after(*row) for row in rows if str(row[1]) != "GGGGG"], []
    rounds = len(positions)
    measure(lambda: exact.append(assistant.advise(positions.pop())[-1].exact), rounds=rounds)
    benchmark.extra_info["exact_turns"] = fmean(exact)


@jobs(*OBJECTIVES)
def test_objective(measure, job):
    game = GAME if OBJECTIVES[job].get("weighted") else ws.Game.wordle()
    measure(lambda: optimal.solve(game, opener="salet", workers=1, **OBJECTIVES[job]))


@yardstick("salet's least total", *OBJECTIVES)
def test_plain_total(measure):
    measure(lambda: optimal.solve(ws.Game.wordle(), opener="salet", workers=1))
