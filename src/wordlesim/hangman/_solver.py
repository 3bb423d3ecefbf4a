"""Advice on one position, and the evaluation of a strategy."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from wordlesim._base.tasks import Executor, Progress, Runner, Stopped, Workload
from wordlesim._words import bundled
from wordlesim._words.encoding import fold_of
from wordlesim._words.folding import FoldRule, as_fold
from wordlesim._words.pool import Words
from wordlesim.hangman import _pattern
from wordlesim.hangman._dictionary import CandidateWords, Dictionary, LengthGroup
from wordlesim.hangman._evaluation import Evaluation, evaluate, find_secrets
from wordlesim.hangman._letters import STRATEGIES, LetterSearch
from wordlesim.hangman._strategy import ADVICE_SECONDS, EVALUATION_SECONDS, Strategy, StrategyName


@dataclass(frozen=True)
class Advice:
    """The letters to guess in a position of Hangman, and the words that still fit it.

    Attributes
    ----------
    letters : list of (str, float)
        The unguessed letters with their values by the strategy, best first. A higher value is
        better, except with "optimal", whose value is the expected number of misses.
    candidates : sequence of str
        The words that fit the pattern and the misses. If there are none, `letters` is empty too.
    """

    letters: list[tuple[str, float]]
    candidates: Sequence[str]


class Solver:
    """Plays Hangman on words of any lengths, each as likely as any other.

    Parameters
    ----------
    words : WordPool, path, list name or iterable of str, default "english"
        The dictionary. It may hold phrases, of up to 64 symbols.
    fold : str or dict, optional
        Letters that count as the same, as in `WordPool`.

    Examples
    --------
    >>> ws.hangman.Solver().advise("bla???g", "esdmrwh").candidates
    ['blazing']
    """

    def __init__(self, words: Words = "english", *, fold: FoldRule = None) -> None:
        self._dictionary = Dictionary(words, as_fold(fold))

    def advise(
        self,
        pattern: str,
        incorrect: str | Iterable[str] = "",
        *,
        by: StrategyName = "entropy",
        miss_penalty: float = 0,
        time_limit: float | None = ADVICE_SECONDS,
    ) -> Advice:
        """Rank the letters of a position.

        Parameters
        ----------
        pattern : str
            The word so far, with ? or _ for each blank, such as "?la???g".
        incorrect : str or iterable of str
            The letters that missed.
        by : {"entropy", "hits-only", "occurrences", "most-words", "optimal"}
            The strategy. If "optimal" runs out of time after it has proven the best letter, it
            leaves out the letters that it has not finished.
        miss_penalty : float, default 0
            With "entropy", the penalty for a miss, in bits.
        time_limit : float or None, default 10
            With "optimal", the time allowed in seconds. If no letter has been proven the best by
            then, the call raises WordleSimError.
        """
        strategy = Strategy.of(by, miss_penalty, time_limit)
        strategy.check_time_limit(ADVICE_SECONDS)
        return advise(self._dictionary, pattern, incorrect, strategy)

    def evaluate(
        self,
        by: StrategyName = "entropy",
        *,
        secrets: Words | None = None,
        miss_penalty: float = 0,
        time_limit: float | None = EVALUATION_SECONDS,
        workers: int | None = None,
        executor: Executor | None = None,
        progress: Progress = False,
    ) -> Evaluation:
        """Play a game on each of many words by one strategy, and count its guesses and misses.

        Parameters
        ----------
        by, miss_penalty, time_limit
            As in `advise`, except that the default `time_limit` is 120 seconds.
        secrets : word, WordPool, path, list name or iterable of str, optional
            The hidden words. By default, every word of the dictionary is played.
        workers, executor, progress
            As in `wordlesim.simulate`.

        Returns
        -------
        Evaluation
            The totals of all the games, and of each length of word.
        """
        runner = Runner(workers, executor, progress)
        listed = dictionary = self._dictionary
        if isinstance(secrets, str) and secrets not in bundled.NAMES:
            secrets = [secrets]
        if secrets is not None:
            listed = Dictionary(secrets, fold_of(dictionary.alphabet))
        strategy = Strategy.of(by, miss_penalty, time_limit)
        strategy.check_time_limit(EVALUATION_SECONDS)
        return evaluate(strategy, find_secrets(dictionary, listed), runner)


def advise(
    dictionary: Dictionary, pattern: str, incorrect: str | Iterable[str], strategy: Strategy
) -> Advice:
    shown, missed = _pattern.parse(pattern, incorrect, dictionary.alphabet)
    group = dictionary.of_length(len(shown))
    if group is None or not (rows := group.matches(shown, missed)):
        return Advice([], [])
    if STRATEGIES[strategy.number] == "optimal":
        ranked = _rank_exactly(group, rows, strategy)
    else:
        with group.searches.borrow() as search:
            ranked = search.rank(rows, strategy.number, strategy.penalty)
    unguessed, alphabet = dictionary.letters.difference(shown, missed), group.alphabet
    letters = [(alphabet[i], value) for i, value in ranked if alphabet[i] in unguessed]
    return Advice(letters, CandidateWords(group, rows))


def _rank_exactly(
    group: LengthGroup, rows: bytearray, strategy: Strategy
) -> list[tuple[int, float]]:
    size = len(CandidateWords(group, rows))
    rank = partial(LetterSearch(group.index).rank_exactly, rows, deadline=strategy.deadline)
    try:
        found = Runner(1).run(rank, Workload())
    except Stopped:
        raise strategy.too_large(f"{size:,} candidates") from None
    found.sort(key=lambda letter: (not letter[2], letter[1], letter[0]))
    return [(symbol, total / size) for symbol, total, _ in found]
