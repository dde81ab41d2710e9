"""The first paper's correlations: within each language, and pooled over the languages."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from corsimtools.base.tables.table import Row, grouped
from corsimtools.evaluation.correlate import correlate
from corsimtools.study.pipeline.results import POOLED


class _Correlation(NamedTuple):
    x: str
    y: str
    table: str  # which has both as columns
    is_of_pairs: bool = False  # whether its points are pairs of corpora, at each nested size


_CORRELATIONS = (
    _Correlation("rho", "overlap", "overlap_with_rho", is_of_pairs=True),
    _Correlation("homogeneity", "increase", "growth"),
    _Correlation("homogeneity", "slope", "growth"),
    _Correlation("z", "reliability", "reliability"),
)
_PERMUTATIONS = 1999  # with the observed order, 2,000


def correlations(tables: dict[str, list[Row]], plans: dict[str, Row], seed: int) -> Iterator[Row]:
    for correlation in _CORRELATIONS:
        x, y = correlation.x, correlation.y
        points = [row for row in tables[correlation.table] if row[x] is not None and row[y] is not None]
        yield from _in_each_language(correlation, points, seed)
        yield from _pooled(correlation, points, plans, seed)


def _in_each_language(correlation: _Correlation, points: list[Row], seed: int) -> Iterator[Row]:
    x, y = correlation.x, correlation.y
    for (lang, size), own in grouped(points, lambda row: (row["lang"], row.get("size", "all"))).items():
        (found,) = correlate(own, x, y).rows
        if correlation.is_of_pairs:
            found["low"] = found["high"] = None  # they would take the pairs as independent
        yield {"x": x, "y": y, "lang": lang, "size": size, **_tested(correlation, found, own, seed), "groups": 1}


def _pooled(correlation: _Correlation, points: list[Row], plans: dict[str, Row], seed: int) -> Iterator[Row]:
    x, y = correlation.x, correlation.y
    if correlation.is_of_pairs:
        by_size = {"smallest": _at_size(points, plans, 0), "largest": _at_size(points, plans, -1)}
    else:
        by_size = {"all": points}
    for size, chosen in by_size.items():
        for found in correlate(chosen, x, y, within="lang").rows:
            yield {"x": x, "y": y, "lang": POOLED, "size": size, **_tested(correlation, found, chosen, seed)}


def _at_size(points: list[Row], plans: dict[str, Row], place: int) -> list[Row]:
    """Languages may have sizes of their own, so those are matched by their place in the list."""
    return [row for row in points if row["size"] == plans[row["lang"]]["nested"][place]]


def _tested(correlation: _Correlation, found: Row, points: list[Row], seed: int) -> Row:
    if correlation.is_of_pairs and found["pearson"] is not None:
        return found | {"p": mantel_p(points, correlation.x, correlation.y, seed)}
    return found


def mantel_p(pairs: list[Row], x: str, y: str, seed: int = 0) -> float:
    """Mantel's two-sided test. Pairs that share a corpus are not independent, so it permutes whole corpora."""
    rng, products = np.random.default_rng(seed), np.zeros(_PERMUTATIONS + 1)
    for own in grouped(pairs, lambda row: row["lang"]).values():
        first, second = _centred_matrix(own, x), _centred_matrix(own, y)
        orders = [np.arange(len(first)), *(rng.permutation(len(first)) for _ in range(_PERMUTATIONS))]
        products += [np.sum(first * second[np.ix_(order, order)]) for order in orders]
    sizes = np.abs(products)
    return float(np.mean((sizes > sizes[0]) | np.isclose(sizes, sizes[0], atol=0)))


def _centred_matrix(pairs: list[Row], column: str) -> np.ndarray:
    names = sorted({row[side] for row in pairs for side in ("a", "b")})
    matrix, mean = np.zeros((len(names), len(names))), np.mean([row[column] for row in pairs])
    for row in pairs:
        matrix[names.index(row["a"]), names.index(row["b"])] = row[column] - mean
    return matrix + matrix.T
