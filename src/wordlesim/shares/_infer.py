"""The day's answer, from the shares of one puzzle."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np

from wordlesim._base.errors import WordleSimError, warn, wrong_type
from wordlesim._base.tasks import Progress, Runner
from wordlesim._rules.scores import WordScore
from wordlesim._simulation.players.word_weights import is_learned_language, rows_in
from wordlesim._solver.game import Game
from wordlesim._words.pool import WordPool, Words, as_pool, effective_weights, length_mismatch
from wordlesim.shares._grids import WIDTH, Share
from wordlesim.shares._model import LIES, MOST_GAMES, Look, Model, fitted
from wordlesim.shares._steps import Array
from wordlesim.shares._table import Grids, codes_of, spread

# The prior weight of a word, by the first of these lists that has it.
_PRIOR = {"answers": 1.0, "nyt-likely": 0.2, "nyt-guesses": 0.01}
_KEPT_MODELS = 3
_MOST_ANSWERS = 100_000
# These are for a mix of days.
_LOOKED_AT = 200
_LEAST_SHARES = 3
_MANY_SHARES = 30  # which would name one word, if they were all of one day
_MIXES = np.array([0.2, 0.35, 0.5, 0.7])  # the shares of grids that may be of other days
_LOST_TO_MIX = 0.03, 0.2, 0.45, 0.7  # of the top word's probability; a clear majority keeps most
_LEAST_GAIN = 2.2  # in log likelihood, for a mix to be believed
_GAIN_PER_SHARE = 0.01
_RIVAL_COST = 4.8  # on top of that, for having chosen a second answer among thousands


def infer(
    shares: Iterable[Share],
    *,
    answers: Words | Game | None = None,
    guesses: Words | None = None,
    strict: bool = False,
    workers: int | None = None,
    progress: Progress = False,
) -> list[tuple[str, float]]:
    """Infer a puzzle's answer from shared grids, as a probability for each word.

    Parameters
    ----------
    shares : iterable of Share
        Grids of one puzzle, as from `parse`.
    answers : WordPool, path, list name, iterable of str or Game, optional
        The possible answers, which are up to 100,000 words of five letters. Their weights are the
        prior probabilities. By default, any word of nyt-guesses is possible, and the likely answers
        have more weight.
    guesses : WordPool, path, list name or iterable of str, optional
        The words that people guess. For English answers, the default is nyt-guesses.
    strict : bool, default False
        Keep only the words for which every row is possible. The result may then be empty.
    workers, progress
        As in `simulate`, for the games that the model of people plays on the likeliest words.

    Returns
    -------
    list of (str, float)
        Each answer with its probability, likeliest first.

    Examples
    --------
    >>> found = ws.shares.parse("🟨🟩🟨🟨🟩 🟩🟨🟩🟨🟨")
    >>> ws.shares.infer(found, answers="answers", strict=True)
    [('alien', 1.0)]
    """
    runner = Runner(workers, progress=progress)
    listed = _check_shares(shares)
    if isinstance(answers, Game):
        answers = answers.candidates
    pool = any_word() if answers is None else as_pool(answers, WIDTH)
    if not len(pool):
        raise WordleSimError("inference needs at least one answer")
    if pool.word_length() != WIDTH:
        raise length_mismatch("answers", pool.word_length(), "rows of a share", WIDTH)
    if len(pool) > _MOST_ANSWERS:
        raise WordleSimError(
            f"the answers are over the limit of {_MOST_ANSWERS:,} that shares.infer can take"
        )
    allowed = None
    is_doubted = False
    with runner.meter(MOST_GAMES, "games") as meter:
        model = model_for(pool, None if guesses is None else as_pool(guesses, WIDTH), runner)
        if strict:
            codes = np.unique(codes_of(listed))
            allowed = model.quick.possible[codes[codes >= 0]].all(axis=0)
        probabilities, crowd = model.posterior(listed, allowed, runner, meter)
        meter.advance(meter.total - meter.done)
    if not strict:
        probabilities, is_doubted = allowing_for_a_mix(model, listed, probabilities, crowd)
    if is_doubted:
        warn("many grids do not fit the top word; they may be of several days, or of two answers")
    rows = np.argsort(-probabilities, kind="stable")
    if allowed is not None:
        rows = rows[allowed[rows]]
    words, chances = list(pool), probabilities.tolist()
    return [(words[row], chances[row]) for row in rows.tolist()]


def _check_shares(shares: Iterable[Share]) -> list[Share]:
    if isinstance(shares, str) or not isinstance(shares, Iterable):
        raise wrong_type("shares", "a list of Share, as from shares.parse", shares)
    listed = list(shares)
    for share in listed:
        if not isinstance(share, Share):
            raise wrong_type("each share", "a Share", share)
        for row in share.rows:
            if not isinstance(row, WordScore):
                raise wrong_type("each row of a share", "a WordScore", row)
            if len(row) != WIDTH:
                raise WordleSimError(f"the row {row} has {len(row)} colors, not {WIDTH}")
    numbers = sorted({share.number for share in listed if share.number is not None})
    if len(numbers) > 1:
        warn(
            f"the shares name {len(numbers):,} different puzzles, from {numbers[0]} to "
            f"{numbers[-1]}, but are read as one; group them by their number first"
        )
    return listed


@cache
def any_word() -> WordPool:
    words = WordPool("nyt-guesses")
    is_listed = [rows_in(name, words) >= 0 for name in _PRIOR]
    return WordPool(words, np.select(is_listed, list(_PRIOR.values())))


def allowing_for_a_mix(
    model: Model, shares: list[Share], probabilities: Array, crowd: str
) -> tuple[Array, bool]:
    """Whether the grids are far likelier as a mix, in which some are of a second answer or of any.
    The top word's probability then drops."""
    is_plainly_thin = len(shares) < _MANY_SHARES and probabilities.max() <= 0.5
    if len(shares) < _LEAST_SHARES or is_plainly_thin:
        return probabilities, False
    sample = [shares[place] for place in spread(len(shares), _LOOKED_AT)]
    _, pieces = model.grid_ratios(Grids.of(sample), crowd, Look(None))
    ratios = np.vstack(list(pieces)) * (1 - LIES) + LIES
    with np.errstate(divide="ignore"):
        log_prior = np.log(model.prior / model.prior.max())
    # These ratios are the quick account's, so a mix has to beat that account's own best word.
    best = (np.log(ratios).sum(axis=0) + log_prior).argmax()
    top = ratios[:, best, None]
    # By the size of the mix, and then by its second answer.
    rivals = np.array([np.log(1 - mix + mix * ratios / top).sum(axis=0) for mix in _MIXES[:-1]])
    rivals += log_prior - _RIVAL_COST
    strays = np.log(1 - _MIXES + _MIXES / top).sum(axis=0)
    # A second answer with few grids would fit any fault of the model, so it proves no mix.
    if max(rivals[-1].max(), strays.max()) < _LEAST_GAIN + _GAIN_PER_SHARE * len(sample):
        return probabilities, False
    if rivals.max() < strays.max():
        lost = _LOST_TO_MIX[strays.argmax()]
        return (1 - lost) * probabilities + lost * model.prior, True
    size, rival = np.unravel_index(rivals.argmax(), rivals.shape)
    lost = _LOST_TO_MIX[size]
    mixed = (1 - lost) * probabilities
    mixed[best if rival == probabilities.argmax() else rival] += lost
    return mixed, True


def model_for(answers: WordPool, guesses: WordPool | None, runner: Runner) -> Model:
    """The latest few are kept, with the games that they have simulated."""
    kept = _place_for_model(answers, guesses)
    if not kept:
        if guesses is None and is_learned_language(answers):  # people guess from the game's list
            guesses = WordPool("nyt-guesses")
        weights = effective_weights(answers)
        prior = np.ones(len(answers)) if weights is None else weights / weights.max()
        kept.append(Model(Game(answers, guesses), prior, fitted(), runner))
    return kept[0]


@lru_cache(maxsize=_KEPT_MODELS)
def _place_for_model(answers: WordPool, guesses: WordPool | None) -> list[Model]:
    """The runner is no part of the key, so the model is put in afterwards."""
    return []
