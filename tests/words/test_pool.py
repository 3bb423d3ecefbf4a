import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial

import numpy as np
import pytest

import wordlesim as ws
from tests.plain import digest
from wordlesim._words import bundled, encoding

STUDY_POOLS = [
    ws.SimpleWordPool,
    ws.ScrambledWordPool,
    ws.SyntheticWordPool,
    ws.WeightedWordPool,
    ws.CommonWordPool,
]


@pytest.mark.parametrize(
    ("name", "size", "expected"),
    [
        ("answers", 2315, "f40e47975cf360ff"),
        ("guesses", 12972, "feacc549249b5dcb"),
        ("nyt-answers", 2309, "c495f6cbc3647535"),
        ("nyt-guesses", 14855, "ba86911aea83d038"),
        ("nyt-likely", 3158, "3e443482b78dee0f"),
    ],
)
def test_the_wordle_lists_are_whole_sorted_and_weighted(name, size, expected):
    pool = ws.WordPool.named(name, weighted=True)
    assert (len(pool), digest(pool)) == (size, expected)
    assert pool[int(pool.weights.argmax())] == "which"
    assert pool.weights.min() >= 1


def test_english_is_whole():
    lists = [bundled.letters("english", length) for length in bundled.english_lengths()]
    words = sorted(word for letters in lists for word in encoding.decode(letters, bundled.ALPHABET))
    assert (len(words), digest(words)) == (242_844, "65cb26d426292a24")
    pool = ws.WordPool.named("english", length=3, weighted=True)
    assert pool.weights[pool.index("the")] > pool.weights[pool.index("gnu")]


def test_the_study_pools_are_what_their_names_say():
    simple, scrambled, synthetic, weighted, common = (make(rng=1) for make in STUDY_POOLS)
    assert len(set(scrambled)) == len(set(synthetic)) == len(simple) == 12972
    assert [sorted(word) for word in scrambled] == [sorted(word) for word in simple]
    assert sum(word in simple for word in scrambled) < 1000
    assert sum(word in simple for word in synthetic) < 50
    assert list(weighted) == list(simple)
    is_common = np.array([word in common for word in weighted])
    assert is_common.sum() == 2000
    assert weighted.weights[is_common].min() >= weighted.weights[~is_common].max()
    assert scrambled == ws.ScrambledWordPool(rng=1) != ws.ScrambledWordPool(rng=2)


@pytest.mark.parametrize("make", STUDY_POOLS)
def test_a_filter_gives_a_new_pool_of_the_same_class(make):
    pool = make(rng=1)
    before = list(pool)
    kept = pool.apply_filter(lambda word: word[0] == "b")
    assert type(kept) is make
    assert list(kept) == [word for word in before if word[0] == "b"]
    assert list(pool) == before
    if pool.weights is not None:
        assert kept.weights.tolist() == [pool.weights[pool.index(word)] for word in kept]


def test_words_keep_their_order_and_duplicates_merge():
    pool = ws.WordPool(["Pöllö", "crane", "po\u0308llo\u0308 "], [1, 2, 4])
    assert (list(pool), pool.weights.tolist()) == (["pöllö", "crane"], [5, 2])
    assert (pool[-1], pool.index("CRANE"), "PÖLLÖ" in pool, 5 in pool) == ("crane", 1, True, False)
    assert "".join(pool.alphabet[i] for i in pool.array[0]) == "pöllö"
    assert list(ws.WordPool({"b", "c", "a"})) == ["a", "b", "c"]
    assert [a + b for a in pool[1:] for b in pool] == ["cranepöllö", "cranecrane"]


def test_a_pool_cannot_be_changed_even_after_pickling():
    weights = np.array([1.0, 2.0])
    pool = ws.WordPool(["ab", "cd"], weights, rng=1)
    weights[0] = 9
    copy = pickle.loads(pickle.dumps(pool))
    assert copy == pool == ws.WordPool(["ab", "cd"], [1, 2])
    assert copy.pick_n(20) == pool.pick_n(20)
    for array in (pool.array, pool.weights, copy.array, copy.weights):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


def test_picks_follow_the_weights():
    pool = ws.WordPool(["a", "b", "c", "d"], [0, 1, 3, 0], rng=1)
    for picks in ([pool.pick() for _ in range(4000)], pool.pick_n(4000)):
        assert Counter(picks) == pytest.approx({"b": 1000, "c": 3000}, abs=120)
    assert sorted(pool.pick_n(2)) == ["b", "c"]
    assert set(pool.apply_filter(lambda word: word in "ad").pick_n(30)) == {"a", "d"}


