import os
import signal
import threading
import time

import numba
import numpy as np
import pytest
from gensim.test.utils import datapath
from texts import TOPIC_OF, WORDS, corpus_of, made_up_text

from corsimtools.base.errors import CorsimError
from corsimtools.base.kernels.compiling import kernel
from corsimtools.base.kernels.products import multiply
from corsimtools.base.kernels.rows import add_to_rows, squared_length, sum_of_rows
from corsimtools.base.kernels.simd import WIDE
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.training import train
from corsimtools.evaluation.neighbors import neighbors
from corsimtools.evaluation.overlap import overlap
from corsimtools.text.corpus import read_corpus


@pytest.fixture(scope="module")
def corpus():
    return corpus_of(made_up_text(60_000))


def topic_accuracy(model):
    rows = neighbors(model, WORDS[:, :3].ravel().tolist(), 5).rows
    return np.mean([TOPIC_OF[row["word"]] == TOPIC_OF.get(row["neighbor"]) for row in rows])


def test_the_product_matches_numpy():
    @numba.njit
    def product(out, a, b, width):
        multiply(out, 0, (a, 0, 11, 1), b, width, (0, width), ((0, 4), (6, 11)))

    for width in WIDE * np.array([1, 2, 4, 5, 13]):
        a, b = (np.random.default_rng(0).random(shape, np.float32) for shape in ((4, 11), (15, width)))
        out = np.zeros((4, width), np.float32)
        product(out.ravel(), a.ravel(), b.ravel(), width)
        assert np.allclose(out, a[:, :4] @ b[:4] + a[:, 6:] @ b[6:11], atol=1e-5)


def test_operations_on_rows_match_numpy():
    @numba.njit
    def spread_the_sum(rows, numbers, weights, total):
        sum_of_rows(total, 0, 0.5, rows, (numbers, 1, 4), len(total))
        add_to_rows(rows, (numbers, 0, 2), weights, (total, 0, 2.0), len(total))
        return squared_length(total, 0, len(total))

    for width in WIDE * np.array([1, 7, 12]):
        rows, total = np.random.default_rng(0).random((5, width), np.float32), np.zeros(width, np.float32)
        expected, half_sum = rows.copy(), rows[[0, 3, 3]].sum(axis=0) / 2
        expected[[4, 0]] += 2 * np.outer([1, 3], half_sum)
        squared = spread_the_sum(rows.ravel(), np.array([4, 0, 3, 3]), np.float32([1, 3]), total)
        assert np.allclose(rows, expected)
        assert squared == pytest.approx(half_sum @ half_sum, rel=1e-5)


def test_ctrl_c_stops_the_kernel_between_batches(corpus):
    train(corpus, Settings.of(dim=8, epochs=1))  # so that it is compiled
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    start = time.process_time()
    with pytest.raises(KeyboardInterrupt):
        train(corpus, Settings.of(dim=1000, neg=5000, subsample=0), threads=2)
    assert time.process_time() - start < 10  # one call of the kernel would take minutes


def test_a_kernel_compiles_where_no_cache_can_be_written():
    scope = {"__name__": "nowhere"}
    exec("def double(x): return 2 * x", scope)
    assert kernel(scope["double"])(4) == 8


@pytest.mark.parametrize("engine", ["native", "gensim", "fasttext"])
@pytest.mark.parametrize("model", ["fasttext", "sgns"])
def test_every_engine_learns_the_topics(corpus, model, engine):
    settings = Settings.of(model, engine, dim=20, neg=5, epochs=8, cds=0.5, subsample=0.01)
    trained = train(corpus, settings)
    assert topic_accuracy(trained) > 0.9
    assert ("</s>" in trained.words) == (model == "fasttext") == trained.lookup(["banamikota"], subword=True).found[0]


def test_we_agree_with_real_fasttext_about_as_well_as_it_does_with_itself():
    news = read_corpus(datapath("lee_background.cor"))
    real, ours = (
        [train(news, Settings.of(engine=e, seed=s, dim=32, neg=10)) for s in (0, 1)] for e in ("fasttext", "native")
    )
    between = [row["overlap"] for row in overlap([*real, *ours]).rows]
    assert np.mean(between[1:5]) > 0.92 * between[0]
    assert between[5] == pytest.approx(between[0], abs=5)
    assert np.linalg.norm(ours[0].vectors) == pytest.approx(np.linalg.norm(real[0].vectors), rel=0.15)


@pytest.mark.parametrize("model", ["fasttext", "sgns", "svd"])
def test_threads_do_not_change_the_bytes_and_seeds_do(corpus, model):
    def vectors(threads, seed=0):
        return train(corpus, Settings.of(model, seed=seed, dim=27, neg=3), threads).vectors.tobytes()

    assert vectors(1) == vectors(2) == vectors(2) != vectors(2, seed=1)


@pytest.mark.parametrize(
    "options", [{"lr": 10}, {"subsample": 0}, {"win": 1, "neg": 1}, {"win": 40, "dim": 1}, {"minn": 1, "maxn": 2}]
)
def test_nothing_diverges(options):
    text = made_up_text(3000) + "buy this now\n" * 3000
    assert np.isfinite(train(corpus_of(text), Settings.of(**{"epochs": 3, **options})).vectors).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lr": 1e6}, "--lr"),
        ({"lr": float("nan")}, "--lr"),
        ({"dim": 10**9}, "--dim"),
        ({"eig": 0.5}, "--eig does not apply"),
        ({"model": "ppmi", "add_context": True}, "--add-context does not apply"),
        ({"model": "svd", "engine": "gensim"}, "cannot train svd"),
        ({"engine": "fasttext", "cds": 0.75}, "cannot honour --cds"),
        ({"model": "sgn"}, "did you mean 'sgns'"),
        ({"preset": "vanilla"}, "--model"),
        ({"minn": 7}, "--minn"),
    ],
)
def test_options_that_cannot_be_honoured(options, message):
    with pytest.raises(CorsimError, match=message):
        Settings.of(**options)


def test_options_win_over_presets(write):
    assert Settings.of("svd", preset="vanilla", win=3).to_flags() == "--model svd --win 3 --cds 1 --eig 1"
    assert Settings.of(preset=str(write("sgns: {subsample: 1e-5, add-context: no}"))) == Settings.of(
        "sgns", subsample=1e-5, add_context=False
    )
    with pytest.raises(CorsimError, match="did you mean 'min-count'"):
        Settings.of(preset=str(write("svd: {mincount: 2}")))
