"""Recognizing a checkpoint of version 1.

Such a file holds only one hash of its run, in which the player is a digest of its attributes. This
module writes out those attributes for the players whose play they fully decide: a Robot, a Greedy
and a Tree. Every name and number here is part of the format, and must not follow the code.
"""

from collections.abc import Iterator

import numpy as np

from wordlesim._base.checkpoint import Document, digest
from wordlesim._play.engine import Schedule
from wordlesim._play.player import Player
from wordlesim._play.robot import Robot
from wordlesim._simulation.finished import Finished
from wordlesim._simulation.players.greedy import Greedy
from wordlesim._simulation.run import Run
from wordlesim._solver.state import state_of
from wordlesim._solver.tree import Tree
from wordlesim._words.digest import digest_of_bytes
from wordlesim._words.encoding import fold_of
from wordlesim._words.pool import WordPool, effective_weights, over_alphabet

_MOST_CELLS = 1 << 18  # of an array; a larger one is sampled


def is_of(
    document: Document, run: Run, answers: WordPool, swept: tuple[list[str], float | None] | None
) -> bool:
    """Whether the file is of this run. `swept` has a sweep's openers and its loss cost."""
    attributes = None if run.engine.runs_user_code else _attributes_of(run.player)
    if attributes is None or (swept is not None and _has_weightless_answers(run.player)):
        return False
    kind = type(run.player).__name__
    answers = _as_given(answers)
    identity: Document = {
        "player": f"{kind} {_digest(_object(kind, _openers=(), **attributes))}",
        "answers": _digest((answers.array.tobytes(), answers.alphabet, run.ends.tobytes())),
        "rows": [run.max_guesses, run.played],
    }
    if swept is None:
        identity["openers"] = run.player._openers
    else:
        identity |= {"swept": swept[0], "loss_cost": swept[1], "words": _digest(answers)}
    return document.get("fingerprint") == digest(identity)


def may_break_ties_otherwise(player: Player) -> bool:
    """A Greedy broke ties between weighted answers by their rounding errors."""
    return isinstance(player, Greedy) and state_of(player.game).position.weights is not None


def _has_weightless_answers(player: Player) -> bool:
    """Whether it is a Greedy with words of weight zero, which won ties in version 1."""
    if not isinstance(player, Greedy):
        return False
    position = state_of(player.game).position
    return len(position.possible) < len(position.candidates)


def schedule_of(finished: Finished, run: Run) -> Schedule:
    """That of a run which has begun."""
    if not went_by_opener(finished):
        return Schedule(is_sorted=run.schedule.is_sorted and not run.schedule.strips)
    openers = len(run.player._usual_openers())
    exponent = (16 * openers).bit_length() - 1
    return Schedule(is_sorted=True, strips=1 << min(exponent, 20))


def went_by_opener(finished: Finished) -> bool:
    """Its position then counts cells, which have eight games or more on average."""
    return finished.position != finished.games


def _attributes_of(player: Player) -> dict[str, object] | None:
    if isinstance(player, Robot):
        return _attributes_of_robot(player)
    if isinstance(player, Greedy):
        return _attributes_of_greedy(player)
    if isinstance(player, Tree):
        rule = player._fold.rule
        rule = (len(rule), *rule.items()) if isinstance(rule, dict) else rule  # type: ignore[assignment]
        fold = _object("Fold", _keeps_ascii=player._fold._keeps_ascii, rule=rule)
        return {"_fold": fold, "_paths": tuple(player), "_played": len(player._history)}
    return None


def _attributes_of_robot(player: Robot) -> dict[str, object]:
    """With any that a subclass adds, apart from private containers, which counted as memory."""
    return {
        name: value
        for name, value in vars(player).items()
        if name not in ("_openers", "_compiled_for")
        and not (name.startswith("_") and isinstance(value, list | dict | set))
    }


def _attributes_of_greedy(player: Greedy) -> dict[str, object]:
    state = state_of(player.game)
    position = state.position
    root = _object(
        "Position",
        candidates=position.candidates,
        legal=position.legal,
        mode=position.mode,
        symbols=position.symbols,
        weights=position.weights,
        words=position.words,
    )
    held = _object(
        "State",
        answer_rows=state.answer_rows,
        answers=state.answers,
        given_guesses=state.given_guesses,
        guesses=state.guesses,
        history=tuple((guess, _object("WordScore")) for guess, _ in state.history),
        position=root,
    )
    return {
        "_game": _object(type(player.game).__name__, _state=held),
        "_greedy": _object("GreedyPlay", by=player._greedy.by, root=root),
    }


def _as_given(pool: WordPool) -> WordPool:
    """A Game's answers kept their own alphabet."""
    return over_alphabet(pool, pool._first_alphabet or pool.alphabet)


def _object(kind: str, **attributes: object) -> tuple[object, ...]:
    return kind, *sorted(attributes.items())


def _digest(value: object) -> str:
    return digest_of_bytes(b"".join(_pieces(value)))[:16]


def _pieces(value: object) -> Iterator[bytes]:
    if isinstance(value, bytes):
        yield b"%d:" % len(value) + value
    elif isinstance(value, np.ndarray):
        step = 1 + value.size // _MOST_CELLS if value.size > _MOST_CELLS else 1
        yield f"{value.dtype.str}{value.shape}".encode() + value.ravel()[::step].tobytes()
    elif isinstance(value, WordPool):
        value = _as_given(value)
        weights = effective_weights(value)
        spelling = value.array.shape, value.alphabet, str(fold_of(value.alphabet).rule)
        contents = spelling, value.array.tobytes(), weights is None or weights.tobytes()
        yield _digest(contents).encode()
    elif isinstance(value, list | dict):
        items = value.items() if isinstance(value, dict) else value
        yield from _pieces((len(value), *items))
    elif isinstance(value, tuple):
        yield b"("
        for part in value:
            yield from _pieces(part)
        yield b")"
    else:
        yield f"{value!r},".encode()
