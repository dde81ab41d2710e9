"""The first paper's correlations: within each language, and pooled over the languages."""

from collections.abc import Iterator

import numpy as np

from corsimtools.base.tables.table import Row, grouped
from corsimtools.evaluation.correlate import correlate
from corsimtools.study.pipeline.results import POOLED

# The two columns of each, and their table.
_CORRELATIONS = (
    ("rho", "overlap", "overlap_with_rho"),
    ("homogeneity", "increase", "growth"),
    ("homogeneity", "slope", "growth"),
    ("z", "reliability", "reliability"),
)
_PERMUTATIONS = 1999


def correlations(tables: dict[str, list[Row]], plans: dict[str, Row], seed: int) -> Iterator[Row]:
    for x, y, table in _CORRELATIONS:
        points = [{"size": "all"} | row for row in tables[table] if row[x] is not None and row[y] is not None]
        for (lang, size), own in grouped(points, lambda row: (row["lang"], row["size"])).items():
            (found,) = correlate(own, x, y).rows
            if x == "rho":
                found["low"] = found["high"] = None  # they would take the pairs of corpora as independent
            yield {"x": x, "y": y, "lang": lang, "size": size, **_tested(found, own, x, y, seed), "groups": 1}
        # Languages may have sizes of their own, so those are pooled by their place in the list.
        places = {"smallest": 0, "largest": -1} if x == "rho" else {"all": 0}
        for end, place in places.items():
            chosen = [row for row in points if row["size"] in ("all", plans[row["lang"]]["nested"][place])]
            for found in correlate(chosen, x, y, within="lang").rows:
                yield {"x": x, "y": y, "lang": POOLED, "size": end, **_tested(found, chosen, x, y, seed)}


def _tested(found: Row, points: list[Row], x: str, y: str, seed: int) -> Row:
    are_pairs = "a" in points[0]
    return found | {"p": mantel_p(points, x, y, seed)} if are_pairs and found["pearson"] is not None else found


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
