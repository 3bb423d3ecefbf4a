"""The rules in plain Python, as the reference for the compiled kernels."""

import hashlib
import inspect
import os
import pickle
from collections import Counter, defaultdict
from functools import cache, lru_cache, wraps
from pathlib import Path

from hypothesis import strategies as st

KEPT = Path(__file__).parents[1] / "build" / "references"


def remembered(reference):
    """Keep a slow reference's results on disk, for the other tiers and the sanitizers. The key
    covers its arguments, by their repr, and the source of its module and of this one."""
    source = Path(__file__).read_bytes() + Path(inspect.getfile(reference)).read_bytes()

    @wraps(reference)
    def recall(*arguments):
        path = (
            KEPT
            / hashlib.sha256(source + repr((reference.__name__, arguments)).encode()).hexdigest()
        )
        if not path.exists():
            KEPT.mkdir(parents=True, exist_ok=True)
            (temporary := KEPT / str(os.getpid())).write_bytes(pickle.dumps(reference(*arguments)))
            temporary.replace(path)
        return pickle.loads(path.read_bytes())

    return recall


@lru_cache(1 << 16)
def colors(guess, answer):
    spare = Counter(a for g, a in zip(guess, answer, strict=True) if g != a)
    result = ""
    for g, a in zip(guess, answer, strict=True):
        if g == a:
            result += "G"
        elif spare[g] > 0:
            spare[g] -= 1
            result += "Y"
        else:
            result += "B"
    return result


def code(guess, answer):
    return sum("BYG".index(color) * 3**i for i, color in enumerate(colors(guess, answer)))


def split(guess, candidates):
    parts = defaultdict(list)
    for answer in candidates:
        parts[colors(guess, answer)].append(answer)
    return dict(parts)


@lru_cache(1 << 16)
def allows(mode, guess, seen, word):
    """Whether `word` may be played after `guess` scored `seen`."""
    if mode != "hard":
        return mode == "normal" or colors(guess, word) == seen
    shown = Counter(letter for letter, color in zip(guess, seen, strict=True) if color != "B")
    greens_stay = all(g == w for g, w, color in zip(guess, word, seen, strict=True) if color == "G")
    return greens_stay and shown <= Counter(word)


def robot_odds(weights, answer):
    """The exact all-greens chance and mean guesses of a robot whose pool is {word: weight}."""

    @cache
    def odds(candidates):
        total = sum(weights[word] for word in candidates)
        greens = guesses = 0
        for guess in candidates:
            chance = weights[guess] / total if total else 1 / len(candidates)
            seen = colors(guess, answer)
            later = (1, 0) if guess == answer else odds(tuple(split(guess, candidates)[seen]))
            greens += chance * later[0] * ("Y" not in seen)
            guesses += chance * (1 + later[1])
        return greens, guesses

    return odds(tuple(weights))


@st.composite
def word_lists(draw, count=1, max_length=20, max_size=70):
    """Lists of distinct words of one length, over so few symbols that letters repeat."""
    length = draw(st.integers(1, max_length))
    alphabet = draw(st.sampled_from(["ab", "abc", "abcde", "aäöß=+12"]))
    word = st.text(alphabet, min_size=length, max_size=length)
    return [draw(st.lists(word, min_size=1, max_size=max_size, unique=True)) for _ in range(count)]


def digest(words):
    """The hash by which published lists are known."""
    return hashlib.sha256("".join(f"{word}\n" for word in words).encode()).hexdigest()[:16]


def random_words(rng, count, length, alphabet):
    """Up to `count` distinct words from a random.Random."""
    return list(dict.fromkeys("".join(rng.choices(alphabet, k=length)) for _ in range(count)))
