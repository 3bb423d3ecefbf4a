"""The model of people beside real games."""

from functools import partial

import numpy as np
import pytest

import wordlesim as ws
from wordlesim._study.real_games import counts, no_yellow_shares, per_game, real_games


def test_the_players_meet_each_answer_as_often_as_people_did():
    """A tree's game is always the same, so its rate on the chat's games can be counted."""
    tree = ws.Game("nyt-likely").strategy()
    answers = counts()["groups"]["chat"]["answers"]
    result = ws.simulate(tree, list(answers), max_guesses=6)
    expected = result.all_greens @ [games for games, _ in answers.values()] / 3041
    chat = real_games(tree, 2, partial(ws.simulate, rng=1))["chat"]
    assert (chat.games, chat.answers) == (3041, 1042)
    assert chat.robot == pytest.approx(expected)
    assert chat.robot_lead[0] == pytest.approx(expected - chat.people[0])


def test_the_interval_holds_when_games_on_one_answer_are_alike():
    rng = np.random.default_rng(1)
    covered = 0
    for _ in range(1000):
        games = rng.integers(1, 10, 200)
        _, low, high = per_game(games * (rng.random(200) < 0.3), games)
        covered += low < 0.3 < high
    assert 925 < covered < 975


def test_only_wrong_guesses_count_in_a_round():
    robot = ws.Robot(["bound", "found", "crane", "react"], opener=["found", "crane"])
    answers = ["found", "bound", "react"]
    games = ws.record_games(robot, answers, by="game", max_guesses=6)
    # The one yellow row is crane against react.
    shares = no_yellow_shares(games)
    assert shares[:2].tolist() == [1.0, 0.5]
    assert np.isnan(shares[2:]).all()
