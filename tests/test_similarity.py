import json
from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from scipy import stats
from scipy.spatial import distance
from sklearn.feature_extraction.text import CountVectorizer
from texts import corpus_of, made_up_text

from corsimtools.base.errors import CorsimError
from corsimtools.similarity.chunks import Chunk, Origin, chunk_corpora
from corsimtools.similarity.features import background_features, read_features
from corsimtools.similarity.keywords import keywords
from corsimtools.similarity.profiles import Vector, read_vectors
from corsimtools.similarity.registers import identify_registers
from corsimtools.similarity.scores import homogeneity, rho
from corsimtools.similarity.vectors import featurize, summed
from corsimtools.text.normalization import Normalization

PLAIN = Normalization()


def vectors(chunks_a_document=1, **corpora):
    return [
        Vector(Origin(name, number, 9, 9, PLAIN, document=number // chunks_a_document), "list", "c4", np.array(counts))
        for name, rows in corpora.items()
        for number, counts in enumerate(rows)
    ]


@pytest.fixture
def counts():
    rng = np.random.default_rng(0)
    return [rng.poisson(rng.gamma(0.6, 4, 80), (chunks, 80)) for chunks in (5, 4)]


@pytest.mark.parametrize("kind", ["c2", "c3", "c4", "w1", "w2"])
def test_features_and_counts_match_scikit_learn(write, kind):
    path = write(made_up_text(3000) + "a किताब है 𐌰𐌱 a b of\n" * 30)
    chunks = list(chunk_corpora([path], size=1000, keep_rest=True))
    features = background_features([path], kind=kind, top=300)
    options = {"analyzer": "char_wb"} if kind[0] == "c" else {"token_pattern": r"\S+"}
    counter = CountVectorizer(ngram_range=(int(kind[1]),) * 2, **options)
    totals = dict(
        zip(
            counter.fit([path.read_text()]).get_feature_names_out(),
            counter.transform([path.read_text()]).toarray()[0],
            strict=True,
        )
    )
    assert list(features.features) == sorted(totals, key=lambda gram: (-totals[gram], gram))[:300]
    expected = (
        counter.set_params(vocabulary=features.features).fit_transform([chunk.text for chunk in chunks]).toarray()
    )
    assert np.array_equal([vector.counts for vector in featurize(chunks, features)], expected)
    assert np.array_equal(next(summed(featurize(chunks, features))).counts, expected.sum(axis=0))


def test_corpora_weigh_the_same_in_choosing_features():
    texts = {"large": "rye " * 600 + "oat " * 400, "small": "corn " * 9 + "oat"}
    chunks = [Chunk(Origin(name, 0, 9, 9, PLAIN), text) for name, text in texts.items()]
    assert [vector.counts.tolist() for vector in featurize(chunks, kind="w1", top=2)] == [[0, 600], [9, 0]]


def test_feature_lists_round_trip_and_foreign_ones_are_read(write, corpora):
    ours = background_features([corpora / "bible.txt"], top=50)
    assert read_features(write(ours.to_json()), PLAIN) == ours
    theirs = read_features(write(json.dumps({"eng": dict(enumerate(ours.features))})), PLAIN)
    assert theirs.fingerprint == ours.fingerprint
    assert read_features(write(json.dumps({"fra": {"0": "de", "1": "la", "2": "pour"}})), PLAIN).type == "w1"
    with pytest.raises(CorsimError, match="normalised differently"):
        read_features(write(ours.to_json()), Normalization(keep_case=True))


def test_features_in_another_script_are_refused(write, corpora):
    chunks = chunk_corpora([write("किताब मेज़ पर है 12 b\n" * 50)], size=100)
    with pytest.raises(CorsimError, match="features do not cover"):
        list(featurize(chunks, background=corpora / "bible.txt"))


def test_ties_get_average_ranks():
    assert rho(vectors(a=[[5, 3, 0, 0]], b=[[4, 0, 2, 0]])).rows[1] == pytest.approx(
        {"a": "a", "b": "b", "rho": 0.5, "low": None, "high": None, "pairs": 1, "unit": "run of 9 words"}
    )


def chi_square(a, b):
    test = stats.chi2_contingency(np.array([a, b])[:, a + b > 0], correction=False)
    return test.statistic / test.dof


@pytest.mark.parametrize(
    ("measure", "column", "truth"),
    [
        ("spearman", "rho", lambda a, b: stats.spearmanr(a, b).statistic),
        ("cosine", "cosine", lambda a, b: 1 - distance.cosine(a, b)),
        ("jensen-shannon", "jensen_shannon", lambda a, b: distance.jensenshannon(a, b, base=2) ** 2),
        ("chi-square", "chi_square", chi_square),
    ],
)
def test_measures_match_scipy(counts, measure, column, truth):
    a, b = counts
    values = [[truth(*pair) for pair in pairs] for pairs in (combinations(a, 2), product(a, b), combinations(b, 2))]
    rows = rho(vectors(a=a, b=b), measure=measure).rows
    assert [row[column] for row in rows] == pytest.approx(list(map(np.mean, values)))
    assert [row["pairs"] for row in rows] == [10, 20, 6]
    everything = np.concatenate(values)
    expected = [(np.mean(values[at]) - everything.mean()) / everything.std() for at in (0, 2)]
    assert [row["z"] for row in homogeneity(vectors(a=a, b=b), measure=measure).rows] == pytest.approx(expected)


def test_the_interval_is_a_jackknife_over_chunks(counts):
    left_out = [homogeneity(vectors(a=np.delete(counts[0], at, axis=0))).rows[0]["homogeneity"] for at in range(5)]
    row = homogeneity(vectors(a=counts[0])).rows[0]
    assert row["high"] - row["homogeneity"] == pytest.approx(
        stats.t.ppf(0.975, 4) * np.sqrt(4 * np.var(left_out)), rel=1e-4
    )


@pytest.mark.parametrize("pairs", [None, 10**6])
def test_the_jackknife_leaves_out_whole_documents(pairs):
    counts = np.random.default_rng(0).poisson(5, (15, 80))
    measure = "spearman" if pairs is None else "jensen-shannon"

    def score(rows):
        return homogeneity(vectors(3, a=rows), pairs, measure).rows[0]

    row = score(counts)
    left_out = np.array([score(np.delete(counts, np.s_[at : at + 3], 0))["homogeneity"] for at in range(0, 15, 3)])
    margin = stats.t.ppf(0.975, 4) * np.sqrt(4 * np.var(left_out))
    bias = 4 * abs(left_out.mean() - row["homogeneity"])
    assert (row["high"] - row["low"], row["unit"]) == (pytest.approx(2 * margin + bias, rel=1e-4), "document")


def test_sampled_pairs_are_seeded(counts):
    def sampled(seed):
        return rho(vectors(a=counts[0], b=counts[1]), pairs=7, seed=seed).rows

    assert [row["pairs"] for row in sampled(0)] == [7, 7, 6]
    assert sampled(0) == sampled(0) != sampled(1)


def test_vectors_round_trip_and_must_be_comparable(write, counts):
    lines = [vector.to_line() for vector in vectors(a=counts[0], b=counts[1])]
    assert rho(read_vectors([write("".join(lines))])).rows == rho(vectors(a=counts[0], b=counts[1])).rows
    for changed, message in [
        (lines[-1].replace('"list"', '"other"'), "different feature lists"),
        (lines[-1].replace('"size":9', '"size":8'), "different sizes"),
        (lines[0], "comes twice"),
        (lines[-1].replace('"version":2', '"version":3'), "newer"),
        (lines[-1][:50], "line 9.*cut off"),
    ]:
        with pytest.raises(CorsimError, match=message):
            rho(read_vectors([write("".join([*lines[:-1], changed]))]))


def test_registers_are_told_apart_only_if_they_differ(corpora, write):
    different = identify_registers([corpora / "news.txt", corpora / "wiki.txt"], size=6000)
    assert [row["type"] for row in different.rows] == ["c4", "c3", "c2", "w1", "w2"]
    assert different.rows[3]["accuracy"] == 100
    same = identify_registers([corpora / "news.txt", write(made_up_text(60_000, seed=1))], types=["w1"], size=2000)
    assert 30 < same.rows[0]["accuracy"] < 70
    with pytest.raises(CorsimError, match="60,000 words.*--size 6000"):
        identify_registers([corpora / "news.txt", corpora / "wiki.txt"])


def test_keywords_match_scipy():
    a, b = corpus_of("rye " * 30 + "oat " * 70, "a"), corpus_of("rye " * 10 + "oat " * 180 + "corn " * 10, "b")
    rows = {row["word"]: row for row in keywords(a, b).rows}
    assert Counter(row["corpus"] for row in rows.values()) == {"a": 1, "b": 2}
    g = stats.chi2_contingency([[30, 70], [10, 190]], correction=False, lambda_="log-likelihood").statistic
    assert [rows["rye"][name] for name in ("log_likelihood", "log_ratio", "simple_maths")] == pytest.approx(
        [g, np.log2(6), 300_100 / 50_100]
    )
    assert rows["corn"]["log_ratio"] == pytest.approx(np.log2(0.005 / 0.05))
