import gzip
import json
import pickle
import struct
import tracemalloc
from pathlib import Path

import fasttext
import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from texts import corpus_of, made_up_text

from corsimtools.base.errors import CorsimError
from corsimtools.embeddings.formats import convert, load_model, save_model
from corsimtools.embeddings.matrices import dense, unit_rows
from corsimtools.embeddings.model import Model
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.subwords import Hashing
from corsimtools.embeddings.training import train
from corsimtools.text.normalization import Normalization

DEVANAGARI = made_up_text(6000).translate(str.maketrans("bdfgklmnprstvzaeiou", "बदफगकलमनपरसतवझाेिोु"))
UNSEEN = ["किताबों", "बादेकि"]


def everything(model):
    return dense(model.vectors[0 : len(model.words)])


@settings(max_examples=40)
@given(
    st.lists(st.text("aZé9किਅ\u00a0=😀", min_size=1, max_size=4), min_size=3, max_size=3, unique=True),
    arrays(np.float32, (3, 4), elements=st.floats(-1024, 1024, width=32)),
    st.sampled_from(["m.emb", "m.vec", "m.vec.gz", "m.bin", "m.emb.zst"]),
)
def test_round_trips(tmp_path, words, vectors, name):
    save_model(Model("m", words, vectors), tmp_path / name)
    loaded = load_model(tmp_path / name)
    assert loaded.words == words
    assert np.array_equal(everything(loaded), vectors)


@pytest.mark.parametrize("kind", ["fasttext", "ppmi"])
def test_our_format_keeps_everything(tmp_path, kind):
    model = train(corpus_of(DEVANAGARI, lang="hi", word_chars="7"), Settings.of(kind, neg=2))
    save_model(model, tmp_path / "m.emb")
    loaded = load_model(tmp_path / "m.emb")
    assert (loaded.words, loaded.settings, loaded.normalization) == (model.words, model.settings, model.normalization)
    assert np.array_equal(*(dense(each.lookup(model.words + UNSEEN, subword=True).vectors) for each in (model, loaded)))


def test_a_model_in_format_1_still_opens():
    model = load_model(Path(__file__).parent / "data/format-1.emb")
    assert (model.words, model.normalization.lang, model.settings["dim"]) == (["</s>", "corn", "oat", "rye"], "eng", 2)
    assert model.lookup(["ryes"], subword=True).found[0]


def test_real_fasttext_and_gensim_read_our_files(tmp_path):
    model = train(corpus_of(DEVANAGARI), Settings.of(dim=4, neg=2, epochs=5))
    words = [word for word in model.words if word != "</s>"] + UNSEEN
    ours = model.lookup(words, subword=True).vectors
    save_model(model, tmp_path / "m.bin")
    save_model(model, tmp_path / "m.vec")
    for theirs in (fasttext.load_model(str(tmp_path / "m.bin")), load_facebook_vectors(tmp_path / "m.bin")):
        found = unit_rows(np.array([theirs[word] for word in words]))[0]
        assert np.allclose(found, ours, atol=1e-4)
    assert np.array_equal(KeyedVectors.load_word2vec_format(tmp_path / "m.vec").vectors, model.vectors)


@pytest.mark.parametrize(("minn", "maxn"), [(3, 6), (1, 2)])
def test_we_read_real_fasttext_and_hash_as_it_does(write, tmp_path, minn, maxn):
    real = fasttext.train_unsupervised(
        str(write(DEVANAGARI)), dim=10, epoch=1, minn=minn, maxn=maxn, bucket=5000, thread=10, verbose=0
    )
    real.save_model(str(tmp_path / "named-oddly.txt"))
    words = real.words + UNSEEN + ["a", "é𐌰"]
    owners, buckets = Hashing(minn, maxn, 5000).ngrams(words)
    for number, word in enumerate(words):
        assert sorted(buckets[owners == number]) == sorted(
            row - len(real.words) for row in real.get_subwords(word)[1] if row >= len(real.words)
        )
    found = load_model(tmp_path / "named-oddly.txt").lookup(words, subword=True).vectors
    assert np.allclose(found, unit_rows(np.array([real[word] for word in words]))[0], atol=1e-5)


