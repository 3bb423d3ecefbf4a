import copy
import json
import pickle
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordlesim as ws
from examples import score_model, trl_wordle
from tests import plain
from wordlesim import nerdle, text
from wordlesim.optimal._analysis import Analysis

TRAP = ws.Game(["batch", "hatch", "watch", "match"], ["wombs", "fuzzy"])


def started(answer="abbey", **options):
    env = text.TextGame(**options)
    env.reset(answer=answer)
    return env


@pytest.mark.parametrize(
    ("reply", "guess"),
    [
        ("<guess>apple</guess>", "apple"),
        ("<GUESS> [Apple] </GUESS>", "apple"),
        ("[<guess>apple</guess>]", "apple"),
        ("not [crane] but [apple], as [see above] and [1] show: [G Y X X X]", "apple"),
        ("[crane] or rather [A P P L E]\nDone", "apple"),
        ("**APPLE.**\n", "apple"),
        ("Let me see.\napple", "apple"),
        ("<think>[crane]</think>apple", "apple"),
        ("[apple]<think>[crane]</think>", "apple"),
        ("[apple] <think>or is it [crane]", "apple"),
        ("maybe [crane]</think>apple", "apple"),
        ("[crane] [apples]", "apples"),
        ("zzzzz", "zzzzz"),
        ("<think>[crane]</think>", None),
        ("Let me think about this", None),
        ("[apple] in this form: <guess>...</guess>", "apple"),
        ("[apple] got [GYXXX]\n- [x] see [docs](here)", "apple"),
        ("```text\napple\n```", "apple"),
        ("[] <guess></guess>", None),
        ("", None),
        ("[THINK]maybe [slate]?[/THINK]\napple", "apple"),
        ("[apple] [think]or [slate][/think]", "apple"),
        ("maybe [slate][/THINK]apple", "apple"),
        ("\n[THINK]maybe [slate], or", None),
        ("[THINK]", "think"),
        ("[THINK]so[/THINK][THINK]", "think"),
        ("I say [THINK] now", "think"),
        ("<guess>apple</guess> then [think] about it", "apple"),
        ("<guess>apple</guess> <answer>slate</answer>", "apple"),
        ("<answer>apple</answer> not [slate]", "apple"),
        (r"so $\boxed{apple}$", "apple"),
        (r"<answer>\[ \boxed{\text{APPLE}} \]</answer>", "apple"),
        ("Guess: apple", "apple"),
        ("[crane] failed.\n**Final answer:** APPLE (two Ps). Good luck!", "apple"),
        ("My next guess is: **apple**.\nThanks", "apple"),
        ("<answer>Guess: apple</answer>", "apple"),
        ("Guess: crane\nNo, [apple]", "apple"),
        ("Guess 1: crane\nSo now:\napple", "apple"),
        ("Guess: maybe something with a P", None),
    ],
)
def test_a_replys_guess(reply, guess):
    step = started().step(reply)
    assert (step.guess, step.error is None) == (guess, guess in ("apple", "think"))
    assert step.observation.startswith(step.error or " ".join(guess.upper()) + "\n")


@given(st.lists(st.sampled_from(["[", "]", "<guess>", "</guess>", "\ud800", "İ"]) | st.text()))
def test_no_reply_raises(pieces):
    assert started().step("".join(pieces)).observation.encode().endswith(b"5 guesses left.")


