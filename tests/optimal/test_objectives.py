import json
import math
import random
from functools import cache

import pytest

import wordlesim as ws
from tests import plain
from wordlesim import optimal
from wordlesim._base import checkpoint


@plain.remembered
def naive(weights, guesses, mode, limit, step, loss, openers=()):
    @cache
    def best(candidates, legal, turn):
        mass = sum(map(weights.get, candidates))
        if turn == limit:
            return loss * mass
        if len(candidates) == 1 and turn >= len(openers):
            return step * mass
        if turn + 1 == limit and turn >= len(openers):  # the last guess is the heaviest candidate
            return step * mass + loss * (mass - max(map(weights.get, candidates)))
        return step * mass + min(
            sum(
                best(
                    tuple(part),
                    tuple(w for w in legal if plain.allows(mode, guess, seen, w)),
                    turn + 1,
                )
                for seen, part in plain.split(guess, candidates).items()
                if part != [guess]
            )
            for guess in openers[turn : turn + 1] or legal
        )

    return best(tuple(weights), tuple(guesses), 0)


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("seed", range(24))
def test_each_objective_agrees_with_a_naive_search(tier, mode, seed):
    rng = random.Random(seed)
    words = plain.random_words(rng, 26, rng.choice([2, 3, 6]), "abcdefg")
    weights = {word: rng.choice([1, 2, 50, 100_003]) for word in words[:18]}
    game, limit, weighted = (
        ws.Game(weights, words, mode=mode),
        rng.choice([1, 2, 3, 4]),
        seed % 2 == 0,
    )
    openers = rng.sample(words, min(limit, rng.choice([0, 0, 1, 2 if mode == "normal" else 1])))
    counted = weights if weighted else dict.fromkeys(weights, 1)
    for goal, step, loss in (
        ({}, 1, math.inf),
        ({"objective": "wins"}, 0, 1),
        ({"loss_cost": limit + 1.5}, 1, 1.5),
    ):
        mean = naive(counted, words, mode, limit, step, loss, openers) / sum(counted.values())
        options = {"weighted": weighted, "max_guesses": limit, "opener": openers, **goal}
        if mean == math.inf:
            with pytest.raises(optimal.Unsolvable):
                optimal.solve(game, **options)
            continue
        solution = optimal.solve(game, **options)
        solution.tree.verify(game)
        costs = [
            counted[p[-1]] * (step * limit + loss if len(p) > limit else step * len(p))
            for p in solution.tree
        ]
        assert sum(costs) / sum(counted.values()) == pytest.approx(mean)
        assert (solution.value, solution.proven) == (
            pytest.approx(mean if step else 1 - mean),
            True,
        )


def test_the_published_values_come_out():
    game, nyt = ws.Game.wordle(), ws.Game("nyt-answers", "nyt-guesses")
    wins = optimal.openers(game, ["salet", "slate", "trace"], objective="wins", max_guesses=3)
    assert list(wins.items()) == [("trace", 1388), ("slate", 1387), ("salet", 1369)]
    assert optimal.solve(game, opener="raced", objective="wins", max_guesses=4).wins == 2298
    assert optimal.solve(game, opener="salet", loss_cost=9).total == 7920
    assert optimal.solve(nyt, opener=["parse", "clint"]).total == 8302
    assert optimal.solve(game, opener=["crane", "spilt"]).total == 8336
    assert {path[:2] for path in game.strategy(opener=["crane", "spilt"])} == {
        ("crane",),
        ("crane", "spilt"),
    }


def test_weights_beat_the_greedy_tree_on_any_executor(cluster):
    game = ws.Game(ws.WordPool.named("answers", weighted=True), "guesses")
    solution = optimal.solve(game, opener="salet", weighted=True)
    assert solution.value < 3.252
    assert solution.value == pytest.approx(ws.simulate(solution.tree, game.answers).mean_guesses)
    assert solution == optimal.solve(
        game, opener="salet", weighted=True, executor=cluster.get_executor(pure=False)
    )


def test_a_second_opener_must_be_legal():
    with pytest.raises(ws.WordleSimError, match="'spilt' breaks hard mode after crane:"):
        optimal.solve(ws.Game.wordle(mode="hard"), opener=["crane", "spilt"])


def test_a_fixed_opener_keeps_its_finished_parts(tmp_path, monkeypatch):
    def interrupt(done, total):
        if done > 200:
            raise KeyboardInterrupt

    monkeypatch.setattr(checkpoint, "_WORK_PER_SAVE", 0)
    options, reports = {"opener": "salet", "checkpoint": tmp_path / "kept.json"}, []
    with pytest.raises(KeyboardInterrupt):
        optimal.solve(ws.Game.wordle(), progress=interrupt, time_limit=100, **options)
    assert len(json.loads(options["checkpoint"].read_text())["paths"]) == 2315
    solution = optimal.solve(
        ws.Game.wordle(), progress=lambda *pair: reports.append(pair), **options
    )
    assert (solution.total, solution.proven, reports[0][0] > 200) == (7920, True, True)


def test_a_checkpoint_has_one_user_and_one_objective(tmp_path):
    game, path = ws.Game(["ab", "ba"]), tmp_path / "kept.json"
    with (
        checkpoint.checkpoint_file(path, "", 1, {}),
        pytest.raises(ws.WordleSimError, match="another run is using"),
    ):
        optimal.solve(game, checkpoint=path)
    assert optimal.solve(game, checkpoint=path, loss_cost=7) == optimal.solve(
        game, checkpoint=path, loss_cost=7
    )
    with pytest.raises(ws.WordleSimError, match="another problem"):
        optimal.solve(game, checkpoint=path)


def test_the_result_comes_before_a_failed_write(cli):
    status, out, err = cli("optimal", "salet:BYBBG", "--objective", "wins", "--out", "/dev/full")
    assert (status, "wins        20" in out, "/dev/full" in err or "space" in err) == (
        2,
        True,
        True,
    )
