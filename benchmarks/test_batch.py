import numpy as np

import wordlesim as ws
from benchmarks.report import baseline, jobs
from wordlesim.gym import WordleVectorEnv

STEPS, MASKS, ENVS = "batch steps", "hard-mode masks", "vector environment steps"
GAME, SIZE = ws.Game.wordle(), 4096
ANSWERS, *TURNS = np.random.default_rng(1).integers(len(GAME.answers), size=(7, SIZE))


@jobs(STEPS, ENVS)
def test_steps(measure, job):
    games = ws.Batch(GAME, SIZE) if job == STEPS else WordleVectorEnv(SIZE)

    def work():
        games.reset()
        for guesses in TURNS:
            games.step(guesses)

    measure(work, 6 * SIZE, "steps", rounds=21)


@baseline("NumPy", STEPS, ENVS)
def test_steps_numpy(measure):
    scores = ws.score_matrix(GAME.guesses, GAME.answers)

    def work():
        mask = np.ones((SIZE, len(GAME.answers)), bool)
        for guesses in TURNS:
            mask &= scores[guesses] == scores[guesses, ANSWERS][:, None]
            mask.sum(1, dtype=np.uint16)

    measure(work, 6 * SIZE, "steps")


def hard_batch():
    batch = ws.Batch(ws.Game.wordle(mode="hard"), SIZE, rng=1)
    return batch, batch.step(TURNS[0])


@jobs(MASKS)
def test_masks(measure):
    batch, _ = hard_batch()
    out = batch.legal_mask()
    measure(lambda: batch.legal_mask(out=out), SIZE, "masks")


@baseline("NumPy", MASKS)
def test_masks_numpy(measure):
    (batch, codes), columns = hard_batch(), GAME.guesses.array.T.copy()
    copies = (columns[None] == np.arange(26)[:, None, None]).sum(1, dtype=np.uint8)

    def work():
        masks = np.ones((SIZE, len(GAME.guesses)), bool)
        for mask, guess, seen in zip(masks, columns.T[TURNS[0]], ws.colors(codes, 5), strict=True):
            for place in np.flatnonzero(seen):
                mask &= copies[guess[place]] >= np.uint8(np.sum(guess[seen > 0] == guess[place]))
                if seen[place] == 2:
                    mask &= columns[place] == guess[place]
        return masks

    assert (measure(work, SIZE, "masks") == batch.legal_mask()).all()


def ranked_guesses(batch):
    guesses = np.zeros(len(batch), int)
    for row in np.flatnonzero(~batch.done):
        game = GAME
        for turn in range(batch.turns[row]):
            game = game.after(GAME.guesses[batch.guesses[row, turn]], batch.codes[row, turn])
        guesses[row] = GAME.guesses.index(game.rank(top=1, workers=1)[0].word)
    return guesses


def play_after_a_random_opener(measure, best):
    def choose(batch, rng):
        return (
            best(batch) if batch.turns.any() else rng.integers(len(GAME.guesses), size=len(batch))
        )

    player, answers = ws.Policy(GAME, choose), GAME.answers[::2]
    measure(lambda: ws.simulate(player, answers, rng=1, workers=1), len(answers), "games", 3)


@jobs("a policy of best guesses")
def test_best_guesses(measure):
    play_after_a_random_opener(measure, ws.Batch.best_guesses)


@baseline("Game.rank", "a policy of best guesses")
def test_best_guesses_by_rank(measure):
    play_after_a_random_opener(measure, ranked_guesses)
