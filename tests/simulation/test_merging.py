"""Merging runs on different answers."""

import json
from functools import partial
from itertools import permutations

import numpy as np
import pytest

import wordlesim as ws

WORDS = ws.WordPool("answers")[::40]
ROBOT = ws.Robot(WORDS)
A, B, C, D = WORDS[:4]
merge = ws.SimulationResult.merge


def runs(*lists):
    """A dict becomes a slice of a longer list, so that all its weights may be zero."""
    pools = [ws.WordPool(x | {WORDS[-1]: 1})[:-1] if isinstance(x, dict) else x for x in lists]
    return [ws.simulate(ROBOT, pool, 4, rng=seed) for seed, pool in enumerate(pools)]


def by_word(result, name):
    return dict(zip(result.words, result.columns()[name].tolist(), strict=True))


@pytest.mark.parametrize("limit", [None, 3, 1000])
def test_the_union_has_each_answers_games_in_any_order(tmp_path, limit):
    unknown = [] if limit is None else ["zzzzq"]
    jobs = [(WORDS[:30], 5), ([*WORDS[40:20:-1], *unknown], 2), ([D, *unknown, WORDS[50]], None)]
    parts = [
        ws.simulate(ROBOT, words, attempts or range(1, len(words) + 1), max_guesses=limit, rng=seed)
        for seed, (words, attempts) in enumerate(jobs)
    ]
    for order in permutations(parts):
        merged = merge(order)
        assert merged.words == tuple(dict.fromkeys(word for part in order for word in part.words))
        for name in "attempts", "all_greens", "total_guesses", "squared_guesses", "losses":
            tables = [by_word(part, name) for part in parts]
            sums = {word: sum(table.get(word, 0) for table in tables) for word in merged.words}
            assert by_word(merged, name) == sums
        assert np.array(merged.words)[merged.unknown].tolist() == unknown
        assert merged.mean_guesses == pytest.approx(merged.columns()["mean_guesses"].mean())
        merged.save(tmp_path / "all.json")
        assert ws.SimulationResult.load(tmp_path / "all.json") == merged


def test_an_exact_players_parts_give_the_whole_run_even_with_one_seed():
    pool = ws.WordPool(WORDS, np.arange(len(WORDS)) // 20)
    tree = ws.Game(WORDS).strategy()
    statistics = {"turns": lambda games: games["turns"], "quick": lambda games: games["turns"] < 3}
    play = partial(ws.simulate, tree, attempts=2, rng=1, statistics=statistics)
    assert merge(play(pool[i : i + 10]) for i in range(0, len(pool), 10)) == play(pool)


@pytest.mark.parametrize("other", [WORDS[30:], WORDS[20:40], WORDS[29::-1]])
def test_one_seed_is_refused_on_any_answers(other):
    first, second = runs(WORDS[:30], WORDS[:5])
    with pytest.raises(ws.WordleSimError, match=r"result 2 .* seed .* not independent"):
        merge([merge([second, first]), ws.simulate(ROBOT, other, 4, rng=0)])


@pytest.mark.parametrize(
    ("lists", "expected"),
    [
        ([{A: 1, B: 2}, {C: 30, D: 0}], {A: 1, B: 2, C: 30, D: 0}),
        ([{A: 1, B: 3}, {B: 0.3, A: 0.1}], {A: 1, B: 3}),
        ([{A: 1, B: 2}, {C: 30, D: 40}, {B: 0.2, C: 0.3}], {A: 1, B: 2, C: 3, D: 4}),
        ([{A: 0}, {B: 0}, {C: 2, D: 1}], {A: 0, B: 0, C: 2, D: 1}),
        ([{A: 0}, {B: 1, C: 2}, {B: 5, C: 10}], {A: 0, B: 1, C: 2}),
        ([{A: 1, B: 2, C: 2}, [B, C]], {A: 1, B: 2, C: 2}),
    ],
)
def test_weights_are_reconciled_in_any_order(lists, expected):
    for order in permutations(runs(*lists)):
        weights = by_word(merge(order), "weight")
        scale = max(expected.values()) / max(weights.values())
        assert {word: scale * weights[word] for word in weights} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("lists", "cause"),
    [
        ([{A: 1, B: 2}, {A: 1, B: 3}], "out of proportion"),
        ([{A: 1, B: 2}, {B: 0, C: 3}], "out of proportion"),
        ([{A: 1, B: 2}, {B: 0}], "out of proportion"),
        ([{A: 1, B: 2}, {A: 10, B: 20}, {C: 5}], "several scales"),
        ([{A: 1, B: 2}, [A, B]], "no weights"),
        ([{A: 1, B: 1}, [C, D]], "no weights"),
        ([{A: 0}, [C, D]], "no weights"),
    ],
)
def test_weights_that_cannot_be_reconciled_are_refused_in_any_order(lists, cause):
    for order in permutations(runs(*lists)):
        with pytest.raises(ws.WordleSimError, match=cause):
            merge(order)


