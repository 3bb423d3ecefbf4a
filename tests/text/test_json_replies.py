"""Replies that are JSON or tool calls, and the examples that train on them."""

import json

import pytest

from examples import trl_wordle
from tests.test_cases import CASES
from wordlesim import text

CALL = {"name": "guess", "arguments": json.dumps({"word": "crane"})}


def guess_of(reply):
    env = text.TextGame()
    env.reset(answer="abbey")
    return env.step(reply).guess


@pytest.mark.parametrize(
    "form", ["{}", "Here:\n```json\n{}\n```\nDone", "<tool_call>{}</tool_call>", "[TOOL_CALLS][{}]"]
)
@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "reply",
    [
        json.loads((CASES / "reply-json.txt").read_text()),
        {"guess": "crane", "alternatives": ["slate"]},
        {"Guess": "crane", "reasoning": "Not <guess>slate</guess> or [trace]. Answer: moist."},
        {"guess": "crane", "history": [{"guess": "slate"}], "previous_guess": "moist"},
        {"nextGuess": "crane", "guess": "slate"},
        {"guess": {"word": "crane"}},
        {"guess": list("CRANE")},
        {"final_answer": "crane"},
        {"suggested_guess": "crane"},
        {"guess": "crane", "next_guess": None},
        {"guess": 2, "word": "crane"},
        {"guess": "slate", "feedback": "BBGBG", "next_word": "crane"},
        {"guess": "slate", "feedback": ["gray"] * 5, "next_word": "crane"},
        {"action": "enter", "value": "crane"},
        {"action": "guess", "action_input": "crane"},
        {"name": "guess", "parameters": {"word": "crane"}},
        {"type": "tool_use", "name": "guess", "input": {"word": "crane"}},
        CALL,
        {"content": "Hello", "tool_calls": [{"type": "function", "function": CALL}]},
        {"role": "assistant", "content": "I say <guess>crane</guess>"},
    ],
)
def test_a_reply_in_json(form, indent, reply):
    assert guess_of(form.format(json.dumps(reply, indent=indent))) == "crane"


@pytest.mark.parametrize(
    ("reply", "guess"),
    [
        ("{'guess': 'crane', 'others': ['slate']}", "crane"),
        ('{guess: "crane",}', "crane"),
        ('{"guess": "crane", "others": ["slate"], "why": "it was cut o', "crane"),
        ('[guess(word="crane")]', "crane"),
        ("<function=guess>\n<parameter=word>\ncrane\n</parameter>\n</function>", "crane"),
        ('{"guess": "slate"} No: <guess>crane</guess>', "crane"),
        ('{"guess": "slate"}\n{"guess": "crane"}', "crane"),
        ('{"guess": "slate", "feedback": "XXGXG"}\nGuess: crane', "crane"),
        ('<think>{"guess": "slate"}</think>crane', "crane"),
        ('{"guess": "zzzzz", "word": "slate"}', "zzzzz"),
        ('{"guess": null, "candidates": ["slate"]}', None),
        ('{"guess": ["slate", "crane"]}', None),
        ('{"candidates": ["slate"], "gue', None),
        ('{"history": [{"guess": "slate", "feedback": "BBGBG"}], "why": "Given the fee', None),
        (
            '{"guess": "slate", "feedback": ["B", "B", "G", "B", "G"]}\nMy next guess: crane',
            "crane",
        ),
        ('{"name": "guess", "arguments": {}}', None),
    ],
)
def test_other_calls(reply, guess):
    assert guess_of(reply) == guess


@pytest.mark.parametrize("piece", ['{"', '{"a":1}', '{"text":', "guess(", "{ "])
def test_a_long_reply_of_json(piece):
    assert guess_of(piece * (2**18 // len(piece))) is None


@pytest.mark.sanitize
def test_junk_calls_earn_less_than_a_good_guess_and_stopping():
    def reward(*words):
        env = trl_wordle.Wordle()
        env.reset(answer="abbey")
        for word in words:
            env.guess(word)
        return env.get_reward()

    stopping = reward("salet")
    for count in range(1, 8):
        assert reward(*["zzzzz"] * count) < reward() < stopping
        assert reward("salet", *[""] * count) < stopping
        assert reward("salet", *["salet"] * count) < stopping
    assert reward("salet", "abbey") > 0


def test_textarena_forgets_the_last_game():
    arena = pytest.importorskip("textarena")
    pytest.importorskip("examples.textarena_wordle")
    env = arena.make("Wordlesim-v0")
    env.reset(num_players=1, seed=1)
    prompt = env.get_observation()
    for _ in range(6):
        env.step("I pass")
    assert "The answer was" in env.get_observation()[1]
    env.reset(num_players=1, seed=2)
    assert env.get_observation() == prompt
