import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Ridge
from texts import TOPIC_OF, TOPICS, WORDS, corpus_of, made_up_text

from corsimtools.base.errors import CorsimError
from corsimtools.embeddings.blend import mix, pooled, pooling, relatives, unseen, uses
from corsimtools.embeddings.formats import load_model, save_model
from corsimtools.embeddings.matrices import unit_rows
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.training import train
from corsimtools.text.sampling import scrambled

CHANCE = 1 / TOPICS


@pytest.fixture(scope="module")
def corpus():
    return corpus_of(made_up_text(30_000))


@pytest.fixture(scope="module")
def model(corpus):
    return train(corpus, "blend", threads=1)


def topic_share(model, rows=slice(None)):
    """The share of these words' five nearest neighbours that are of their own topic."""
    topics = np.array([TOPIC_OF.get(word, -1) for word in model.words])
    cosines = model.vectors @ model.vectors.T
    np.fill_diagonal(cosines, -1)
    same = topics[np.argsort(-cosines)[:, :5]] == topics[:, None]
    return same[rows][topics[rows] >= 0].mean()


def test_it_finds_the_topics(model):
    assert model.vectors.shape == (len(model.words), 200)
    assert topic_share(model) > 0.9


def test_it_learns_nothing_from_scrambled_text(corpus):
    assert topic_share(train(scrambled(corpus), "blend")) == pytest.approx(CHANCE, abs=0.02)


def test_words_outside_the_core_find_their_topics(corpus, monkeypatch):
    monkeypatch.setattr(pooling, "MAX_CONTEXTS", 300)
    monkeypatch.setattr(mix, "SMALL", mix.SMALL._replace(count_share=1, loan_weight=0))
    assert topic_share(train(corpus, "blend", epochs=1), slice(300, None)) > 0.95


@pytest.mark.parametrize("large_words", [20_000, 90_000])
def test_the_mixes_for_larger_corpora_find_the_topics(corpus, monkeypatch, large_words):
    monkeypatch.setattr(mix, "SMALL_WORDS", 10_000)
    monkeypatch.setattr(mix, "LARGE_WORDS", large_words)
    assert mix.LARGE.count_share <= mix.mix_for(len(corpus)).count_share < mix.SMALL.count_share
    assert topic_share(train(corpus, "blend")) > 0.9


def test_threads_do_not_change_it_and_a_seed_does(corpus, monkeypatch):
    monkeypatch.setattr(pooling, "MAX_CONTEXTS", 300)
    one, two = (train(corpus, "blend", threads, epochs=2) for threads in (1, 2))
    assert one.vectors.tobytes() == two.vectors.tobytes()
    assert one.subwords.rows.tobytes() == two.subwords.rows.tobytes()
    assert not np.array_equal(one.vectors, train(corpus, "blend", epochs=2, seed=1).vectors)


def test_a_rare_inflection_borrows_the_text_of_its_stem():
    stems = [word for word in WORDS[:, :3].ravel() if len(word) >= 6]
    strays = "\n".join(f"{stem}n" for stem in stems)  # each is met once, among words that say nothing of its topic
    blend = train(corpus_of(made_up_text(30_000) + strays), "blend", min_count=1, epochs=2)
    topics = np.array([blend.lookup(list(words[3:10])).vectors.sum(axis=0) for words in WORDS])
    found = np.argmax(blend.lookup([f"{stem}n" for stem in stems]).vectors @ topics.T, axis=1)
    assert np.mean(found == [TOPIC_OF[stem] for stem in stems]) > 0.8


def test_an_unseen_word_is_near_its_stem(model):
    stems = [word for word in model.words if len(word) == 8]
    vectors = model.lookup([f"{stem}n" for stem in stems], subword=True).vectors
    nearest = np.argmax(vectors @ model.vectors.T, axis=1)
    assert np.mean([model.words[row] == stem for row, stem in zip(nearest, stems, strict=True)]) > 0.9


def ngrams_of(word):
    spelt = f"<{word}>"
    return [
        spelt[at : at + n] for n in range(1, 8) for at in range(len(spelt) - n + 1) if spelt[at : at + n] not in "<>"
    ]


def test_relatives_match_scikit_learn(monkeypatch):
    monkeypatch.setattr(relatives, "_BLOCK_WORDS", 64)
    words = [*WORDS.ravel().tolist(), "学生", "学校", "čaj"]
    counts = CountVectorizer(analyzer=ngrams_of).fit_transform(words).toarray()
    sharers = np.count_nonzero(counts, axis=0)
    linking = (sharers >= 2) & (sharers <= relatives.MAX_SHARERS)
    units = unit_rows((counts > 0) * linking * np.log(len(words) / sharers))[0]
    expected = units @ units.T
    np.fill_diagonal(expected, 0)
    expected[expected < relatives.MIN_COSINE] = 0
    assert relatives.relatives(words, len(words)).toarray() == pytest.approx(expected, abs=1e-5)
    assert expected[words.index("学生"), words.index("学校")] > 0.9


