import io
import pickle
import random

import numpy as np
import pytest
from hypothesis import given

import wordlesim as ws
from tests import plain, processes
from wordlesim import _core


@pytest.mark.parametrize(
    ("guess", "answer", "colors"),
    [
        ("speed", "erase", "YBYYB"),
        ("geese", "those", "BBBGG"),
        ("error", "elder", "GBBBG"),
        ("sease", "essay", "YYYYB"),
        ("PO\u0308LLO\u0308", "pöllo", "GGGGB"),
    ],
)
def test_repeated_letters_and_accents_score_by_the_rules(guess, answer, colors):
    assert str(ws.score(guess, answer)) == colors


@given(plain.word_lists(2))
def test_every_way_of_scoring_agrees_with_the_reference(tier, lists):
    guesses, answers = lists[0][:6], lists[1]
    expected = [[plain.code(guess, answer) for answer in answers] for guess in guesses]
    assert ws.score_matrix(guesses, answers).tolist() == expected
    assert ws.score_pairs([guesses[0]] * len(answers), answers).tolist() == expected[0]
    assert [ws.score(guesses[0], answer).code for answer in answers] == expected[0]


@pytest.mark.parametrize("length", range(1, 21))
def test_each_length_scores_in_the_smallest_type(tier, length):
    words = plain.random_words(random.Random(length), 150, length, "abcd")
    matrix = ws.score_matrix(words[:9], words)
    assert matrix.dtype == np.min_scalar_type(3**length - 1)
    assert matrix.tolist() == [
        [plain.code(guess, answer) for answer in words] for guess in words[:9]
    ]


def test_a_large_matrix_of_any_bytes_is_the_same_on_threads(tier):
    rng = np.random.default_rng(1)
    guesses, answers = (rng.integers(250, 256, (n, 6), np.uint8) for n in (300, 40_001))
    matrix = ws.score_matrix(guesses, answers, same_alphabet=True, workers=3)
    rows, columns = rng.integers(0, 300, 5000), rng.integers(0, 40_001, 5000)
    pairs = ws.score_pairs(guesses[rows], answers[columns], same_alphabet=True)
    assert (matrix[rows, columns] == pairs).all()
    serial = ws.score_matrix(guesses, np.asfortranarray(answers), same_alphabet=True, workers=1)
    assert (matrix == serial).all()


def test_order_repeats_and_empty_lists_are_kept():
    assert ws.score_matrix(["ba", "ab", "ba"], ["ab", "ab"]).tolist() == [[4, 4], [8, 8], [4, 4]]
    assert ws.score_matrix([], ["ab"]).shape == (0, 1)
    assert ws.score_matrix(["ab"], []).shape == (1, 0)
    assert ws.score_pairs([], []).shape == (0,)


