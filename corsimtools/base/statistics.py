"""Ranks, correlations and 95% intervals. A value that is undefined is None."""

import math
from collections.abc import Sequence
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

Interval = tuple[float, float] | tuple[None, None]
UNDEFINED: Interval = (None, None)
NORMAL_QUANTILE = NormalDist().inv_cdf(0.975)


def ranks(values: ArrayLike) -> np.ndarray:
    """Ranks from 1 along the last axis, with ties given their average."""
    values = np.asarray(values)
    if values.ndim == 1 and values.dtype in (np.uint8, np.uint16):  # counts, which are quicker to tally than to sort
        sizes = np.bincount(values)
        return (np.cumsum(sizes) - (sizes - 1) / 2).take(values)
    order = np.argsort(values)
    ordered = np.take_along_axis(values, order, -1)
    starts_tie = np.ones(values.shape, bool)
    starts_tie[..., 1:] = ordered[..., 1:] != ordered[..., :-1]
    starts = np.flatnonzero(starts_tie)
    sizes = np.diff(starts, append=values.size)
    averages = np.repeat(starts % max(1, values.shape[-1]) + (sizes + 1) / 2, sizes)
    result = np.empty(values.shape)
    np.put_along_axis(result, order, averages.reshape(values.shape), -1)
    return result


def pearson_by_row(x: ArrayLike, y: ArrayLike) -> np.ndarray:
    """Along the last axis. It is NaN where either side is constant."""
    a, b = np.asarray(x, float), np.asarray(y, float)
    varies = (np.ptp(a, axis=-1) > 0) & (np.ptp(b, axis=-1) > 0)
    a, b = a - a.mean(axis=-1, keepdims=True), b - b.mean(axis=-1, keepdims=True)
    lengths = np.sqrt(np.vecdot(a, a) * np.vecdot(b, b))
    return np.asarray(np.clip(np.vecdot(a, b) / np.where(varies, lengths, np.nan), -1, 1))


def spearman_by_row(x: ArrayLike, y: ArrayLike) -> np.ndarray:
    return pearson_by_row(ranks(x), ranks(y))


def pearson(x: ArrayLike, y: ArrayLike) -> float | None:
    r = float(pearson_by_row(x, y)) if np.size(x) > 1 else math.nan
    return None if math.isnan(r) else r


def spearman(x: ArrayLike, y: ArrayLike) -> float | None:
    return pearson(ranks(x), ranks(y))


def t_quantile(df: float) -> float:
    """Student's 97.5% point. Importing SciPy's would take longer than the rest of a small pipe.

    With t = sqrt(df) tan(angle), the density is a power of the angle's cosine, which is summed here.
    """
    edges = np.linspace(0, min(math.pi / 2, 9 / math.sqrt(df)), 4001)
    mass = np.cumsum(np.cos((edges[1:] + edges[:-1]) / 2) ** (df - 1))
    return math.sqrt(df) * math.tan(np.interp(0.95 * mass[-1], mass, edges[1:]))


def t_test(t: float, df: float) -> float:
    """The two-sided p-value."""
    from scipy.special import stdtr

    return float(2 * stdtr(df, -abs(t)))


def mean_interval(values: np.ndarray) -> Interval:
    if len(values) < 2:
        return UNDEFINED
    margin = t_quantile(len(values) - 1) * float(np.std(values, ddof=1)) / math.sqrt(len(values))
    return float(np.mean(values)) - margin, float(np.mean(values)) + margin


def jackknife_error(left_out: Sequence[np.ndarray]) -> tuple[float, float]:
    """Standard error and Welch's degrees of freedom, from the leave-one-out estimates of independent samples."""
    parts = [((len(values) - 1) * float(np.var(values)), len(values) - 1) for values in left_out]
    variance = sum(part for part, _ in parts)
    df = variance**2 / sum(part**2 / n for part, n in parts) if variance > 1e-100 else 1.0
    return math.sqrt(variance), max(1.0, df)


def jackknife_interval(estimate: float, left_out: Sequence[np.ndarray]) -> tuple[float, float]:
    error, df = jackknife_error(left_out)
    margin = t_quantile(df) * error
    return estimate - margin, estimate + margin


def clip_interval(interval: Interval, lowest: float, highest: float) -> Interval:
    return interval if interval[0] is None else (max(lowest, interval[0]), min(highest, interval[1]))


def fisher_z(r: ArrayLike) -> np.ndarray:
    return np.arctanh(np.clip(np.asarray(r), -1 + 1e-15, 1 - 1e-15))


def correlation_interval(r: float | None, n: int, of_ranks: bool = False) -> Interval:
    """Fisher's interval, with Bonett and Wright's wider variance for Spearman's rho."""
    if r is None or n < 4:
        return UNDEFINED
    margin = NORMAL_QUANTILE * math.sqrt((1 + r * r / 2 if of_ranks else 1) / (n - 3))
    return math.tanh(fisher_z(r) - margin), math.tanh(fisher_z(r) + margin)
