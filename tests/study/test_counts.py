"""The bundled counts of real games are those of their sources."""

import json

import numpy as np

from tools import count_real_games, people_data
from wordlesim._study.real_games import counts


def test_the_groups_and_the_days_are_counted_again(reference):
    bundled = counts()
    assert bundled["groups"] == count_real_games.count_groups(reference)
    assert bundled["sample"]["answers"] == sorted(people_data.read_days(reference, "hard").answers)


def test_the_chat_has_its_known_rate():
    games, all_greens = np.sum(list(counts()["groups"]["chat"]["answers"].values()), axis=0)
    assert (games, round(all_greens / games, 3)) == (3041, 0.098)


def test_the_first_round_follows_from_the_openers_of_all_days(reference):
    """An opener does not depend on the day's answer, so its total over the days is enough."""
    table = np.loadtxt(reference / "people/sample-guesses.csv", str, delimiter=",", skiprows=1)
    totals = dict(zip(table[:, 0], table[:, 1].astype(float), strict=True))
    days = people_data.read_days(reference, "normal")
    openers = np.array([totals.get(word, 0) for word in people_data.WORDS])
    wrong = np.tile(openers, (len(days.answers), 1, 1))
    (share,) = count_real_games.count_no_yellow(days._replace(wrong=wrong))
    assert abs(share - counts()["sample"]["no_yellow"]["normal"][0]) < 0.005


def test_a_days_winning_guesses_are_left_out(tmp_path):
    rounds = [{"found": 3, "crane": 1, "react": 1}] + [{"crane": 2, "react": 3}] * 5
    (tmp_path / "hard").mkdir()
    (tmp_path / "hard/guesses-by-round-hard-2023-01-01-react.json").write_text(json.dumps(rounds))
    days = people_data.Days("hard", ["2023-01-01"], ["react"], np.array([5]), np.zeros((1, 7)))
    shares = count_real_games.count_no_yellow(people_data.with_guesses(days, tmp_path))
    assert shares == [0.75, 0, 0, 0, 0, 0]
