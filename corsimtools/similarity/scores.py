"""Similarity between corpora, and homogeneity within each (Dunn, Li and Sastre 2022)."""

from collections.abc import Iterable
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.revisions import revisions
from corsimtools.base.tables.table import Table
from corsimtools.similarity.chunks import workable_size
from corsimtools.similarity.measures import measure_named
from corsimtools.similarity.pairs import Comparison
from corsimtools.similarity.profiles import Vector, gather

# The spread of pair values, for z, is exact up to so many chunks, and beyond that comes from evenly spaced ones.
_SPREAD_CHUNKS = 1500


def rho(vectors: Iterable[Vector], pairs: int | None = None, measure: str = "spearman", seed: int = 0) -> Table:
    """A row for each unordered pair of corpora, each with itself too."""
    comparison, settings = _compare(vectors, pairs, measure, seed)
    rows = []
    for a, b in combinations_with_replacement(comparison.profiles, 2):
        result = comparison.between(a, b)
        low, high = result.interval(comparison.measure)
        score = {comparison.measure.column: result.mean}
        rows.append({"a": a.name, "b": b.name, **score, "low": low, "high": high, "pairs": result.pairs})
        if not result.pairs and not settings["sum"]:
            remark(f"{a.name}: has one chunk, so no pair with itself; a smaller --size gives intervals too")
    return Table(comparison.measure.column, ("a", "b"), rows, settings)


def homogeneity(vectors: Iterable[Vector], pairs: int | None = None, measure: str = "spearman", seed: int = 0) -> Table:
    """A row for each corpus: the mean over pairs of its chunks, and that mean among the values of all pairs."""
    comparison, settings = _compare(vectors, pairs, measure, seed)
    for profile in comparison.profiles:
        if settings["sum"]:
            raise CorsimError("homogeneity compares a corpus's chunks, and --sum has merged them; leave out --sum")
        if len(profile) < 2:
            raise CorsimError(
                f"{profile.name}: has {counted(profile.words, 'word')} in one chunk, and homogeneity needs two; "
                f"try `chunk --size {workable_size(profile.words)}`"
            )
    results = [comparison.between(profile, profile) for profile in comparison.profiles]
    mean, spread = _all_pairs(comparison)
    rows = []
    for profile, result in zip(comparison.profiles, results, strict=True):
        low, high = result.interval(comparison.measure)
        z = (result.mean - mean) / spread if result.mean is not None and spread > 1e-12 else None
        row = {"corpus": profile.name, "homogeneity": result.mean, "low": low, "high": high}
        rows.append({**row, "z": z and round(z, 9) + 0.0, "pairs": result.pairs})
    return Table("homogeneity", ("corpus",), rows, settings)


def _compare(vectors: Iterable[Vector], pairs: int | None, name: str, seed: int) -> tuple[Comparison, dict[str, Any]]:
    measure = measure_named(name)
    profiles, settings = gather(vectors)
    comparison = Comparison(profiles, measure, pairs, seed)
    settings["revisions"] = revisions("reading", "spelling", "features", "similarity")
    return comparison, {"measure": measure.column, "pairs": comparison.most or "all", "seed": seed, **settings}


def _all_pairs(comparison: Comparison) -> tuple[float, float]:
    """The mean and standard deviation of the pair values of every combination of corpora."""
    combinations = list(combinations_with_replacement(comparison.profiles, 2))
    if comparison.most:
        values = np.concatenate([comparison.sample(a, b, comparison.most)[2] for a, b in combinations])
        return float(values.mean()), float(values.std())
    results = [comparison.between(a, b) for a, b in combinations]
    mean = np.average([result.mean or 0 for result in results], weights=[result.pairs for result in results])
    chunks = [(profile, chunk) for profile in comparison.profiles for chunk in range(len(profile))]
    rows = np.array([comparison.row(*chunk) for chunk in chunks[:: len(chunks) // _SPREAD_CHUNKS + 1]])
    return float(mean), float((rows @ rows.T)[np.triu_indices(len(rows), 1)].std())