def test_word2vec_binary_is_recognised_by_content(tmp_path):
    theirs = KeyedVectors(7)
    theirs.add_vectors(["rye", "किताब", "oat"], np.random.default_rng(0).normal(size=(3, 7)))
    theirs.save_word2vec_format(tmp_path / "m.vec", binary=True)
    model = load_model(tmp_path / "m.vec")
    assert model.words == theirs.index_to_key
    assert np.array_equal(everything(model), theirs.vectors)


@pytest.mark.parametrize(
    ("content", "words", "said"),
    [
        ("2 2\n9\u00a0kg 1 0 \n\u00a0 0 1 \n", ["9\u00a0kg", "\u00a0"], ""),
        ("3 2\nrye 1 0\noat 0 1\nrye 1 1\n", ["rye", "oat"], "1 duplicate"),
        (b"2 2\nx\xe0\xa4 1 0\nx\xe0\xa5 0 1\n", ["x\udce0\udca4", "x\udce0\udca5"], "2 damaged"),
        ("rye 1 0\n. . . 0 1", ["rye", ". . ."], ""),
        ("1 2\nrye 1 0\n<unk> 0 1\n", ["rye", "<unk>"], ""),
        ("2 2\nWorld War 2 1.00 0.00\nWeb 2.0 0.00 1.00\n", ["World War 2", "Web 2.0"], ""),
        ("Apollo 11 1.0 0.0\nrye 0.0 1.0\n", ["Apollo 11", "rye"], ""),
        ("\ufeff2 2\r\nrye\t1\t0\r\n\r\noat  0  1e0\r\n", ["rye", "oat"], ""),
        (gzip.compress(b"rye 1 0\noat 0 1\n"), ["rye", "oat"], ""),
    ],
)
def test_foreign_text(write, remarks, content, words, said):
    model = load_model(write(content))
    assert (model.words, everything(model).tolist()) == (words, [[1, 0], [0, 1]])
    assert said in remarks.text
    assert len(remarks.records) == bool(said)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("3 2\nrye 1 0\noat 0", "file.txt, line 3.*cut off"),
        ("3 2\nrye 1 0\noat 0 1\n", "2 words of 3.*cut off"),
        ("2 2\nrye 1 0\noat 0 1 1\n", "line 3.*dimension"),
        ("2 2\nrye 1.00 0.00\noat 0.00 1.00 0.25\n", "line 3.*dimension"),
        ("1 2\nrye 1 0\noat 0 1\n", "correct the header"),
        ("2 2\nrye 0.125 0.375\noat 0.625 0.87", "line 3.*cut off"),
        ("2 2\nrye 0.125 0.375\noat 0.625 1.25e-0", "line 3.*cut off"),
        ("2 2\nrye 1 0\noat 0 x\n", "line 3"),
        (b"2 2\nrye " + struct.pack("<2f", 1, 0) + b"oat \0\0", "cut off"),
        ("99999999999 300\n", "limits"),
        ("1 99999999\n", "limits"),
        ("", "empty"),
        ("Rye and oats grow here.\n", "not a model"),
        (pickle.dumps({"rye": 1}), "pickle"),
    ],
)
def test_bad_foreign_files(write, content, message):
    with pytest.raises(CorsimError, match=message):
        load_model(write(content))


def test_our_damaged_and_newer_files_are_refused_by_name(write, tmp_path):
    save_model(train(corpus_of("rye oat corn"), Settings.of(min_count=1, dim=300)), tmp_path / "m.emb")
    data = (tmp_path / "m.emb").read_bytes()
    assert len(data) < 1e6
    assert data[8] == 1  # only resamples need a later version
    for content, message in [
        (data[:-1], "damaged"),
        (data[:999] + b"!" + data[1000:], "damaged"),
        (data[:8] + b"\3" + data[9:], "newer"),
    ]:
        with pytest.raises(CorsimError, match=f"bad.emb.*{message}"):
            load_model(write(content, "bad.emb"))