def test_pairs_are_written_to_out():
    pool, out = ws.WordPool(["ab", "ba"]), np.zeros(4, np.uint8)
    ws.score_pairs(pool.encode(["ab", "ab"]), pool, out=out[::2])
    assert out.tolist() == [8, 0, 4, 0]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: ws.score("ab", "abc"), ws.WordleSimError, "2 symbols, not 3"),
        (lambda: ws.score("a" * 21, "a" * 21), ws.WordleSimError, "limit of 20"),
        (lambda: ws.score("", ""), ws.WordleSimError, "empty"),
        (lambda: ws.score(1, "a"), TypeError, "str"),
        (lambda: ws.score_matrix(["ab"], ["abc"]), ws.WordleSimError, "2 symbols but"),
        (lambda: ws.score_matrix("crane", "answers"), ws.WordleSimError, r"Path\(...\)"),
        (lambda: ws.score_matrix(np.zeros((1, 5), int), "answers"), TypeError, "uint8"),
        (lambda: ws.score_matrix(*[np.zeros(5, np.uint8)] * 2), ws.WordleSimError, "shape"),
        (lambda: ws.score_matrix(*[["crane"] * 92_682] * 2), ValueError, "8 GiB"),
        (lambda: ws.score_pairs(["a"], ["a", "b"]), ws.WordleSimError, "pair up"),
        (lambda: ws.score_pairs(["a"], ["a"], out=np.zeros(2, "u1")), ws.WordleSimError, "shape"),
        (lambda: ws.WordScore("BYZ"), ws.WordleSimError, "'z'"),
        (lambda: ws.WordScore(""), ws.WordleSimError, "1 to 20"),
        (lambda: ws.WordScore.from_code(243, 5), ws.WordleSimError, "at most 242"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize(
    "typed", ["bybgg", "B P B G G", "01022", "⬛\ufe0f🟦⬜🟩🟧", [0, 1, 0, 2, 2]]
)
def test_a_score_reads_as_people_type_it(typed):
    assert ws.WordScore(typed) == ws.WordScore.from_code(3 + 2 * 27 + 2 * 81, 5)


def test_a_score_is_an_immutable_value():
    score = ws.WordScore("BYG")
    assert (repr(score), score.emoji(), score.get(1)) == ("BYG", "⬛🟨🟩", ws.LetterScore.YELLOW)
    assert score.get_all() == list(ws.LetterScore)
    assert {score, pickle.loads(pickle.dumps(score)), ws.WordScore("BYGB")} == {
        ws.WordScore("byg"),
        ws.WordScore("bygb"),
    }
    with pytest.raises(AttributeError):
        score._code = 0


def test_the_tier_can_be_forced_and_never_falls_back_silently():
    code = "from wordlesim import _core; print(_core.tier())"
    assert processes.python(code, WORDLESIM_SIMD="portable").stdout == "portable\n"
    assert processes.python(code, WORDLESIM_SIMD="").stdout == _core.tiers()[0] + "\n"
    assert "WORDLESIM_SIMD='mmx' is not" in processes.python(code, WORDLESIM_SIMD="mmx").stderr


FORMS = {
    "pool": lambda pool: pool,
    "words": list,
    "array": lambda pool: pool.array,
    "copy": lambda pool: np.array(pool.array[[0, 1]], order="F"),
    "encoded": lambda pool: pool.encode(list(pool)),
    "pickled": lambda pool: pickle.loads(pickle.dumps(pool.array)),
    "subset": lambda pool: ws.WordPool([*pool, "qqq"])[:2].array,
}


@pytest.mark.parametrize("guess_form", FORMS)
@pytest.mark.parametrize("answer_form", FORMS)
def test_arrays_of_two_pools_score_as_their_words(guess_form, answer_form):
    guesses = FORMS[guess_form](ws.WordPool(["abc", "zay"]))
    answers = FORMS[answer_form](ws.WordPool(["xyz", "cya"]))
    assert ws.score_matrix(guesses, answers).tolist() == [[0, 10], [10, 12]]
    assert ws.score_pairs(guesses, answers).tolist() == [0, 12]


def test_an_array_keeps_its_pools_fold():
    folded, plain = ws.WordPool(["pé"], fold="accents"), ws.WordPool(["pè"])
    assert ws.score_pairs(folded.array, plain.array) == ws.score_pairs(plain, folded.array) == 8


def saved_and_loaded(array):
    file = io.BytesIO()
    np.save(file, array.view(np.uint8))
    file.seek(0)
    return np.load(file)


KEEPS_ALPHABET = {
    "stack": lambda array: np.stack(list(array)),
    "vstack": lambda array: np.vstack([array[:1], array[1:]]),
    "hstack": lambda array: np.hstack([array[:, :2], array[:, 2:]]),
    "concatenate": lambda array: np.concatenate([array[:1], array[1:]]),
    "astype": lambda array: array.astype(np.uint8),
    "pickle": lambda array: pickle.loads(pickle.dumps(np.stack(list(array)))),
}
LOSES_ALPHABET = {
    "save": saved_and_loaded,
    "list": lambda array: np.array(array.tolist(), np.uint8),
    "wider": lambda array: array.astype(int).astype(np.uint8),
    "arithmetic": lambda array: array + 0,
}
LISTS = [
    (["crane", "abbey"], ["zesty", "crate"]),
    (["añejo", "dueño", "árbol"], ["señor", "sueño"]),
    (["слово", "буква"], ["книга", "слава"]),
]


def codes_of(guesses, answers):
    return [[plain.code(guess, answer) for answer in answers] for guess in guesses]


@pytest.mark.parametrize("step", KEEPS_ALPHABET)
@pytest.mark.parametrize(("guesses", "answers"), LISTS)
def test_rebuilt_arrays_of_two_pools_score_as_their_words(step, guesses, answers):
    arrays = [KEEPS_ALPHABET[step](ws.WordPool(words).array) for words in (guesses, answers)]
    assert ws.score_matrix(*arrays).tolist() == codes_of(guesses, answers)


@pytest.mark.parametrize("step", LOSES_ALPHABET)
@pytest.mark.parametrize(("guesses", "answers"), LISTS)
def test_bare_arrays_are_refused_until_their_alphabets_are_given(step, guesses, answers):
    pools = ws.WordPool(guesses), ws.WordPool(answers)
    bare = [LOSES_ALPHABET[step](pool.array) for pool in pools]
    for score in ws.score_matrix, ws.score_pairs:
        for other in bare[1], pools[1], pools[1].array, answers:
            with pytest.raises(ws.WordleSimError, match=r"which alphabet.*same_alphabet=True"):
                score(bare[0], other)
    viewed = [array.view(pool.array.dtype) for array, pool in zip(bare, pools, strict=True)]
    assert ws.score_matrix(*viewed).tolist() == codes_of(guesses, answers)


@pytest.mark.parametrize(("guesses", "answers"), LISTS)
def test_the_arrays_of_one_game_number_their_letters_alike(guesses, answers):
    game = ws.Game(answers, guesses)
    assert game.answers.alphabet == game.candidates.alphabet == game.guesses.alphabet
    expected = codes_of(game.guesses, answers)
    bare = saved_and_loaded(game.guesses.array)
    for other in saved_and_loaded(game.answers.array), game.answers, game.answers.array:
        assert ws.score_matrix(bare, other, same_alphabet=True).tolist() == expected
    both = np.concatenate([game.guesses.array, game.answers.array])
    assert ws.score_matrix(both, answers).tolist() == expected + codes_of(answers, answers)


def test_a_games_answers_keep_their_class_weights_and_spelling():
    class Own(ws.WordPool):
        pass

    answers = Own({"limão": 1, "limpo": 3}, fold="accents")
    game = ws.Game(answers, ["limao", "zebra"])
    assert type(game.answers) is Own
    assert game.answers == answers
    assert list(game.answers) == ["limão", "limpo"]
    assert answers.alphabet == "ailmop"


@pytest.mark.parametrize("join", [np.concatenate, np.vstack, lambda parts: np.append(*parts, 0)])
def test_an_array_joined_from_two_alphabets_is_refused(join):
    mixed = join([ws.WordPool(["abc"]).array, ws.WordPool(["xyz"]).array])
    with pytest.raises(ws.WordleSimError, match="which alphabet"):
        ws.score_matrix(mixed, mixed)


def test_a_claim_of_one_alphabet_is_checked_against_what_is_known():
    pool = ws.WordPool(["xyz"])
    bare = saved_and_loaded(pool.array)
    for other, cause in [
        (ws.WordPool(["abc"]).array, "different alphabets"),
        (["xyz"], "for arrays and pools"),
        (bare + 1, "outside its pool's alphabet"),
    ]:
        with pytest.raises(ws.WordleSimError, match=cause):
            ws.score_pairs(pool, other, same_alphabet=True)
    with pytest.raises(ws.WordleSimError, match="outside its pool's alphabet"):
        ws.score_pairs((bare + 1).view(pool.array.dtype), pool)
