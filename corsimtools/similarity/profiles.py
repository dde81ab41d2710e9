"""Vectors of feature counts: one chunk's, their stream, and all of a corpus's together."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.files.sources import PathLike
from corsimtools.similarity.chunk_units import ChunkUnits, chunk_units
from corsimtools.similarity.origins import Origin
from corsimtools.similarity.streams import read_records, to_line

_MAX_COUNT = 1e18


@dataclass(frozen=True, eq=False, repr=False)
class Vector:
    origin: Origin
    features: str  # the fingerprint of the feature list
    type: str
    counts: np.ndarray
    summed: bool = False

    def __repr__(self) -> str:
        return f"<Vector {self.origin.chunk} of {self.origin.corpus}: {len(self.counts):,} {self.type} counts>"

    def to_line(self) -> str:
        return to_line(
            self.origin, features=self.features, counts=self.counts.tolist(), type=self.type, sum=self.summed
        )


def read_vectors(paths: Sequence[PathLike], partial: bool = False) -> Iterator[Vector]:
    for origin, record, where in read_records(paths, "counts", "featurize", partial):
        counts = _as_numbers(record["counts"])
        if not (counts.size and 0 <= counts.min() <= counts.max() < _MAX_COUNT):
            raise CorsimError(f"{where}: its 'counts' are not a list of counts; pipe in the output of `featurize`")
        yield Vector(origin, str(record.get("features")), str(record.get("type", "")), counts, bool(record.get("sum")))


def _as_numbers(listed: Any) -> np.ndarray:
    """Empty, if it is no list of numbers."""
    with suppress(ValueError):
        numbers = np.array(listed)
        if numbers.ndim == 1 and numbers.dtype.kind in "if":
            return numbers
    return np.zeros(0)


@dataclass
class Profile:
    """A corpus's chunks, and their counts in the narrowest type that holds them."""

    name: str
    origins: list[Origin] = field(default_factory=list)
    counts: list[np.ndarray] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def units(self) -> ChunkUnits:
        return chunk_units(self.origins)

    @property
    def words(self) -> int:
        return sum(origin.words + origin.dropped for origin in self.origins)


def gather(vectors: Iterable[Vector]) -> tuple[list[Profile], dict[str, Any]]:
    """The vectors by corpus, and the settings behind them. Vectors that cannot be compared are refused."""
    profiles: dict[str, Profile] = {}
    flat: dict[str, int] = {}
    first = None
    for vector in vectors:
        first = first or vector
        _check_comparable(first, vector)
        name, counts = vector.origin.corpus, vector.counts
        profile = profiles.setdefault(name, Profile(name))
        if counts.min() == counts.max():
            flat[name] = flat.get(name, 0) + 1
            continue
        profile.origins.append(vector.origin)
        profile.counts.append(counts.astype(np.min_scalar_type(counts.max())) if counts.dtype.kind == "i" else counts)
    if first is None:
        raise CorsimError("there are no vectors to compare; pipe in the output of `featurize`")
    for name, chunks in flat.items():
        if chunks > len(profiles[name]):
            raise CorsimError(
                f"{name}: the features do not cover this text: in {counted(chunks, 'chunk')} they all have one count; "
                "use a --background in its language, a larger --top or a larger --size"
            )
        remark(f"{name}: left out {counted(chunks, 'chunk')} in which every feature has the same count")
    return list(profiles.values()), _settings(first, list(profiles.values()))


def _check_comparable(first: Vector, vector: Vector) -> None:
    names = f"'{first.origin.corpus}' and '{vector.origin.corpus}'"
    if (first.features, len(first.counts)) != (vector.features, len(vector.counts)):
        raise CorsimError(
            f"{names} were counted with different feature lists; "
            "featurize them in one run, or give each run the same --features or --background"
        )
    if first.summed != vector.summed or (first.origin.size != vector.origin.size and not first.summed):
        raise CorsimError(f"{names} are in units of different sizes, which moves rho; give them one --size and --sum")


def _settings(first: Vector, profiles: list[Profile]) -> dict[str, Any]:
    def each(values: dict[str, Any]) -> Any:
        return values if len(set(values.values())) > 1 else next(iter(values.values()))

    return {
        "features": first.features,
        "type": first.type,
        "top": len(first.counts),
        "size": first.origin.size,
        "sum": first.summed,
        "keep_rest": any(origin.words % max(1, origin.size) for profile in profiles for origin in profile.origins),
        "shuffle": each({profile.name: profile.origins[0].shuffle is not None for profile in profiles}),
        "shuffle_seed": each({profile.name: profile.origins[0].shuffle for profile in profiles}),
        "limit": each({profile.name: profile.origins[0].limit for profile in profiles}),
        "partial": each({profile.name: profile.origins[0].partial or None for profile in profiles}),
        "normalization": first.origin.normalization.to_record(),
    }
