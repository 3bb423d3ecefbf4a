"""The day's answer, from the shares of one puzzle."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np

from wordlesim._base.errors import WordleSimError, warn, wrong_type
from wordlesim._rules.scores import WordScore
from wordlesim._solver.game import Game
from wordlesim._words import bundled, encoding
from wordlesim._words.pool import WordPool, Words, as_pool, effective_weights, length_mismatch
from wordlesim.shares import _play
from wordlesim.shares._grids import WIDTH, Share
from wordlesim.shares._model import LIES, Grids, Model, codes_of, spread
from wordlesim.shares._play import Array

_UNLIKELY = 0.01  # the prior weight of a word outside nyt-likely and the original answers
_MOST_ANSWERS = 100_000
_LOOKED_AT, _LEAST_SHARES = 200, 3  # for a mix of days
_MIXES = np.array([0.2, 0.35, 0.5, 0.7])  # the shares of grids that may be of other days
_LOST_TO_MIX = 0.03, 0.2, 0.5, 0.7  # of the top word's probability; a clear majority keeps most
_LEAST_GAIN, _GAIN_PER_SHARE = 2.2, 0.01  # in log likelihood, for a mix to be believed
_RIVAL_COST = 4.8  # on top of that, for having chosen a second answer among thousands


def infer(
    shares: Iterable[Share],
    *,
    answers: Words | Game | None = None,
    guesses: Words | None = None,
    strict: bool = False,
) -> list[tuple[str, float]]:
    """How likely each word is to be the answer that some shares are of.

    Parameters
    ----------
    shares : iterable of Share
        Grids of one puzzle, as from `parse`.
    answers : WordPool, path, list name, iterable of str or Game, optional
        Up to 100,000 words of five letters, whose weights are the prior. By default any word of
        nyt-guesses, with likely answers favored.
    guesses : WordPool, path, list name or iterable of str, optional
        What people guess. By default nyt-guesses, for English answers.
    strict : bool, default False
        Keep only the words for which every row is possible, so perhaps none.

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
    listed = _check_shares(shares)
    if isinstance(answers, Game):
        answers = answers.candidates
    pool = any_word() if answers is None else as_pool(answers, WIDTH)
    if not len(pool):
        raise WordleSimError("inference needs at least one answer")
    if pool.word_length() != WIDTH:
        raise length_mismatch("answers", pool.word_length(), "rows of a share", WIDTH)
    if len(pool) > _MOST_ANSWERS:
        raise WordleSimError(f"the answers are over the limit of {_MOST_ANSWERS:,} for inference")
    model = _tables(pool, None if guesses is None else as_pool(guesses, WIDTH))
    allowed = None
    if strict:
        codes = np.unique(codes_of(listed))
        allowed = model.possible[codes[codes >= 0]].all(axis=0)
        probabilities, _ = model.posterior(listed, allowed)
    else:
        probabilities, is_doubted = probabilities_of(model, listed)
        if is_doubted:
            warn(
                "many grids do not fit the top word; they may be of several days, or of two answers"
            )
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
    return listed


@cache
def any_word() -> WordPool:
    words = bundled.letters("nyt-guesses")
    likely = np.concatenate([bundled.letters("nyt-likely"), bundled.letters("answers")])
    weights = np.full(len(words), _UNLIKELY)
    weights[encoding.find_rows(words, likely)] = 1
    return WordPool("nyt-guesses", weights)


def is_english(answers: WordPool) -> bool:
    letters = encoding.recode(answers.array, answers.alphabet, bundled.ALPHABET)
    known = encoding.find_rows(bundled.letters("nyt-guesses"), letters) >= 0
    return bool(2 * known.sum() > len(known))


def probabilities_of(model: Model, shares: list[Share]) -> tuple[Array, bool]:
    """And whether the grids are far likelier as a mix, in which some are of a second answer or of
    any. The top word's probability then drops."""
    probabilities, crowd = model.posterior(shares)
    if len(shares) < _LEAST_SHARES or probabilities.max() <= 0.5:
        return probabilities, False
    sample = [shares[place] for place in spread(len(shares), _LOOKED_AT)]
    ratios = np.vstack([*model.grid_ratios(Grids.of(sample), crowd, None)[1]]) * (1 - LIES) + LIES
    top = ratios[:, probabilities.argmax(), None]
    with np.errstate(divide="ignore"):
        log_prior = np.log(model.prior / model.prior.max())
    rivals = np.log((1 + ratios / top) / 2).sum(axis=0) + log_prior
    strays = np.log(1 - _MIXES + _MIXES / top).sum(axis=0)
    if max(rivals.max() - _RIVAL_COST, strays.max()) < _LEAST_GAIN + _GAIN_PER_SHARE * len(sample):
        return probabilities, False
    if rivals.max() - _RIVAL_COST < strays.max():
        lost = _LOST_TO_MIX[strays.argmax()]
        return (1 - lost) * probabilities + lost * model.prior, True
    probabilities *= 0.55
    probabilities[rivals.argmax()] += 0.45
    return probabilities, True


@lru_cache(maxsize=3)
def _tables(answers: WordPool, guesses: WordPool | None) -> Model:
    if guesses is None and is_english(answers):  # people guess from the game's list
        guesses = WordPool("nyt-guesses")
    weights = effective_weights(answers)
    prior = np.ones(len(answers)) if weights is None else weights
    return Model(Game(answers, guesses), prior, _play.fitted())
