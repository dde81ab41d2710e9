"""The Python API, as a newcomer would try it in a notebook."""

import json

import numpy as np
import pandas as pd
import pytest
from texts import made_up_text

import corsimtools as ct
from corsimtools.cli.commands import COMMANDS

HERE = ct.Executor(jobs=1)


@pytest.fixture(scope="module")
def news(corpora):
    return ct.read_corpus(corpora / "news.txt")


def test_every_command_has_its_function_and_nothing_loads_before_it_is_used(sh):
    assert set(COMMANDS) - {"study"} <= set(ct.__all__)
    assert all(callable(getattr(ct, name)) for name in ct.__all__)
    assert sh("python -c 'import sys, corsimtools; print(\"numpy\" in sys.modules)'").strip() == "False"


def test_texts_in_any_container_make_the_same_corpus(write):
    texts = ["Rye, oat.", "Corn\r\ngrows"]
    expected = ct.read_corpus(write("\n".join(texts))).fingerprint
    column = pd.Series([texts[0], None, texts[1]], index=[7, 3, 5])
    for given in (texts, iter(texts), np.array(texts), column, [["Rye", ",", "oat"], ("Corn\n", "grows")]):
        corpus = ct.Corpus.from_texts(given)
        assert (corpus.fingerprint, len(corpus.documents)) == (expected, 2)
    frame = pd.DataFrame({"text": texts, "year": [1850, None]}, index=[9, 8])
    assert ct.normalize(ct.Corpus.from_texts(frame.text, fields=frame[["year"]], where="year=1850")) == "rye oat\n"


def test_a_corpus_and_its_path_give_the_same_results(corpora, news):
    path, wiki = corpora / "news.txt", corpora / "wiki.txt"
    assert ct.rho([news, wiki]).rows == ct.rho([path, wiki]).rows == ct.rho(ct.featurize(ct.chunk([path, wiki]))).rows
    assert ct.homogeneity(news).rows == ct.homogeneity(str(path)).rows
    assert ct.vocab(news) == ct.vocab(path)
    assert ct.sample(news, 500)[0].fingerprint == ct.sample(path, 500)[0].fingerprint
    assert np.array_equal(
        ct.train(news, model="svd", dim=5).vectors, ct.train(path, ct.Settings.of("svd", dim=5)).vectors
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda news: ct.train(["Rye is ripe.", "So is oat."]), "Corpus.from_texts"),
        (lambda news: ct.train(pd.Series(["Rye is ripe."])), "Corpus.from_texts"),
        (lambda news: ct.train([["rye", "oat"]]), "Corpus.from_texts"),
        (lambda news: ct.rho(pd.DataFrame({"text": ["rye"]})), "not DataFrame"),
        (lambda news: ct.audit(7), "not int"),
        (lambda news: ct.Corpus.from_texts(pd.DataFrame({"text": ["rye"]})), "one column"),
        (lambda news: ct.Corpus.from_texts([1, 2]), "not int"),
        (lambda news: ct.Corpus.from_texts(["rye"], fields={"year": [1, 2]}), "2 values of year"),
        (lambda news: ct.train(news, dims=5), "did you mean 'dim'"),
        (lambda news: ct.tune(news, grid={"wins": [2]}), "did you mean 'win'"),
        (lambda news: ct.read_corpus(news, keep_case=True), "other settings of spelling"),
        (lambda news: list(ct.featurize(["rye"])), "not str"),
    ],
)
def test_a_wrong_argument_gets_a_clear_error(news, call, message):
    with pytest.raises(ct.CorsimError, match=message):
        call(news)


def test_settings_from_a_models_name_alone_work(news):
    assert ct.train(news, ct.Settings("ppmi")).vectors.nnz == ct.train(news, "ppmi").vectors.nnz


def test_tables_show_and_convert():
    table = ct.Table("t", ("word",), [{"word": f"<b>{number}", "score": number / 7} for number in range(200)])
    assert table.to_pandas().to_dict("records") == table.rows
    assert "&lt;b&gt;1<" in table._repr_html_()
    assert "<b>" not in table._repr_html_()
    assert len(repr(table).splitlines()) == 12


def test_rows_of_one_name_all_reach_the_json():
    table = ct.Table("t", ("corpus",), [{"corpus": "news", "score": score} for score in (1, 2, 3)])
    assert [row["score"] for row in json.loads(table.to_json())["t"].values()] == [1, 2, 3]


def test_two_samples_of_one_corpus_stay_apart(news):
    rows = ct.rho(ct.chunk(ct.Sampler(news).disjoint([20_000, 20_000]), size=5000)).rows
    assert [(row["a"], row["b"]) for row in rows] == [("news", "news"), ("news", "news+"), ("news+", "news+")]


def test_every_repr_is_short(news, corpora):
    chunk = next(ct.chunk(news))
    things = [news, news.documents, chunk, next(ct.featurize([chunk])), ct.Sampler(news), ct.vocab(news)]
    things += [ct.read_gold(corpora / "gold.txt"), ct.train(news, "ppmi")]
    things.append(ct.tune(news, corpora / "gold.txt", model="ppmi", win=2, cds=1, neg=1, executor=HERE))
    assert [thing for thing in map(repr, things) if len(thing) > 150] == []


def test_what_is_dropped_shows_without_logging(sh):
    (sh.folder / "odd.txt").write_text(made_up_text(2400))
    done = sh.run("python -c 'import corsimtools; list(corsimtools.chunk(\"odd.txt\", size=1000))'")
    assert (done.stdout, "400 words" in done.stderr) == ("", True)
