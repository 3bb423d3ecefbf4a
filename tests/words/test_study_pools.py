import pytest

import wordlesim as ws

DRAWN = [ws.ScrambledWordPool, ws.PositionalWordPool, ws.SyntheticWordPool]
WORDS = ws.WordPool.named("answers", weighted=True)[::20]


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "words.csv"
    rows = [f"{word},{weight}" for word, weight in zip(WORDS, WORDS.weights, strict=True)]
    path.write_text("\n".join(["word,weight", *rows]))
    return path


@pytest.mark.parametrize("kind", [*DRAWN, ws.CommonWordPool])
def test_named_and_from_file_give_what_the_constructor_gives(kind, path):
    class Own(kind):
        def __init__(self, label):
            raise AssertionError(label)

    for made, words in [
        (kind.named("answers", rng=1), ws.WordPool.named("answers", weighted=True)),
        (kind.from_file(path, rng=1), ws.WordPool(path)),
        (Own.from_file(path, rng=1), ws.WordPool(path)),
    ]:
        expected = kind(words, rng=1)
        assert isinstance(made, kind)
        assert made == expected
        assert set(made) != set(words)
        assert made.pick_n(5) == expected.pick_n(5)


def test_the_simple_pool_is_uniform_and_the_weighted_pool_is_not(path):
    assert ws.SimpleWordPool.from_file(path) == ws.WordPool(list(WORDS))
    assert ws.SimpleWordPool.named("guesses") == ws.SimpleWordPool()
    assert ws.WeightedWordPool.from_file(path) == WORDS
    assert ws.WeightedWordPool.named("guesses") == ws.WeightedWordPool()


@pytest.mark.parametrize("kind", [ws.WeightedWordPool, ws.CommonWordPool])
def test_a_pool_that_needs_weights_refuses_to_go_without(kind, path):
    with pytest.raises(ws.WordleSimError, match="needs weights"):
        kind.named("answers", weighted=False)
    path.write_text("crane\nslate\n")
    with pytest.raises(ws.WordleSimError, match="needs weights"):
        kind.from_file(path)


@pytest.mark.parametrize("kind", [*DRAWN, ws.SimpleWordPool])
def test_a_uniform_pool_refuses_to_read_weights(kind, path):
    with pytest.raises(ws.WordleSimError, match="picks uniformly"):
        kind.named("answers", weighted=True)
    with pytest.raises(ws.WordleSimError, match="picks uniformly"):
        kind.from_file(path, weight_column="weight")
    assert len(kind.from_file(path, weight_column="none")) == len(WORDS)
