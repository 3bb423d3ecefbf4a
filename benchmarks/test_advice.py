import wordlesim as ws
from benchmarks.report import jobs
from wordlesim import assistant, boards, optimal

GAME = ws.Game(ws.WordPool.named("answers", weighted=True), "guesses")
OBJECTIVES = {
    "salet by weight": {"weighted": True},
    "salet with a price on losing": {"weighted": True, "loss_cost": 7},
    "salet for wins within three": {"weighted": True, "objective": "wins", "max_guesses": 3},
}


@jobs("Quordle games")
def test_quordle(measure):
    game = ws.Game.wordle()
    measure(
        lambda: boards.simulate(game, 4, 1000, opener="salet", workers=1), 1000, "games", rounds=3
    )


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
    measure(lambda: optimal.solve(GAME, opener="salet", workers=1, **OBJECTIVES[job]))