def test_threads_share_one_stream_of_picks():
    pool, alone = ws.SimpleWordPool(rng=1), ws.SimpleWordPool(rng=1)
    with ThreadPoolExecutor(4) as threads:
        picks = Counter(threads.map(lambda _: pool.pick(), range(2000)))
    assert picks == Counter(alone.pick() for _ in range(2000))


def test_the_limits_themselves_are_allowed():
    symbols = [chr(0x4E00 + i) for i in range(255)]
    pool = ws.WordPool([symbol * 20 for symbol in symbols])
    assert ws.Robot(pool, opener="z" * 20).solve(ws.Puzzle(pool[254])).solution == pool[254]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ws.WordPool([]), "at least one word"),
        (lambda: ws.WordPool("crane"), r"Path\(...\) for a file, or \[...\]"),
        (lambda: ws.WordPool(["ab", "abc"]), "'abc' has 3"),
        (lambda: ws.WordPool(["a b"]), "holds ' '"),
        (lambda: ws.WordPool(["a" * 21]), "limit of 20"),
        (lambda: ws.WordPool([chr(0x4E00 + i) for i in range(256)]), "limit of 255"),
        (lambda: ws.WordPool(["a"] * 10_000_001), "limit of 10,000,000"),
        (lambda: ws.WordPool(["a", "b"], [1]), "one weight each"),
        (lambda: ws.WordPool(["a", "b"], [1, float("nan")]), "weight of 'b' is nan"),
        (lambda: ws.WordPool(["a", "b"], [-1, 1]), "weight of 'a' is -1"),
        (lambda: ws.WordPool(["a", "b"], [0, 0]), "all zero"),
        (lambda: ws.WordPool({"a", "b"}, [1, 2]), "no order"),
        (lambda: ws.WordPool(["a"], rng=-1), "rng must be at least 0"),
        (lambda: ws.WordPool.named("english"), "needs a length"),
        (lambda: ws.WordPool.named("answers", length=6), "only five-letter"),
        (lambda: ws.WordPool(["a"]).apply_filter(lambda word: False).pick(), "empty pool"),
        (lambda: ws.WordPool(["a"]).index("b"), "'b' is not in the pool"),
        (lambda: ws.WordPool(["a"]).encode(["b"]), "not in the pool's alphabet"),
    ],
)
def test_bad_values_name_their_cause(call, cause):
    with pytest.raises(ws.WordleSimError, match=cause):
        call()


@pytest.mark.parametrize(
    "arguments",
    [
        {"words": 5},
        {"words": [b"a"]},
        {"words": ["a"], "weights": ["1"]},
        {"words": ["a"], "rng": ""},
    ],
)
def test_wrong_types_are_type_errors(arguments):
    with pytest.raises(TypeError):
        ws.WordPool(**arguments)


def test_a_filtered_subclass_keeps_its_state_and_drops_its_caches():
    class Labeled(ws.WordPool):
        __slots__ = ("label",)

        @cached_property
        def first(self):
            return self[0]

    pool = Labeled({"aa": 1, "bb": 2})
    pool.label = pool.first
    kept = pool.apply_filter(lambda word: word == "bb")
    assert (kept.label, kept.first, kept.weights.tolist()) == ("aa", "bb", [2])


@pytest.mark.parametrize(
    "make",
    [lambda: [1, 2], lambda: np.arange(3), lambda: np.int8(4), lambda: 2**300]
    + [partial(kind, 5) for kind in (np.random.SeedSequence, np.random.PCG64, np.random.Philox)],
)
def test_rng_is_whatever_numpy_takes(make):
    picks = ws.WordPool("answers", rng=make()).pick_n(5)
    assert picks == ws.WordPool("answers", rng=np.random.default_rng(make())).pick_n(5)


@pytest.mark.parametrize(
    ("rng", "error"), [("1", TypeError), (1.5, TypeError), ([1, -2], ws.WordleSimError)]
)
def test_and_what_it_refuses_is_named(rng, error):
    with pytest.raises(error, match="rng"):
        ws.WordPool("answers", rng=rng)


def test_a_dicts_weights_are_never_dropped():
    assert ws.WordPool(dict.fromkeys(["ab", "ba"]), [1, 2]).weights.tolist() == [1, 2]
    with pytest.raises(ws.WordleSimError, match="weight of 'ba'"):
        ws.WordPool({"ab": 3, "ba": None})
    with pytest.raises(ws.WordleSimError, match="values are its weights"):
        ws.WordPool({"ab": 3, "ba": 1}, [1, 2])