def test_only_the_needed_rows_are_kept(write):
    path = write("".join(f"W{number}{' 0.123456' * 100}\n" for number in range(40_000)))
    tracemalloc.start()
    model = load_model(path, only=["w7", "w9 w11"])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert model.words == ["W7", "W9", "W11"]
    assert peak < path.stat().st_size / 3


def test_a_text_file_cut_anywhere_in_its_last_number_is_refused(write, tmp_path):
    save_model(Model("m", ["rye", "oat"], np.full((2, 5), 1 / 3, np.float32)), tmp_path / "m.vec")
    data = (tmp_path / "m.vec").read_bytes()
    assert load_model(write(data[:-1])).words == ["rye", "oat"]
    for lost in range(2, 14):
        with pytest.raises(CorsimError, match="cut off"):
            load_model(write(data[:-lost]))


def test_a_compact_bin_has_the_same_known_words_in_fasttext_and_gensim(tmp_path):
    model = train(corpus_of(DEVANAGARI), dim=10, neg=2, epochs=5)
    convert(model, tmp_path / "m.bin", compact=True)
    assert (tmp_path / "m.bin").stat().st_size < 0.01 * 4 * 10 * model.subwords.hashing.buckets
    words = [word for word in model.words if word != "</s>"]
    for theirs in (fasttext.load_model(str(tmp_path / "m.bin")), load_facebook_vectors(tmp_path / "m.bin")):
        assert np.allclose([theirs[word] for word in words], [model[word] for word in words], atol=1e-5)
    loaded = load_model(tmp_path / "m.bin")
    assert np.array_equal(loaded.counts, model.counts)
    unseen = [word + "क" for word in words[:50]]
    cosines = np.sum(loaded.lookup(unseen, True).vectors * model.lookup(unseen, True).vectors, axis=1)
    assert cosines.mean() > 0.9


@pytest.mark.parametrize("name", ["m.vec", "m.bin", "m.vec.gz"])
def test_other_formats_keep_the_spelling_beside_them(tmp_path, remarks, name):
    vectors = np.eye(2, dtype=np.float32)
    Model("m", ["kir", "kır"], vectors, Normalization("tur")).save(tmp_path / name)
    assert load_model(tmp_path / name, only=["KIR"])["KIR"].tolist() == [0, 1]
    stale = (tmp_path / f"{name}.spelling").read_bytes()
    Model("m", ["kir", "rye"], vectors).save(tmp_path / name)
    assert [file.name for file in tmp_path.iterdir()] == [name]
    (tmp_path / f"{name}.spelling").write_bytes(stale)
    assert load_model(tmp_path / name)["KIR"].tolist() == [1, 0]
    assert "written for another model" in remarks.text


def test_convert_changes_the_format_and_not_the_vectors(sh):
    sh("train news.txt --model svd --dim 8 -o m.emb && corsim convert m.emb -o m.bin && corsim convert m.bin -o m.vec")
    assert sh("corsim convert m.vec | overlap - m.emb | cut -f3").split() == ["overlap", "100.0"]
    assert "--compact" in sh.fails("corsim convert m.emb -o m.vec --compact")
    assert "use .emb, .vec or .bin" in sh.fails("corsim convert m.emb -o m.txt")
    assert "also an input" in sh.fails("corsim convert m.vec -o m.vec")
    assert "cannot record how it was trained" in sh.fails("train news.txt --resume -o m.vec")


def test_train_makes_a_model_of_each_part(sh):
    records = [{"text": made_up_text(600, seed=year), "year": year} for year in range(1895, 1905)]
    (sh.folder / "dated.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    sh("train dated.jsonl --model ppmi --split year:1900 -j 1 -o parts")
    sh("train dated.jsonl --model ppmi --where 'year<1900' -o early.emb")
    recipes = [load_model(path).settings["recipe"] for path in sh.folder.glob("parts/dated/*.emb")]
    assert len(set(recipes)) == 2
    assert load_model(sh.folder / "early.emb").settings["recipe"] in recipes