def test_parts_of_weight_zero_count_equally_alone_and_for_nothing_in_the_whole(tmp_path):
    *zeros, heavy = runs({A: 0}, {B: 0}, {C: 2})
    merge(zeros).save(tmp_path / "zeros.json")
    loaded = ws.SimulationResult.load(tmp_path / "zeros.json")
    assert loaded.weights is None
    assert merge([loaded, heavy]).mean_guesses == heavy.mean_guesses


def test_answers_that_were_chosen_for_their_bad_luck_can_be_played_again():
    robot = ws.Robot("answers")
    first = ws.simulate(robot, "answers", 2, rng=1)
    hard = np.array(first.words)[np.argsort(-first.total_guesses)[:200]].tolist()
    again = ws.simulate(robot, hard, 200, rng=2)
    for order in permutations([first, again, ws.simulate(robot, "answers", 2, rng=3)]):
        assert merge(order).games == 2 * first.games + again.games


def test_another_player_of_the_same_name_shows_on_the_shared_answers():
    game = ws.Game("answers")

    def play(opener, answers, seed):
        def choose(batch, rng):
            wasted = batch.turns == 0 if opener else False
            return np.where(wasted, list(game.guesses).index("fuzzy"), batch.random_candidates())

        return ws.simulate(ws.Policy(game, choose), answers, 3, rng=seed)

    first = play(False, game.answers[:1500], 1)
    assert len(merge([first, play(False, game.answers[800:], 2)]).words) == len(game.answers)
    with pytest.raises(ws.WordleSimError, match="far more than chance"):
        merge([first, play(True, game.answers[800:], 2)])


@pytest.fixture
def jobs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    parts = runs(WORDS[:40], WORDS[30:])
    parts[0].save("a.json")
    parts[1].save("b.json")
    return parts


def test_the_command_prints_and_saves_the_union(cli, jobs, tmp_path):
    shown = cli("merge", "a.json", "b.json", "--json", "--out", "all.json", "--plot", "all.svg")
    assert json.loads(shown.out)["mean_guesses"] == merge(jobs).mean_guesses
    assert ws.SimulationResult.load("all.json") == merge(jobs)
    assert "<svg" in (tmp_path / "all.svg").read_text("utf-8")
    text = cli("merge", "a.json", "b.json").out
    assert "as few as 4 games each" in text
    assert "the histogram counts games" in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a.json b.json --out ./b.json", "would overwrite"),
        ("a.json b.json a.json", "a.json cannot be merged: it has the seed"),
        ("a.json c.json", "c.json: No such file"),
        ("a.json c.csv", "c.csv: a CSV"),
    ],
)
def test_the_command_names_the_file_that_it_refuses(cli, jobs, arguments, cause):
    outcome = cli("merge", *arguments.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
    assert ws.SimulationResult.load("b.json") == jobs[1]


def test_an_exact_players_hardest_answers_are_not_put_down_to_luck(cli):
    assert "luck" not in cli("simulate", "--player", "entropy", "--answers", "answers").out


def test_an_answer_typed_without_its_accent_is_the_same_answer():
    words = ws.WordPool(["limão", "limpo", "limbo"], fold="accents")
    player = ws.Greedy(ws.Game(words))
    whole = ws.simulate(player, words)
    merged = ws.SimulationResult.merge([whole, ws.simulate(player, ["limao"])])
    assert (merged.words, merged.mean_guesses) == (tuple(words), whole.mean_guesses)
