"""Players play the game that is given as the answers, and the openers that they are given."""

import numpy as np
import pytest

import wordlesim as ws

FIRST_ROW = ws.Game("answers").after("salet", "BBBBB")
TWO_ROWS = FIRST_ROW.after("round", "BGGGG")


def any_candidate(batch, rng):
    return batch.random_candidates()


class Scripted(ws.Robot):
    def solve(self, puzzle):
        return super().solve(puzzle)


class Stubborn(ws.Robot):
    def solve(self, puzzle):
        return True, [(puzzle.solution, *puzzle.guess(puzzle.solution))]


def played(player, game, attempts=3, **keywords):
    """Each game's guesses."""
    chunks = ws.record_games(player, game, attempts, by="game", rng=1, **keywords)
    rows = (row for chunk in chunks for row in chunk["guesses"].tolist())
    return [[player.words[guess] for guess in row if guess >= 0] for row in rows]


@pytest.mark.parametrize(
    "player", [ws.Robot("answers"), ws.Policy(ws.Game("answers"), any_candidate)]
)
def test_a_player_is_told_the_rows(player):
    """Of six candidates that differ in one letter, four can be tried."""
    result = ws.simulate(player, TWO_ROWS, 3000, max_guesses=6, rng=1)
    assert (result.rows_played, result.loss_rate) == (2, pytest.approx(1 / 3, abs=0.015))


def test_greedy_is_told_the_rows():
    result = ws.simulate(ws.Greedy(ws.Game("answers")), FIRST_ROW)
    assert result == ws.simulate(ws.Greedy(FIRST_ROW), FIRST_ROW)


def test_a_human_goes_on_as_if_it_had_played_the_rows():
    game = ws.Game("answers").after("salet", "BYBBB")
    result = ws.simulate(ws.Human(), game, 20, max_guesses=6, rng=1)
    whole = played(ws.Human(opener="salet"), game.candidates, 20, max_guesses=6)
    assert played(ws.Human(), game, 20, max_guesses=6) == [guesses[1:] for guesses in whole]
    assert result.total_guesses.sum() == sum(len(guesses) - 1 for guesses in whole)
    assert result.all_greens.any()  # the row's own yellow does not count


def test_compare_tells_everyone_the_rows_that_it_charges():
    players = {"greedy": ws.Greedy(TWO_ROWS), "robot": ws.Robot("answers")}
    found = ws.compare(players, TWO_ROWS.candidates, 3000, rng=1)
    assert found["robot"].loss_rate == pytest.approx(1 / 3, abs=0.015)
    with pytest.raises(ws.WordleSimError, match="some of the answers are not possible"):
        ws.compare(players, "answers")


def test_a_human_takes_the_games_mode():
    hard = ws.Game(ws.WordPool("answers")[::20], mode="hard")
    result = ws.simulate(ws.Human(), hard, 20, rng=1)
    same = ws.simulate(ws.Human(mode="hard"), hard.answers, 20, rng=1)
    assert (result, result.player) == (same, same.player)


@pytest.mark.sanitize
def test_a_sweep_from_mid_game_tries_the_legal_openers():
    game = ws.Game("answers", mode="hard").after("salet", "BBBBB").after("round", "BGGGG")
    assert set(ws.sweep(ws.Robot("answers"), game).names) == set(game.candidates)
    found = ws.sweep(ws.Human("answers"), game)
    assert set(found.names) == set(game.legal_guesses)


HARD = ws.Game("answers", mode="hard")


@pytest.mark.parametrize(
    ("make", "game", "cause"),
    [
        (lambda: ws.Human(mode="normal"), HARD, "the human plays normal mode"),
        (ws.Human, ws.Game("answers", mode="strict"), "the game is in strict mode"),
        (lambda: ws.Greedy(ws.Game("answers")), HARD, "own game is in normal mode"),
        (lambda: ws.Game("answers").strategy(), HARD, "breaks hard mode"),
        (lambda: ws.Robot("answers", opener=["crane", "moist"]), HARD, "breaks hard mode"),
        (lambda: ws.Robot("answers", opener="moist"), HARD.after("crane", "GBBBB"), "hard mode"),
        (lambda: Scripted("answers"), HARD, "cannot be told that the game is in hard"),
        (lambda: Scripted("answers"), TWO_ROWS, "starts after salet:BBBBB round:BGGGG"),
        (FIRST_ROW.strategy, TWO_ROWS, "does not start there"),
        (lambda: ws.Greedy(ws.Game("answers").after("crane", "BBBGB")), TWO_ROWS, "after crane"),
        (lambda: ws.Robot(["crane"]), TWO_ROWS, "none of the robot's words"),
        (lambda: ws.Robot("answers"), TWO_ROWS.after("bound", "GGGGG"), "already won"),
    ],
)
def test_a_game_that_the_player_cannot_play_is_refused(make, game, cause):
    with pytest.raises(ws.WordleSimError, match=cause):
        ws.simulate(make(), game, max_guesses=6)


def test_a_player_that_knows_the_rows_already_is_taken(tmp_path):
    assert ws.simulate(Scripted(TWO_ROWS.candidates), TWO_ROWS).rows_played == 2
    TWO_ROWS.strategy().save(tmp_path / "tree.txt")
    from_file = ws.simulate(ws.Tree.load(tmp_path / "tree.txt"), TWO_ROWS, max_guesses=4)
    assert from_file == ws.simulate(TWO_ROWS.strategy(), TWO_ROWS, max_guesses=4)


def test_a_solve_that_ignores_its_opener_is_an_error():
    words = list(TWO_ROWS.candidates)
    for call in (
        lambda: Stubborn(words).with_opener("crane"),
        lambda: ws.sweep(Stubborn(words), words),
        lambda: ws.simulate(Stubborn(words, opener="crane"), words),
    ):
        with pytest.raises(ws.WordleSimError, match="in place of the opener"):
            call()
    assert {guesses[0] for guesses in played(Scripted(words).with_opener("crane"), words)} == {
        "crane"
    }


@pytest.mark.parametrize(
    "opener",
    [{"crane": 0.5, "slate": 0.5}, {"crane", "slate"}, ws.WordPool(["crane", "slate"], [1, 1])],
)
@pytest.mark.parametrize(
    "make",
    [
        ws.Human,
        lambda opener: ws.Robot("answers", opener=opener),
        lambda opener: ws.Greedy(FIRST_ROW).with_opener(opener),
        FIRST_ROW.strategy,
    ],
)
def test_openers_with_weights_or_no_order_are_an_error(make, opener):
    with pytest.raises(ws.WordleSimError, match="to play in order"):
        make(opener=opener)


def test_a_human_keeps_its_pools_seed():
    one, other = (ws.Human(ws.WordPool("answers", rng=7)) for _ in range(2))
    results = [ws.simulate(player, "answers") for player in (one, other)]
    assert np.array_equal(results[0].total_guesses, results[1].total_guesses)
