"""Measures of how alike two vectors of counts are."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from corsimtools.base.errors import unknown
from corsimtools.base.statistics import ranks


@dataclass(frozen=True)
class Measure:
    column: str
    prepare: Callable[[np.ndarray], np.ndarray]
    distance: Callable[[np.ndarray, np.ndarray], np.ndarray] | None = None  # None: the dot product, a similarity
    bounds: tuple[float, float] = (0.0, 1.0)

    def compare(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """The value for each pair of prepared rows."""
        return self.distance(a, b) if self.distance else np.einsum("...i,...i", a, b)


def _unit(values: np.ndarray) -> np.ndarray:
    values = values.astype(float)
    return values / np.linalg.norm(values)


def _standard_ranks(counts: np.ndarray) -> np.ndarray:
    return _unit(ranks(counts) - (len(counts) + 1) / 2)


def _chi_square(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Pearson's statistic for the two rows of counts, over its degrees of freedom (Kilgarriff's CBDF)."""
    size_a, size_b, both = a.sum(-1, keepdims=True), b.sum(-1, keepdims=True), a + b
    terms = (a * size_b - b * size_a) ** 2 / (size_a * size_b * np.where(both > 0, both, 1))
    return terms.sum(-1) / np.maximum(np.count_nonzero(both, axis=-1) - 1, 1)


def _jensen_shannon(p: np.ndarray, q: np.ndarray) -> np.ndarray:
    """The divergence, in bits."""

    def entropy(shares: np.ndarray) -> np.ndarray:
        return -(shares * np.log2(np.maximum(shares, 1e-300))).sum(-1)

    return np.maximum(entropy((p + q) / 2) - (entropy(p) + entropy(q)) / 2, 0)


MEASURES = {
    "spearman": Measure("rho", _standard_ranks, bounds=(-1.0, 1.0)),
    "cosine": Measure("cosine", _unit),
    "chi-square": Measure("chi_square", lambda counts: counts.astype(float), _chi_square, (0.0, np.inf)),
    "jensen-shannon": Measure("jensen_shannon", lambda counts: counts / counts.sum(dtype=float), _jensen_shannon),
}
_OTHER_NAMES = {"rho": "spearman", "chi2": "chi-square", "js": "jensen-shannon", "jsd": "jensen-shannon"}


def measure_named(name: str) -> Measure:
    key = name.lower().replace("_", "-")
    if (measure := MEASURES.get(_OTHER_NAMES.get(key, key))) is None:
        raise unknown("--measure", name, MEASURES)
    return measure
