"""full_study, and its picture."""

import json

import numpy as np
import pytest

import wordlesim as ws
from wordlesim import plots

WORDS = list(ws.WordPool("answers")[::20])


@pytest.fixture(scope="module")
def found():
    return ws.full_study(attempts=2, rng=1)


def test_the_command_prints_what_the_call_returns(found, cli):
    printed = json.loads(cli("study", "--attempts", 2, "--seed", 1, "--json").out)
    rows = found.pools | found.players
    assert list(printed) == list(rows)
    for name, row in rows.items():
        shown = printed[name]
        assert (shown["all_greens_rate"], *shown["all_greens_rate_interval"]) == row.estimate()
        assert shown["most_often_all_green"] == row.greenest
        assert shown["draws"] == len(row.draws)


def test_each_change_is_from_the_player_before(found):
    rates = [row.result.all_greens_rate for row in found.players.values()]
    first, *changes = (row.change for row in found.players.values())
    assert first is None
    assert [change for change, _, _ in changes] == pytest.approx(np.diff(rates))
    assert changes[0] == found.comparison.difference("vocabulary", "robot", "all_greens_rate")


def test_the_model_is_near_people_in_every_round(found):
    for rounds in found.real_rounds.values():
        assert len(rounds) == 6
        early = rounds[:3]  # few of these games reach the later rounds
        assert [one.model for one in early] == pytest.approx(
            [one.people for one in early], abs=0.05
        )
    assert found.real_games["chat"].model == pytest.approx(0.098, abs=0.02)


def test_other_words_give_only_pools_and_a_seed_fixes_them():
    one, other = (ws.full_study(WORDS, attempts=3, rng=1, workers=count) for count in (1, 2))
    assert one == other
    assert (one.players, one.comparison, one.real_games, one.real_rounds) == ({}, None, {}, {})
    assert len({draw.words for draw in one.pools["scrambled"].draws}) == 20


def test_the_greenest_answers_have_their_true_rates_however_few_games_chose_them():
    truth = ws.simulate(ws.Robot(WORDS), WORDS, 10_000, rng=2)
    rates = dict(zip(truth.words, truth.all_greens / truth.attempts, strict=True))
    greenest = ws.full_study(WORDS, attempts=10, rng=1).pools["simple"].greenest
    assert len(greenest) == 5
    assert greenest == pytest.approx({word: rates[word] for word in greenest}, abs=0.025)
    assert next(iter(greenest.values())) == pytest.approx(max(rates.values()), abs=0.025)


def test_a_study_is_drawn_as_its_parts_are(found):
    def bars(figure):
        return [[bar.get_width() for bar in axes.patches] for axes in figure.axes]

    rows = {name: row.draws for name, row in (found.pools | found.players).items()}
    drawn = bars(plots.study(found))
    assert drawn == bars(plots.study(rows, steps=found.comparison))
    assert drawn[0] == [100 * row.estimate()[0] for row in found.pools.values()]
    with pytest.raises(ws.WordleSimError, match="its own steps"):
        plots.study(found, steps=found.comparison)


def test_drawn_words_may_have_combining_marks_in_any_place():
    words = ["ज़मीन", "किताब", "पानीय", "कमरों", "नज़रे", "फ़सले"]
    found = ws.full_study(words, attempts=1, rng=0)
    assert [len(row.greenest) for row in found.pools.values()] == [5] * 4


def test_attempts_is_one_number():
    with pytest.raises(TypeError, match="attempts"):
        ws.full_study(["aback", "abase"], attempts=[1, 2])
