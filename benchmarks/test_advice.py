import wordlesim as ws
from benchmarks import doddle_peer
from benchmarks.report import baseline, jobs, yardstick
from wordlesim import assistant, boards, optimal

GAME = ws.Game(ws.WordPool.named("answers", weighted=True), "guesses")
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
    with doddle_peer.running(DODDLE) as play:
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


@jobs(*OBJECTIVES)
def test_objective(measure, job):
    game = GAME if OBJECTIVES[job].get("weighted") else ws.Game.wordle()
    measure(lambda: optimal.solve(game, opener="salet", workers=1, **OBJECTIVES[job]))


@yardstick("salet's least total", *OBJECTIVES)
def test_plain_total(measure):
    measure(lambda: optimal.solve(ws.Game.wordle(), opener="salet", workers=1))
