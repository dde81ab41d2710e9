"""A model as a Python user meets it, and its words as other tools write them."""

from pathlib import Path

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors, Word2Vec
from texts import corpus_of, gold_text, made_up_text

from corsimtools.base.errors import CorsimError
from corsimtools.embeddings.formats import load_model
from corsimtools.embeddings.model import Model
from corsimtools.embeddings.training import train
from corsimtools.evaluation.gold import read_gold
from corsimtools.evaluation.neighbors import neighbors
from corsimtools.evaluation.overlap import overlap
from corsimtools.evaluation.wordsim import cosines, wordsim
from corsimtools.text.normalization import Normalization

TEXT = made_up_text(6000)


@pytest.fixture(scope="module")
def model():
    return train(corpus_of(TEXT, "news"), dim=8, neg=2, epochs=5)


def test_a_model_acts_as_a_mapping(model):
    word = model.words[3]
    assert np.array_equal(model[word.upper()], model.vectors[3])
    assert (word in model, word + "qq" in model, 3 in model) == (True, False, False)
    with pytest.raises(KeyError, match="no vector"):
        model[word + "qq"]
    assert repr(model) == f"<Model news: fasttext, {len(model.words)} words, 8 dimensions>"


def test_gensim_gets_the_same_vectors_neighbours_and_counts(model):
    keyed, word = model.to_gensim(), model.words[3]
    assert np.array_equal(keyed[word], model[word])
    assert keyed.get_vecattr(word, "count") == TEXT.split().count(word)
    assert np.allclose(keyed.get_vector(word + "qq", norm=True), model.lookup([word + "qq"], True).vectors, atol=1e-6)
    theirs = [found for found, _ in keyed.most_similar(word, topn=11) if found != "</s>"]
    assert [row["neighbor"] for row in neighbors(model, word)] == theirs[:10]
    keyed.recalc_char_ngram_buckets()  # as gensim does when it loads saved vectors
    keyed.adjust_vectors()
    assert np.allclose(keyed[word], model[word], atol=1e-5)


@pytest.mark.parametrize(("kind", "options"), [(Word2Vec, {}), (FastText, {"bucket": 500})])
def test_gensim_models_and_vectors_are_taken(kind, options):
    theirs = kind([line.split() for line in TEXT.splitlines()], vector_size=8, epochs=1, workers=1, **options)
    word = theirs.wv.index_to_key[5]
    for given in (theirs, theirs.wv):
        assert np.array_equal(Model.from_gensim(given)[word], theirs.wv[word])
        row = neighbors(given, word, k=1).rows[0]
        assert (row["neighbor"], row["count"]) == (theirs.wv.most_similar(word)[0][0], TEXT.split().count(word))
    if kind is FastText:
        unseen = Model.from_gensim(theirs).lookup(["qqrye"], subword=True).vectors
        assert np.allclose(unseen, theirs.wv.get_vector("qqrye", norm=True), atol=1e-6)


def test_counts_that_gensim_makes_up_are_not_shown(write):
    keyed = KeyedVectors.load_word2vec_format(write("3 2\nrye 1 0\noat 1 1\ncorn 0 1\n"))
    assert {row["count"] for row in neighbors(keyed, "rye")} == {None}


def test_models_and_gold_come_in_any_form_and_number(model, tmp_path, write):
    model.save(path := tmp_path / "news.emb")
    gold = write(gold_text(), "gold.txt")
    expected = wordsim([model], [read_gold(gold)]).rows
    assert wordsim(path, gold).rows == wordsim(model, str(gold)).rows == expected
    table = wordsim([model, str(path), model.to_gensim()], [gold])
    assert [row["model"] for row in table] == list(table.settings["models"]) == ["news", "news+", "gensim"]
    assert {row["spearman"] for row in table} == {expected[0]["spearman"]}
    assert overlap({"x": model, "y": path}, model.words[3]).rows[0]["targets"] == 1
    assert [row["model"] for row in neighbors([model, path], model.words[3], k=1)] == ["news", "news+"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: neighbors(np.eye(3), "rye"), "expected a Model.*not ndarray"),
        (lambda model: neighbors(model, 3), "expected a word.*not int"),
        (lambda model: neighbors(model, "rye", k="5"), "not str"),
        (lambda model: overlap([model, None]), "expected a Model.*not NoneType"),
        (lambda model: overlap(model), "at least two"),
        (lambda model: wordsim(model, [("rye", "oat", 1)]), "expected a Gold.*not tuple"),
        (lambda model: Model.from_gensim({"rye": [1]}), "expected gensim.*not dict"),
        (lambda model: model[0], "expected a word"),
    ],
)
def test_wrong_types_get_clear_errors(model, call, message):
    with pytest.raises(CorsimError, match=message):
        call(model)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("oat_NOUN rye_NOUN rye_VERB", "part-of-speech"),
        ("oat-n Rye-n rye-v", "part-of-speech"),
        ("/c/en/oat /c/en/rye /c/en/hay", "ConceptNet"),
        ("rye ▁rye ▁oat", "SentencePiece"),
    ],
)
@pytest.mark.parametrize("only", [None, ["rye"]])
def test_marked_keys_match_plain_words(write, remarks, keys, said, only):
    path = write("".join(f"{key} {row} 1\n" for row, key in enumerate(keys.split())))
    assert load_model(path, only=only)["rye"].tolist() == [1, 1]
    assert said in remarks.text


def test_a_tag_finds_its_own_part_of_speech(write):
    model = load_model(write("run_NOUN 1 0\nrun_VERB 0 1\n"))
    assert [model[word].tolist() for word in ("run-v", "Run_NN", "run_VERB")] == [[0, 1], [1, 0], [0, 1]]
    assert "run-j" not in model
    gold = read_gold(write("run-v\trun-n\t1\nrun-v\trun-v\t9\nrun-j\trun-n\t5\n", "gold.txt"))
    assert np.array_equal(cosines(model, gold), [0, 1, np.nan], equal_nan=True)


def test_a_file_of_several_languages_needs_one_named(write):
    path = write("/c/de/gift 1 0\n/c/en/gift 0 1\n")
    assert load_model(path, Normalization("eng"))["gift"].tolist() == [0, 1]
    with pytest.raises(CorsimError, match="several languages.*--lang"):
        load_model(path)["gift"]


@pytest.mark.parametrize("key", ["hot_dog", "Hot_Dog", "Hot Dog"])
def test_a_phrase_takes_its_own_key_before_the_mean_of_its_words(write, key):
    path = write(f"hot 1 0\ndog 1 0\n{key} 0 1\n")
    assert load_model(path, only=["hot dog"])["hot dog"].tolist() == [0, 1]


def test_a_model_of_the_first_spelling_rules_finds_its_own_words(tmp_path):
    old = load_model(Path(__file__).parent / "data/spelling-1.emb")  # made by 0.1.0, with --lang ron
    assert old.lookup(old.words).rows == [[row] for row in range(len(old))]
    for today, then in [("Flax", "\ufb02ax"), ("\u0219i", "\u015fi"), ("\u015eI", "\u015fi"), ("كتاب", "ﻛﺘﺎﺏ")]:
        assert old.lookup([today]).rows == [[old.words.index(then)]]
    words = list(dict.fromkeys(old.spellings))
    rows = [old.spellings.index(word) for word in words]
    new = Model("new", words, old.vectors[rows], old.normalization.current(), settings=old.settings)
    old.save(tmp_path / "again.emb")
    assert [row["overlap"] for row in overlap([old, new, tmp_path / "again.emb"], k=2)] == [100, 100, 100]
