"""The study's players: from the robot to the model of people, one change at a time."""

from __future__ import annotations

import numpy as np

from wordlesim._play.player import Player
from wordlesim._play.robot import Robot
from wordlesim._simulation.players import habits
from wordlesim._simulation.players.habits import Habits
from wordlesim._simulation.players.human import Human, HumanEngine, human_of, likeliness
from wordlesim._words.pool import WordPool


def robot_to_human() -> dict[str, tuple[Player, str]]:
    """By name, each player and what sets it apart from the one before."""
    words = WordPool.named("nyt-guesses", weighted=True)
    crowd = habits.people()["normal"]
    fitted = Habits(**habits.people()["habits"])
    skills = habits.skill_levels(crowd["skill"])
    likely = likeliness(words, "nyt-likely")
    traits = habits.traits(words, likely)
    openers = habits.opener_pool(words, habits.early_pool(words, fitted, traits), crowd["openers"])
    few = likely > 0
    few[[words.index(answer) for answer in WordPool("answers")]] = True
    every = np.ones_like(few)

    def player(known: np.ndarray, own: Habits) -> Human:
        pool = words[known]
        return human_of(pool, HumanEngine(pool, traits[:, known], own, skills, "normal", openers))

    indifferent = Habits(*[0.0] * len(fitted))
    planning = fitted._replace(slipping=0)
    probing = planning._replace(planning=0)
    letters = probing._replace(probing=0)
    familiar = letters._replace(
        early_likely=fitted.likely, early_repeats=fitted.repeats, early_letters=fitted.letters
    )
    return {
        "robot": (Robot("guesses"), "plays any of 12,972 words that fits"),
        "vocabulary": (Robot(list(words[few])), f"knows only {few.sum():,} likely words"),
        "openers": (player(few, indifferent), "opens as people do"),
        "familiar": (player(few, familiar), "prefers familiar words"),
        "letters": (player(few, letters), "seeks common letters in its second guess"),
        "rare-words": (player(every, letters), "sometimes thinks of an unlikely word"),
        "probes": (player(every, probing), "sometimes plays new letters that cannot win"),
        "planning": (player(every, planning), "sometimes plans a guess"),
        "human": (Human(), "sometimes overlooks a clue"),
        "human-hard": (Human(mode="hard"), "is one of those who choose hard mode"),
    }
