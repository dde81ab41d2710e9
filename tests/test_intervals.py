"""Every kind of interval, by simulation: about 95% must hold the true value."""

import numpy as np
import pytest
from scipy import stats
from test_similarity import vectors

from corsimtools.base.statistics import correlation_interval, mean_interval, pearson, ranks, spearman, t_quantile
from corsimtools.evaluation.correlate import correlate
from corsimtools.evaluation.gold import Gold
from corsimtools.evaluation.learnt import Agreement
from corsimtools.similarity.scores import rho
from corsimtools.study.tune.selection import ModelSelection


def coverage(intervals, truth):
    return np.mean([low <= truth <= high for low, high in intervals])


def bounds(row):
    return row["low"], row["high"]


def test_statistics_match_scipy():
    x, y = np.random.default_rng(0).integers(6, size=(2, 40))
    assert ranks(x) == pytest.approx(stats.rankdata(x))
    assert (pearson(x, y), spearman(x, y)) == pytest.approx((stats.pearsonr(x, y)[0], stats.spearmanr(x, y)[0]))
    assert pearson([1, 1, 1], [1, 2, 3]) is None
    for df in (1, 1.3, 2, 7.5, 100, 1e6):
        assert t_quantile(df) == pytest.approx(stats.t.ppf(0.975, df), rel=1e-4)


@pytest.mark.parametrize("pairs", [None, 40])
def test_rho_and_homogeneity(pairs):
    rng = np.random.default_rng(0)
    rates = rng.gamma(1, 5, 100) * rng.lognormal(0, 0.5, (2, 100))

    def draw(chunks, **options):
        a, b = (
            rng.poisson(rate * rng.lognormal(0, rng.uniform(0.2, 0.9, (chunks, 1)), (chunks, 100))) for rate in rates
        )
        return rho(vectors(a=a, b=b), **options).rows

    truth, draws = draw(3000), [draw(12, pairs=pairs) for _ in range(200)]
    for at in (0, 1):
        assert 0.9 <= coverage([bounds(rows[at]) for rows in draws], truth[at]["rho"]) <= (0.99 if pairs is None else 1)


def test_rho_and_homogeneity_of_long_documents():
    """Chunks of one document share its rates. Taken as independent, they would cover about half the time."""
    rng = np.random.default_rng(0)
    rates = rng.gamma(1, 5, 100) * rng.lognormal(0, 0.5, (2, 1, 100))

    def draw(documents):
        own = rates * rng.lognormal(0, rng.uniform(0.2, 0.9, (2, documents, 1)), (2, documents, 100))
        a, b = rng.poisson(np.repeat(own, 6, axis=1))
        return rho(vectors(6, a=a, b=b)).rows

    truth, draws = draw(600), [draw(8) for _ in range(120)]
    for at in (0, 1):
        assert 0.9 <= coverage([bounds(rows[at]) for rows in draws], truth[at]["rho"]) < 1


def test_overlap():
    rng = np.random.default_rng(0)
    assert (
        0.93 <= coverage([mean_interval(10 * rng.binomial(10, rng.beta(1, 3, 100))) for _ in range(1000)], 25) <= 0.97
    )


def test_correlations():
    draws = np.random.default_rng(0).multivariate_normal([0, 0], [[1, 0.6], [0.6, 1]], (1000, 25))
    assert 0.93 <= coverage([correlation_interval(pearson(*draw.T), 25) for draw in draws], 0.6) <= 0.97
    assert (
        0.93
        <= coverage([correlation_interval(spearman(*draw.T), 25, True) for draw in draws], 6 / np.pi * np.arcsin(0.3))
        <= 0.975
    )


def test_pooled_correlation():
    rng, intervals = np.random.default_rng(0), []
    for _ in range(300):
        points = rng.multivariate_normal([0, 0], [[1, 0.6], [0.6, 1]], (10, 3)) + rng.normal(0, 5, (10, 1, 2))
        rows = [{"lang": lang, "x": x, "y": y} for lang, own in enumerate(points) for x, y in own]
        intervals.append(bounds(correlate(rows, "x", "y", within="lang").rows[0]))
    assert 0.91 <= coverage(intervals, 0.6) <= 0.98


def test_reliability_and_learnt():
    """Each of a target's ten neighbours is learnt with a chance of 0.2, and is down to spelling with one of 0.1."""
    rng, rows = np.random.default_rng(0), []
    for _ in range(400):
        learnt, spelling, _ = rng.multinomial(10, [0.2, 0.1, 0.7], size=30).T
        models = [[neighbours(own, shared) for shared in learnt + spelling] for own in "ab"]
        controls = [[neighbours(own, shared) for shared in spelling] for own in "cd"]
        rows.append(Agreement(models, controls).summary(units=10_000))
    assert 0.92 <= coverage(map(bounds, rows), 20) <= 0.99
    assert 0.92 <= coverage([(row["reliability_low"], row["reliability_high"]) for row in rows], 30) <= 0.99


def neighbours(model, shared):
    return [str(rank) if rank < shared else f"{model}{rank}" for rank in range(10)]


def test_paired_bootstrap(monkeypatch):
    monkeypatch.setattr("corsimtools.study.tune.selection.RESAMPLES", 300)
    rng, intervals = np.random.default_rng(0), []
    for _ in range(120):
        scores = rng.normal(size=60)
        selection = ModelSelection([Gold("g", [], scores)], [[scores + rng.normal(size=60)] for _ in range(2)])
        intervals.append(bounds(selection.lead(0, 1)))
    assert 0.9 <= coverage(intervals, 0) < 1
