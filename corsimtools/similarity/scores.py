"""Similarity between corpora, and homogeneity within each (Dunn, Li and Sastre 2022)."""

from collections.abc import Iterable
from itertools import chain, combinations_with_replacement, islice
from typing import TYPE_CHECKING, Any

import numpy as np

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.files.sources import Source
from corsimtools.base.revisions import revisions
from corsimtools.base.tables.table import Table
from corsimtools.similarity.measures import measure_named
from corsimtools.similarity.origins import Chunk
from corsimtools.similarity.pairs import Comparison
from corsimtools.similarity.profiles import Vector, gather

if TYPE_CHECKING:
    from corsimtools.text.corpus import Corpora

# The spread of pair values, for z, is exact up to so many chunks, and beyond that comes from evenly spaced ones.
_SPREAD_CHUNKS = 1500
_ROUNDING = 1e-12


def rho(
    vectors: "Iterable[Vector] | Corpora", pairs: int | None = None, measure: str = "spearman", seed: int = 0
) -> Table:
    """A row for each unordered pair of corpora, each with itself too.

    It takes the vectors of featurize(), or corpora, which it chunks and featurizes as the commands do by default.
    """
    comparison, settings = _compare(vectors, pairs, measure, seed)
    rows = []
    for a, b in combinations_with_replacement(comparison.profiles, 2):
        result = comparison.between(a, b)
        low, high = result.interval(comparison.measure)
        score = {comparison.measure.column: result.mean}
        basis = {"pairs": result.pairs, "unit": " and ".join(dict.fromkeys([a.units.name, b.units.name]))}
        rows.append({"a": a.name, "b": b.name, **score, "low": low, "high": high, **basis})
        if not result.pairs and not settings["sum"]:
            remark(f"{a.name}: has one chunk, so no pair with itself; a smaller --size gives intervals too")
    return Table(comparison.measure.column, ("a", "b"), rows, settings)


def homogeneity(
    vectors: "Iterable[Vector] | Corpora", pairs: int | None = None, measure: str = "spearman", seed: int = 0
) -> Table:
    """A row for each corpus: the mean over pairs of its chunks, and that mean among the values of all pairs."""
    comparison, settings = _compare(vectors, pairs, measure, seed)
    for profile in comparison.profiles:
        if settings["sum"]:
            raise CorsimError("homogeneity compares a corpus's chunks, and --sum has merged them; leave out --sum")
        if len(profile) < 2:
            from corsimtools.similarity.chunks import workable_size

            raise CorsimError(
                f"{profile.name}: has {counted(profile.words, 'word')} in one chunk, and homogeneity needs two; "
                f"try `chunk --size {workable_size(profile.words)}`"
            )
    results = [comparison.between(profile, profile) for profile in comparison.profiles]
    mean, spread = _all_pairs(comparison)
    rows = []
    for profile, result in zip(comparison.profiles, results, strict=True):
        low, high = result.interval(comparison.measure)
        z = _z_score(result.mean, mean, spread)
        row = {"corpus": profile.name, "homogeneity": result.mean, "low": low, "high": high}
        rows.append({**row, "z": z, "pairs": result.pairs, "unit": profile.units.name})
    return Table("homogeneity", ("corpus",), rows, settings)


def _z_score(value: float | None, mean: float, spread: float) -> float | None:
    if value is None or spread < _ROUNDING:
        return None
    return 0.0 if abs(value - mean) < _ROUNDING else (value - mean) / spread


def _as_vectors(given: Any) -> Iterable[Vector]:
    """From vectors, chunks or corpora."""
    head = []
    if isinstance(given, Iterable) and not isinstance(given, str | Source) and not hasattr(given, "columns"):
        rest = iter(given)
        head = list(islice(rest, 1))
        given = chain(head, rest)
        if not head or isinstance(head[0], Vector):
            return given
    from corsimtools.similarity.chunks import chunk_corpora
    from corsimtools.similarity.vectors import featurize

    return featurize(given if head and isinstance(head[0], Chunk) else chunk_corpora(given))


def _compare(vectors: Any, pairs: int | None, name: str, seed: int) -> tuple[Comparison, dict[str, Any]]:
    measure = measure_named(name)
    profiles, settings = gather(_as_vectors(vectors))
    comparison = Comparison(profiles, measure, pairs, seed)
    settings["revisions"] = revisions("reading", "spelling", "features", "similarity")
    return comparison, {"measure": measure.column, "pairs": comparison.most_pairs or "all", "seed": seed, **settings}


def _all_pairs(comparison: Comparison) -> tuple[float, float]:
    """The mean and standard deviation of the pair values of every combination of corpora."""
    combinations = list(combinations_with_replacement(comparison.profiles, 2))
    if comparison.most_pairs:
        values = np.concatenate([comparison.sample(a, b)[2] for a, b in combinations])
        return float(values.mean()), float(values.std())
    results = [comparison.between(a, b) for a, b in combinations]
    mean = np.average([result.mean or 0 for result in results], weights=[result.pairs for result in results])
    chunks = [(profile, chunk) for profile in comparison.profiles for chunk in range(len(profile))]
    rows = np.array([comparison.row(*chunk) for chunk in chunks[:: len(chunks) // _SPREAD_CHUNKS + 1]])
    return float(mean), float((rows @ rows.T)[np.triu_indices(len(rows), 1)].std())
