import numpy as np
import pytest
from gensim.models import KeyedVectors
from scipy import sparse
from texts import corpus_of, gold_text, made_up_text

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


@pytest.fixture(scope="module")
def cased():
    """A model that keeps case, of text in which every line starts with a capital."""
    text = "\n".join(line.capitalize() for line in made_up_text(30_000).splitlines())
    return train(corpus_of(text, keep_case=True), "svd", dim=20)


@pytest.mark.parametrize("name", ["m.vec", "m.bin"])
def test_a_model_is_the_same_in_every_format(cased, tmp_path, write, name):
    cased.save(tmp_path / name)
    gold = write(gold_text().title())
    first, second = wordsim([cased, tmp_path / name], gold)
    assert (first["spearman"], first["scored"]) == (second["spearman"], second["scored"])
    assert overlap([cased, tmp_path / name]).rows[0]["overlap"] == 100
    (tmp_path / f"{name}.spelling").unlink()
    assert overlap([cased, tmp_path / name]).rows[0]["overlap"] == 100


def test_models_that_spell_differently_are_compared_in_one_spelling(cased, remarks):
    rows = sorted({word.lower(): row for row, word in reversed(list(enumerate(cased.words)))}.values())
    lower = Model("lower", [cased.words[row].lower() for row in rows], cased.vectors[rows], settings=cased.settings)
    tagged = Model("tagged", [f"{word}_NOUN" for word in lower.words], lower.vectors)
    assert [row["overlap"] for row in overlap([cased, lower, tagged])] == [100, 100, 100]
    assert "spelling that all the models share" in remarks.text


def test_two_tagged_models_keep_their_tags():
    a = model_of(run_NOUN=[1, 0], run_VERB=[0, 1], race_NOUN=[1, 0.1], go_VERB=[0.1, 1])
    b = Model("b", ["run-n", "run-v", "race-n", "go-v"], a.vectors)
    assert [overlap([a, b], k=1).rows[0][name] for name in ("overlap", "targets")] == [100, 4]


def test_a_word_that_the_corpus_never_had_is_marked_and_not_scored():
    models = [train(corpus_of(made_up_text(6000, seed=seed)), dim=8, neg=2, epochs=5) for seed in (0, 1)]
    word = models[0].words[3]
    words = [word, word + "qq"]
    rows = neighbors(models[0], words, k=1)
    assert [(row["count"], row["spelling"]) for row in rows] == [(models[0].counts[3], None), (0, True)]
    rows = overlap(models, words, per_word=True)
    assert [(row["count_a"], row["spelling"]) for row in rows] == [(models[0].counts[3], False), (0, True)]
    assert overlap(models, words).rows == overlap(models, [word]).rows
    assert overlap(models, words, oov="subword").rows[0]["targets"] == 2
