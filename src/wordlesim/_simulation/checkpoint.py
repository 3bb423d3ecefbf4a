"""Resuming a simulation or a sweep from its checkpoint, if the file is of that very run."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from wordlesim._base import RELEASE
from wordlesim._base.checkpoint import Document, checkpoint_file, making_sense_of, read_document
from wordlesim._base.errors import WordleSimError, brief
from wordlesim._base.files import FilePath, check_path
from wordlesim._base.interrupts import deferred_interrupt
from wordlesim._play.engine import Schedule
from wordlesim._simulation.finished import Finished
from wordlesim._simulation.run import Run
from wordlesim._words.digest import digest_of_bytes, digest_of_pool, digest_of_words
from wordlesim._words.encoding import fold_of
from wordlesim._words.pool import WordPool
from wordlesim._words.randomness import Rng

FORMAT = "wordlesim-run"
VERSION = 3

# A resumed run replays an eighth of its finished games, but at least so many, within this time.
_LEAST_REPLAYED_GAMES = 4096
_REPLAY_SECONDS = 2.0
_LEAST_REPLAYED_SAMPLES = 4  # however long they take

_DIFFERENCES = {
    "openers": "its openers differ",
    "player": "its player differs",
    "answers": "its answers differ",
    "attempts": "its attempts differ",
    "max_guesses": "its max_guesses differs",
    "rows_played": "its rows already played differ",
    "loss_cost": "its loss_cost differs",
}


class Swept(NamedTuple):
    """What sets a sweep apart from one simulation."""

    names: list[str]  # of the openers
    loss_cost: float | None


@contextmanager
def resumed(
    path: FilePath | None, run: Run, answers: WordPool, rng: Rng, swept: Swept | None = None
) -> Iterator[Finished]:
    """The work that a checkpoint has of a run, which takes the file's key and schedule."""
    finished = Finished(run.key)
    if path is None:
        yield finished
        return
    identity = _identity(run, answers, swept)
    run.is_sampled = True
    finished.heading = {
        "run": identity,
        "exact": run.is_exact,
        "seed": rng if type(rng) is int else None,
        "player_seed": None if run.is_exact else run.player._randomness().origin(),
        "schedule": run.schedule._asdict(),
        # These three let read_checkpoint do without the player.
        "fold": fold_of(answers.alphabet).rule or None,
        "unknown": run.unknown.nonzero()[0].tolist(),
        "swept": swept.names if swept else None,
    }
    with checkpoint_file(path, FORMAT, VERSION, identity) as file:
        if document := file.saved_or_started(finished.state()):
            has_other_seed = _has_other_seed(document, run, rng, finished.heading["player_seed"])
            if document["version"] == 1:
                _take_version_1(file.path, document, finished, run, answers, swept)
            else:
                _take(file.path, document, finished, run, swept)
            if has_other_seed:
                raise WordleSimError(f"the checkpoint {file.path} is from a run with another seed")
            run.key = finished.key
            finished.heading["schedule"] = run.schedule._asdict()
            finished.releases.add(RELEASE)
            if not _replays_alike(run, finished):
                raise _refusal(file.path, _PLAYS_OTHERWISE, swept)
            if name := _changed_statistic(run, finished):
                raise _refusal(file.path, _COUNTS_OTHERWISE.format(brief(name)), swept)
        finished.file = file
        yield finished
        file.save(finished.state)


def _has_other_seed(document: Document, run: Run, rng: Rng, player_seed: int | None) -> bool:
    """A seeded player draws a new key in each call, so its seed is compared and not its key."""
    if document.get("key") == run.key:
        return False
    if rng is not None:
        return True
    return player_seed is not None and document.get("player_seed", player_seed) != player_seed


def saved_seed(path: FilePath) -> int | None:
    """The seed that a checkpoint's run began with, if that was a number."""
    seed = read_document(check_path(path), FORMAT, VERSION).get("seed")
    return seed if type(seed) is int else None


def games_described(answers: WordPool, ends: bytes, swept_names: list[str] | None) -> Document:
    """The part of a checkpoint's identity that says which games are played.

    A sweep's figures are weighted, and a simulation's counts are not.
    """
    if swept_names is None:
        return {"answers": digest_of_words(answers), "attempts": digest_of_bytes(ends)}
    return {
        "answers": digest_of_pool(answers),
        "attempts": digest_of_bytes(ends),
        "openers": digest_of_bytes("\n".join(swept_names).encode()),
    }


