"""A measure's mean over pairs of chunks, from two corpora or from one, with its interval."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from corsimtools.base.hashing import derive_seed
from corsimtools.base.statistics import UNDEFINED, Interval, clip_interval, jackknife_interval
from corsimtools.similarity.measures import Measure
from corsimtools.similarity.profiles import Profile

MOST_PAIRS = 20_000  # for a distance, which is worked out pair by pair; more pairs are sampled down to these
_HELD = 1 << 23  # prepared values that are kept for use again


class Side(NamedTuple):
    """For each unit of one corpus, the pairs that have a chunk of it: the sum of their values, and their number."""

    sums: np.ndarray
    counts: np.ndarray
    widening: float


@dataclass(frozen=True, eq=False)
class PairMean:
    total: float
    pairs: int
    sides: list[Side]  # one, if both chunks of a pair come from one corpus

    @property
    def mean(self) -> float | None:
        return self.total / self.pairs if self.pairs else None

    def interval(self, measure: Measure) -> Interval:
        """A jackknife over units, since pairs that share a chunk or a document are not independent.

        Two chunks of one document are more alike than others, and a small corpus has a larger share of such pairs than
        the text that it stands for. So the interval reaches further by the jackknife's estimate of that bias.
        """
        if self.mean is None or any(side.counts.max() == self.pairs for side in self.sides):
            return UNDEFINED
        left_out = [((self.total - sums) / (self.pairs - counts))[counts > 0] for sums, counts, _ in self.sides]
        bias = sum((len(values) - 1) * (values.mean() - self.mean) for values in left_out)
        widened = [values * side.widening for values, side in zip(left_out, self.sides, strict=True)]
        low, high = jackknife_interval(self.mean, widened)
        return clip_interval((low - max(bias, 0), high - min(bias, 0)), *measure.bounds)


class Comparison:
    """Compares the chunks of some corpora: every pair, or a seeded sample of `pairs` for each two corpora."""

    def __init__(self, profiles: list[Profile], measure: Measure, pairs: int | None = None, seed: int = 0) -> None:
        self.profiles, self.measure, self.seed = profiles, measure, seed
        self.most_pairs = pairs or (MOST_PAIRS if measure.distance else None)
        self._prepared: dict[tuple[str, int], np.ndarray] = {}
        self._products: dict[str, dict[str, np.ndarray]] = {}

    def between(self, a: Profile, b: Profile) -> PairMean:
        count = _pair_count(a, b)
        if self.measure.distance or (self.most_pairs and self.most_pairs < count):
            return self._from_sample(*sorted((a, b), key=lambda profile: profile.name))
        if a is b:
            return self._within(a)
        sides = [self._against(a, b), self._against(b, a)]
        return PairMean(float(sides[0].sums.sum()), count, sides)

    def sample(self, a: Profile, b: Profile) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Distinct pairs, all or the most that are allowed: each one's chunk of a, its chunk of b, and its value."""
        count, most = _pair_count(a, b), self.most_pairs
        rng = np.random.default_rng(derive_seed(self.seed, a.name, b.name))
        numbers = np.sort(rng.choice(count, most, replace=False)) if most and most < count else np.arange(count)
        if a is b:  # pairs are numbered row by row, below the diagonal
            first = ((1 + np.sqrt(1 + 8 * numbers)) // 2).astype(int)
            second = numbers - first * (first - 1) // 2
        else:
            first, second = np.divmod(numbers, len(b))
        pairs = zip(first.tolist(), second.tolist(), strict=True)
        return first, second, np.array([self.measure.compare(self.row(a, i), self.row(b, j)) for i, j in pairs])

    def row(self, profile: Profile, chunk: int) -> np.ndarray:
        """A chunk's counts as the measure takes them."""
        if (row := self._prepared.get((profile.name, chunk))) is None:
            row = self.measure.prepare(profile.counts[chunk])
            if len(self._prepared) * len(row) < _HELD:
                self._prepared[profile.name, chunk] = row
        return row

    def products(self, a: Profile, b: Profile) -> np.ndarray:
        """Each chunk's products with all of b's, summed. That is its product with their sum: no pair is visited."""
        if a.name not in self._products:
            products = np.array([self._totals @ self.row(a, chunk) for chunk in range(len(a))])
            self._products[a.name] = {other.name: products[:, at] for at, other in enumerate(self.profiles)}
        return self._products[a.name][b.name]

    @cached_property
    def _totals(self) -> np.ndarray:
        return np.array([sum(self.row(each, chunk) for chunk in range(len(each))) for each in self.profiles])

    def _against(self, a: Profile, b: Profile) -> Side:
        units = a.units.numbers
        return Side(np.bincount(units, self.products(a, b)), np.bincount(units) * len(b), a.units.widening)

    def _within(self, profile: Profile) -> PairMean:
        """Rows have length 1, so the pairs inside a unit sum to half of its sum's squared length, less its size."""
        units = profile.units.numbers
        sizes = np.bincount(units)
        with_others = np.bincount(units, self.products(profile, profile) - 1)  # counts a pair inside the unit twice
        members = np.split(np.argsort(units, kind="stable"), np.cumsum(sizes)[:-1])
        squares = np.array([np.square(sum(self.row(profile, chunk) for chunk in own)).sum() for own in members])
        pairs = sizes * (len(profile) - 1) - sizes * (sizes - 1) // 2
        side = Side(with_others - (squares - sizes) / 2, pairs, profile.units.widening)
        return PairMean(float(with_others.sum() / 2), _pair_count(profile, profile), [side])

    def _from_sample(self, a: Profile, b: Profile) -> PairMean:
        first, second, values = self.sample(a, b)
        first, second = a.units.numbers[first], b.units.numbers[second]
        if a is b:
            apart = first != second
            touched = [(a, np.append(first, second[apart]), np.append(values, values[apart]))]
        else:
            touched = [(a, first, values), (b, second, values)]
        sides = [Side(np.bincount(units, own), np.bincount(units), each.units.widening) for each, units, own in touched]
        return PairMean(float(values.sum()), len(values), sides)


def _pair_count(a: Profile, b: Profile) -> int:
    return len(a) * (len(a) - 1) // 2 if a is b else len(a) * len(b)
