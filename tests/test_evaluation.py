import numpy as np
import pytest
from gensim.models import KeyedVectors
from scipy import sparse
from texts import corpus_of

from corsimtools.base.errors import CorsimError
from corsimtools.embeddings.formats import load_model
from corsimtools.embeddings.model import Model
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.training import train
from corsimtools.evaluation.gold import Gold, read_gold
from corsimtools.evaluation.neighbors import neighbors
from corsimtools.evaluation.overlap import overlap
from corsimtools.evaluation.wordsim import cosines, wordsim
from corsimtools.text.normalization import Normalization

WORDS = [f"w{number}" for number in range(5000)]


def model_of(name="m", **vectors):
    return Model(name, list(vectors), np.array(list(vectors.values()), np.float32))


def keyed(model):
    vectors = KeyedVectors(model.vectors.shape[1])
    vectors.add_vectors(model.words, model.vectors)
    return vectors


def at(cosine):
    return [cosine, (1 - cosine**2) ** 0.5]


@pytest.fixture(scope="module")
def models():
    rng = np.random.default_rng(0)
    base = rng.normal(size=(5000, 12))
    return [Model(name, WORDS, (base + 0.3 * rng.normal(size=base.shape)).astype(np.float32)) for name in "ab"]


def test_overlap_matches_gensim(models):
    a, b = map(keyed, models)
    expected = [10 * len(dict(a.most_similar(word)).keys() & dict(b.most_similar(word))) for word in WORDS[:1100]]
    assert [row["overlap"] for row in overlap(models, per_word=True, top=1100).rows] == expected
    row = overlap(models).rows[0]
    assert (row["overlap"], row["targets"]) == (pytest.approx(np.mean(expected[:1000])), 1000)


def test_wordsim_matches_gensim(models, write):
    rng = np.random.default_rng(0)
    path = write("".join(f"W{a}\tw{b}\t{rng.integers(10)}\n" for a, b in rng.integers(5500, size=(300, 2))))
    pearson, spearman, unknown = keyed(models[0]).evaluate_word_pairs(path)
    row = wordsim(models[:1], [read_gold(path)]).rows[0]
    assert (row["pearson"], row["spearman"], row["scored"]) == pytest.approx(
        (pearson[0], spearman[0], 300 - 3 * unknown), abs=1e-6
    )


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_ties_are_broken_by_word_across_blocks(form):
    rng = np.random.default_rng(0)
    words, vectors = rng.permutation(WORDS).tolist(), (rng.random((5000, 3000)) < 0.0004).astype(np.float32)
    vectors[:, 0] += vectors.sum(axis=1) == 0
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).astype(float)
    rows = neighbors(Model("m", words, form(vectors)), words[:30]).rows
    for number, row in enumerate((units[:30] @ units.T).round(9)):
        expected = [word for _, word in sorted(zip(-row, words, strict=True)) if word != words[number]][:10]
        assert [found["neighbor"] for found in rows[10 * number : 10 * number + 10]] == expected


def test_the_sentence_end_is_no_neighbour():
    a = model_of(**{"rye": [1, 0], "</s>": [1, 0.01], "oat": [1, 1], "corn": [0, 1]})
    b = model_of(**{"rye": [1, 0], "</s>": [1, 0.01], "corn": [1, 1], "oat": [0, 1]})
    assert overlap([a, b], ["rye"], k=1).rows[0]["overlap"] == 0


def test_case_conventions_do_not_matter(models):
    shouting = Model("upper", [word.upper() for word in WORDS], models[0].vectors)
    assert overlap([models[0], shouting], top=50).rows[0]["overlap"] == 100


def test_unknown_targets_are_skipped_and_counted(models, remarks):
    assert overlap(models, ["w1", "W1", "rye"]).rows[0]["targets"] == 1
    assert "skipped 1 of 2 targets" in remarks.text
    with pytest.raises(CorsimError, match="none of the 1 target"):
        overlap(models, ["rye"])


def test_zero_and_nan_vectors_are_missing():
    model = model_of(rye=[1, 0], oat=[0, 0], corn=[np.nan, 1], rice=[-1, 0])
    assert model.lookup(["rye", "oat", "corn", "rye oat"]).found.tolist() == [True, False, False, False]
    assert [row["neighbor"] for row in neighbors(model, ["rye"]).rows] == ["rice"]


def test_unknown_word_policies():
    model = model_of(x=[1, 0], a=at(0.1), b=at(0.2), c=at(0.3))
    gold = Gold("g", [("x", word) for word in "abcd"], np.array([1.0, 2, 3, 4]))
    rows = [wordsim([model], [gold], oov).rows[0] for oov in ("skip", "zero")]
    assert [(round(row["spearman"], 9), row["scored"], row["pairs"]) for row in rows] == [(1, 3, 4), (-0.2, 4, 4)]
    with pytest.raises(CorsimError, match="no subword"):
        wordsim([model], [gold], "subword")
    trained = train(corpus_of("barley oats maize " * 9), Settings.of(dim=5))
    assert wordsim([trained], [Gold("g", [("barleys", "oats")], np.ones(1))], "subword").rows[0]["scored"] == 1


def test_entries_are_looked_up_as_the_model_was_normalised(write):
    model = load_model(write("kır 1 0\nkir 0 1\nमे\u095b 2 2\n"), Normalization("tur"))
    gold = Gold("g", [("KIR", "kır"), ("KİR", "kır"), ("मे\u091c\u093c", "kır kir")], np.zeros(3))
    assert cosines(model, gold) == pytest.approx([1, 0, 1])