def why_other(saved: Document, identity: Document) -> str | None:
    """The first way in which a saved identity differs from this one, or from this part of one."""
    for name, cause in _DIFFERENCES.items():
        if name in identity and saved[name] != identity[name]:
            if name == "player":
                return f"its player is {saved[name]}, not {identity[name]}"
            return cause
    names = saved.get("statistics", [])  # which version 2 lacks
    if names != identity.get("statistics", names):
        return f"its statistics are {names}, not {identity['statistics']}"
    return None


def _identity(run: Run, answers: WordPool, swept: Swept | None) -> Document:
    identity: Document = {
        "is_sweep": swept is not None,
        "player": run.description,
        "openers": list(run.player._openers),
        "max_guesses": run.max_guesses,
        "rows_played": run.played,
        "loss_cost": swept.loss_cost if swept else None,
        "statistics": sorted(run.statistic_names),
    }
    ends = run.ends.astype("<i8").tobytes()
    return identity | games_described(answers, ends, swept.names if swept else None)


def _take(path: str, document: Document, finished: Finished, run: Run, swept: Swept | None) -> None:
    with making_sense_of(path):
        was_sweep = document["run"]["is_sweep"]
        cause = why_other(document["run"], finished.heading["run"])
    if was_sweep != (swept is not None):
        kind = "a sweep" if was_sweep else "a simulation"
        raise WordleSimError(f"the checkpoint {path} is from another run, which was {kind}")
    if cause:
        raise _refusal(path, f"is from another run: {cause}", swept)
    with making_sense_of(path):
        finished.load(document)
        finished.heading["seed"] = document["seed"]
        if "player_seed" in document:  # which version 2 lacks
            finished.heading["player_seed"] = document["player_seed"]
        run.schedule = Schedule(**document["schedule"])


def _take_version_1(
    path: str,
    document: Document,
    finished: Finished,
    run: Run,
    answers: WordPool,
    swept: Swept | None,
) -> None:
    with deferred_interrupt():
        from wordlesim._simulation import checkpoint_v1

    if run.statistic_names:
        raise _refusal(path, "is from another run, which had no statistics", swept)
    if not checkpoint_v1.is_of(document, run, answers, swept):
        cause = (
            f"is from another run, or from a player of release {document.get('release')} that "
            "cannot be shown to be this one"
        )
        raise _refusal(path, cause, swept)
    with making_sense_of(path):
        finished.load(document)
    if finished.position:
        run.schedule = checkpoint_v1.schedule_of(finished, run)
        if checkpoint_v1.may_break_ties_otherwise(run.player) and not run.counts_alike(finished):
            cause = (
                f"is from release {finished.release}, whose Greedy broke a tie between these "
                "weighted answers in another way"
            )
            raise _refusal(path, cause, swept)


_PLAYS_OTHERWISE = (
    "is from another player: some of its games were played again and came out differently, so "
    "the player's code or settings have changed, or it uses randomness that the run does not seed"
)
_COUNTS_OTHERWISE = (
    "is from another statistic named {}: it gave other values when some of the games were played "
    "again, so its code has changed, or it depends on more than the games"
)


def _replays_alike(run: Run, finished: Finished) -> bool:
    games = finished.games + len(finished.figures) * run.games
    games_left = max(_LEAST_REPLAYED_GAMES, games // 8)
    deadline = time.monotonic() + _REPLAY_SECONDS
    for number, (sample, openers) in enumerate(finished.samples):
        is_late = number >= _LEAST_REPLAYED_SAMPLES and time.monotonic() > deadline
        if games_left <= 0 or is_late:
            break
        if not run.with_openers(openers).replays_alike(sample):
            return False
        games_left -= sample.stop - sample.start
    return True


def _changed_statistic(run: Run, finished: Finished) -> str | None:
    """A statistic may count rare games, so as many are replayed as the time allows."""
    deadline = time.monotonic() + _REPLAY_SECONDS
    for number, (sample, openers) in enumerate(finished.value_samples):
        if number >= _LEAST_REPLAYED_SAMPLES and time.monotonic() > deadline:
            break
        is_same = openers == run.player._openers
        if name := (run if is_same else run.with_openers(openers)).changed_statistic(sample):
            return name
    return None


def _refusal(path: str, cause: str, swept: Swept | None) -> WordleSimError:
    more = ", openers=openers" if swept else ""
    return WordleSimError(
        f"the checkpoint {path} {cause}. The file is unchanged. Name another one to start again; "
        f"wordlesim.read_checkpoint(path, answers, attempts{more}) gives this one's finished games"
    )