@pytest.mark.parametrize(
    "piece",
    [
        "[",
        "[a ",
        "<guess>",
        "<think>",
        "</think>",
        " ",
        "a",
        "[1]",
        "[THINK]",
        r"\boxed{",
        "guess: ? ",
    ],
)
def test_a_megabyte_of_reply(piece):
    assert started().step(piece * (2**20 // len(piece))).guess is None


def test_every_reply_costs_a_turn_and_only_a_win_is_rewarded():
    env = started(mode="hard", max_guesses=4)
    steps = [env.step(reply) for reply in ("crane", "fuzzy", "?", "abbey")]
    assert [(step.reward, step.done) for step in steps] == [(0, False)] * 3 + [(1, True)]
    assert "hard mode" in steps[1].error
    assert [guess for guess, _ in env.game.history] == ["crane", "abbey"]
    with pytest.raises(ws.WordleSimError, match="call reset"):
        env.step("abbey")
    lost = started(max_guesses=1).step("")
    assert (lost.done, lost.reward, lost.observation.endswith("was abbey.")) == (True, 0, True)


def test_other_games_and_languages():
    env = text.TextGame(nerdle.game(6, mode="strict"))
    assert all(words in env.reset(answer="14-8=6") for words in ("equation of 6", "strict mode"))
    assert env.step("[4 * 7 = 28]").observation.startswith("4 * 7 = 2 8\nY X X Y X Y")
    assert env.step("14-8=6").reward == 1
    env = text.TextGame(ws.Game(ws.WordPool(["größe", "école"], fold="accents")))
    assert "ß" in env.reset(answer="ECOLE")
    assert env.step("Größe").observation.startswith("g r ö ß e\nX X G X G")
    assert env.step("[ECOLE]").observation == "É C O L E\nG G G G G\nYou won."


def test_a_game_under_way_shows_its_rows():
    prompt = text.TextGame(TRAP.after("batch", "BGGGG")).reset()
    assert "B A T C H\nX G G G G\n\nYou have 5 guesses left" in prompt


def answers(env, count, seed):
    found = []
    for number in range(count):
        env.reset(seed=None if number else seed)
        found.append(env.step("").observation.split()[-1].rstrip("."))
    return found


def test_a_seed_fixes_the_answers_which_follow_the_weights():
    env = text.TextGame(ws.Game({"aa": 3, "bb": 0, "cc": 1, "dd": 0}), max_guesses=1)
    assert answers(env, 50, 7) == answers(env, 50, 7) != answers(env, 50, 8)
    assert Counter(answers(env, 4000, 1)) == pytest.approx({"aa": 3000, "cc": 1000}, abs=100)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_goes_its_own_way(clone):
    env = started("hatch", game=TRAP)
    first = env.step("batch")
    other = clone(env)
    assert (other.step("hatch").done, env.step("match").done) == (True, False)
    assert (clone(first).regret, len(env.game.history)) == (first.regret, 2)


def test_regret_is_worked_out_only_when_read(monkeypatch):
    monkeypatch.setattr(Analysis, "__init__", None)
    step = started().step("crane")
    assert "crane" in repr(step)
    monkeypatch.undo()
    assert (step.regret, step.exact) == (pytest.approx((7930 - 7920) / 2315), True)


@cache
def plain_value(game, left, guess=None):
    """The answers lost and the guesses made, with this guess or else the best. "" wastes a turn."""
    size = len(game.candidates)
    if not left:
        return size, 0
    if size == 1 and guess is None:
        return 0, 1
    if guess is None:
        return min(plain_value(game, left, word) for word in game.legal_guesses)
    later = (
        [game.after(guess, s) for s in game.split(guess) if set(str(s)) != {"G"}]
        if guess
        else [game]
    )
    values = [plain_value(after, left - 1) for after in later]
    return sum(lost for lost, _ in values), size + sum(guesses for _, guesses in values)


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("seed", range(4))
def test_regret_and_the_best_guesses_agree_with_a_plain_search(mode, seed):
    words = plain.random_words(random.Random(seed), 14, 3, "abcdef")
    start, limit = ws.Game(words[:9], words, mode=mode), 2 + seed % 2
    with pytest.warns(ws.WordleSimWarning, match="reached only"):
        found = list(text.positions(start, 1000, max_guesses=limit + 1, rng=1))
    assert len({str(position["rows"]) for position in found}) == len(found) > 9
    for position in sorted(found, key=lambda position: -position["candidates"])[:12]:
        game, left = start, limit + 1 - len(position["rows"])
        for row in position["rows"]:
            assert game.is_legal(row[0])
            game = game.after(*row)
        (lost, guesses), size = plain_value(game, left), len(game.candidates)
        assert (position["expected_guesses"], position["exact"]) == (guesses / size, True)
        assert position["prompt"] == text.TextGame(game, max_guesses=limit + 1).reset()
        for word in [*words, ""]:
            step = text.grade(game, word, max_guesses=limit + 1)
            own = plain_value(game, left, "" if step.error else word)
            regret = (max(0, own[1] - guesses) + 3 * (own[0] - lost)) / size
            assert (step.regret, step.exact) == (pytest.approx(regret), True)
            assert (step.regret == 0) == (word in position["best"])


def test_a_gamble_has_regret_whatever_the_answer():
    regrets = {started(a, game=TRAP, max_guesses=2).step("batch").regret for a in TRAP.answers}
    assert (regrets, text.grade(TRAP, "wombs", max_guesses=2).regret) == ({1.5}, 0)


def test_a_wasted_turn_counts_against_the_later_ones():
    env = started("hatch", game=TRAP, max_guesses=3)
    assert [env.step(reply).regret for reply in ("", "batch")] == [1, 1.5]


def test_positions_are_the_same_wherever_they_run(cli, tmp_path):
    game = ws.Game.wordle(mode="hard").after("salet", "BBBBB")
    found = list(text.positions(game, 20, rng=1, workers=1))
    with ProcessPoolExecutor(2) as executor:
        assert list(text.positions(game, 20, rng=1, executor=executor)) == found
    arguments = "positions", "salet:BBBBB", "--mode", "hard", "--count", 20, "--seed", 1
    assert [*map(json.loads, cli(*arguments).out.splitlines())] == found
    assert cli(*arguments, "--player", "entropy", "--out", tmp_path / "p.jsonl").status == 0
    lines = (tmp_path / "p.jsonl").read_text().splitlines()
    assert {json.loads(line)["rows"][0][0] for line in lines} == {game.rank()[0].word}


def test_the_rows_of_a_position_start_where_the_game_stood():
    start = ws.Game.wordle().after("salet", "BBBBB")
    for position in text.positions(start, 5, rng=1):
        game = start
        for row in position["rows"]:
            game = game.after(*row)
        assert position["prompt"] == text.TextGame(game).reset()


def test_the_training_example_teaches_and_asks_for_tool_calls_alone():
    for messages in trl_wordle.lessons(4):
        game = ws.Game.wordle()
        calls = [message["tool_calls"][0]["function"] for message in messages[1::2]]
        *words, best = (call["arguments"]["word"] for call in calls)
        for word, seen in zip(words, messages[2::2], strict=True):
            game = game.after(word, seen["content"].splitlines()[1])
        assert text.grade(game, best).regret == 0
        assert "<guess>" not in str(messages)
    env = trl_wordle.Wordle()
    env.reset()
    assert env.guess("").startswith("No guess was found. Use the tool `guess`.\nYou have 5")


def test_people_reach_the_positions_of_wordle():
    openers = [p["rows"][0][0] for p in text.positions(ws.Game.wordle(), 60, max_guesses=2, rng=1)]
    assert {"adieu", "stare"} <= set(openers)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: text.TextGame(TRAP, mode="hard"), "the game given, which is in 'normal'"),
        (lambda: text.TextGame().reset(answer="aahed"), "not a candidate"),
        (lambda: text.TextGame().step("crane"), "call reset"),
        (lambda: text.grade(TRAP.after("batch", "GGGGG"), ""), "already won"),
        (lambda: text.positions(TRAP.after("batch", "BGGGG"), 1, max_guesses=1), "no row is left"),
    ],
)
def test_bad_calls_name_their_cause(call, cause):
    with pytest.raises(ws.WordleSimError, match=cause):
        call()


def test_the_scoring_example_with_a_scripted_player(capsys):
    score_model.report("script", lambda messages: "[salet]" if len(messages) == 1 else "pass", 2)
    _, script, human, greedy = (line.split() for line in capsys.readouterr().out.splitlines())
    assert (script[:3], greedy[:3]) == (["script", "17%", "0%"], ["Greedy", "100%", "100%"])
    assert float(script[3].lstrip("~")) > 0.5 > float(human[3].lstrip("~"))


def test_giving_up_is_no_way_to_a_reward_in_the_training_example():
    env, rewards = trl_wordle.Wordle(), []
    for guesses in ["salet"], ["salet", "courd"]:
        env.reset(seed=1, prompt=[])
        assert all("guesses left" in env.guess(word) for word in guesses)
        rewards.append(env.get_reward())
    assert rewards[0] < rewards[1] < 0