def test_pooled_counts_match_a_plain_loop(monkeypatch):
    monkeypatch.setattr(pooling, "MAX_USES_READ", 10**6)
    monkeypatch.setattr(pooling, "MAX_CONTEXTS", 100)
    monkeypatch.setattr(uses, "BURST_REACH", 40)
    text = made_up_text(3000).split()
    frequency = Counter(text)
    words = sorted(frequency, key=lambda word: (-frequency[word], word))
    ids, counts = np.array([words.index(word) for word in text]), np.array([frequency[word] for word in words])
    plain = np.zeros((len(words), len(words)))
    for place, word in enumerate(ids):
        burst = np.count_nonzero(ids[max(0, place - 40) : place + 41] == word)
        weight = math.sqrt((1 + 80 * counts[word] / len(ids)) / burst)
        for other in range(max(0, place - 4), min(len(ids), place + 5)):
            if ids[other] != word:
                distance = abs(other - place)
                plain[word, ids[other]] += weight * (0.5 if distance == 1 else distance**-0.6)
    cosines = relatives.relatives(words, len(words)).toarray()
    guide, likeness = unit_rows(np.random.default_rng(0).normal(size=(200, 3)))[0], np.full(cosines.shape, 0.6)
    likeness[:200, :200] = np.maximum(guide @ guide.T, 0)
    loans, own = cosines**1.5 * likeness * np.minimum(1, 20 / counts), np.eye(len(words))
    ratio = pooling.SUBSAMPLE * len(ids) / counts
    contexts = (own + pooling.CONTEXT_LOAN_WEIGHT * loans * (cosines >= 0.3)) * np.minimum(1, np.sqrt(ratio) + ratio)
    expected = (own + 3 * loans) @ plain @ contexts.T
    found = pooling.PooledCounts(corpus_of(made_up_text(3000)), guide, window=4, loan_weight=3).rows(20, 200)
    assert found == pytest.approx(expected[20:200, :100], rel=1e-4)


def test_the_weakest_axis_has_weight_0_however_it_rounds():
    for weakest in np.random.default_rng(0).random(20_000, np.float32):
        assert pooled._axis_weights(np.array([2, weakest], np.float32))[1] == 0


def test_subwords_are_scikit_learns_ridge_regression(model, monkeypatch):
    monkeypatch.setattr(unseen, "_STEPS", 200)
    words, vectors = model.words[:150], model.vectors[:150, :8]
    subwords = unseen.fitted_subwords(words, vectors)
    ngrams = subwords.hashing.incidence(words)[0].toarray()
    features = ngrams * np.log(151 / np.count_nonzero(ngrams, axis=0))
    ridge = Ridge(fit_intercept=False).fit(features, vectors, sample_weight=1 / np.square(features).sum(axis=1))
    assert subwords.sums(words)[0] / ngrams.sum(axis=1).mean() == pytest.approx(ridge.predict(features), abs=1e-3)


@pytest.mark.parametrize("suffix", ["emb", "vec", "bin"])
def test_every_format_holds_it(model, tmp_path, suffix):
    save_model(model, tmp_path / f"model.{suffix}")
    words = model.words[:50] if suffix == "vec" else [*model.words[:50], "kadabumi"]
    found = load_model(tmp_path / f"model.{suffix}").lookup(words, subword=True).vectors
    assert found == pytest.approx(model.lookup(words, subword=True).vectors, abs=1e-4)


def test_real_fasttext_gives_the_same_vectors(model, tmp_path):
    fasttext = pytest.importorskip("fasttext")
    save_model(model, tmp_path / "model.bin")
    theirs, words = fasttext.load_model(str(tmp_path / "model.bin")), [*model.words[::20], "kadabumi", "žába"]
    found = unit_rows(np.array([theirs.get_word_vector(word) for word in words]))[0]
    assert found == pytest.approx(model.lookup(words, subword=True).vectors, abs=1e-4)


@pytest.mark.parametrize("dim", [1, 20, 300])
def test_it_fills_its_dimensions(corpus, dim):
    vectors = train(corpus, "blend", dim=dim, epochs=1).vectors
    assert np.linalg.matrix_rank(vectors) == vectors.shape[1] == dim


@settings(max_examples=60)
@given(
    st.lists(st.text("abя学", min_size=1, max_size=4), max_size=40),
    st.sampled_from([1, 30, 1000]),
    st.sampled_from([1, 200]),
)
@pytest.mark.filterwarnings("error")
def test_any_tiny_text_gives_unit_vectors(words, window, dim):
    blend = train(corpus_of(" ".join(["a", "b", *words])), "blend", min_count=1, win=window, dim=dim, epochs=1)
    assert blend.vectors.shape[1] == dim
    assert np.linalg.norm(blend.vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert np.isfinite(blend.subwords.rows).all()


def test_its_options_and_presets(write):
    assert Settings.of(preset=str(write("blend: {win: 10}", "best.yaml"))) == Settings("blend", win=10)
    with pytest.raises(CorsimError, match="--neg does not apply to --model blend"):
        Settings("blend", neg=5)
