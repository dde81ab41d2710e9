"""A measure's mean over pairs of chunks, from two corpora or from one, with its interval."""

from dataclasses import dataclass

import numpy as np

from corsimtools.base.hashing import derive_seed
from corsimtools.base.statistics import UNDEFINED, Interval, clip_interval, jackknife_interval
from corsimtools.similarity.measures import Measure
from corsimtools.similarity.profiles import Profile

MOST_PAIRS = 20_000  # for a distance, which is worked out pair by pair; more pairs are sampled down to these
_HELD = 1 << 23  # prepared values that are kept for use again


@dataclass(frozen=True, eq=False)
class PairMean:
    """For each chunk on each side, the sum of the values of its pairs and how many they are."""

    sides: list[tuple[np.ndarray, np.ndarray]]  # one side if both chunks of a pair come from one corpus
    pairs: int

    @property
    def mean(self) -> float | None:
        sums, counts = self.sides[0]
        return float(sums.sum() / counts.sum()) if self.pairs else None

    def interval(self, measure: Measure) -> Interval:
        """A jackknife over chunks, since pairs that share a chunk are not independent."""
        used = [(sums[counts > 0], counts[counts > 0]) for sums, counts in self.sides]
        if self.mean is None or any(counts.max() == self.pairs for _, counts in used):
            return UNDEFINED
        left_out = [(self.mean * self.pairs - sums) / (self.pairs - counts) for sums, counts in used]
        return clip_interval(jackknife_interval(self.mean, left_out), *measure.bounds)


class Comparison:
    """Compares the chunks of some corpora: every pair, or a seeded sample of `pairs` for each two corpora."""

    def __init__(self, profiles: list[Profile], measure: Measure, pairs: int | None = None, seed: int = 0) -> None:
        self.profiles, self.measure, self.seed = profiles, measure, seed
        self.most = pairs or (MOST_PAIRS if measure.distance else None)
        self._prepared: dict[tuple[str, int], np.ndarray] = {}
        self._dots: dict[str, dict[str, np.ndarray]] = {}
        self._totals: np.ndarray | None = None

    def between(self, a: Profile, b: Profile) -> PairMean:
        count = len(a) * (len(a) - 1) // 2 if a is b else len(a) * len(b)
        if self.measure.distance or (self.most and self.most < count):
            a, b = sorted((a, b), key=lambda profile: profile.name)
            first, second, values = self.sample(a, b, self.most or count)
            sides = [(np.append(first, second), len(a))] if a is b else [(first, len(a)), (second, len(b))]
            sums = [(np.bincount(i, np.resize(values, len(i)), n), np.bincount(i, minlength=n)) for i, n in sides]
            return PairMean(sums, len(values))
        if a is b:
            return PairMean([(self._dot_sums(a)[a.name] - 1, np.full(len(a), len(a) - 1))], count)
        return PairMean([(self._dot_sums(x)[y.name], np.full(len(x), len(y))) for x, y in ((a, b), (b, a))], count)

    def sample(self, a: Profile, b: Profile, most: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Up to `most` distinct pairs: each one's chunk of a, its chunk of b, and its value."""
        count = len(a) * (len(a) - 1) // 2 if a is b else len(a) * len(b)
        rng = np.random.default_rng(derive_seed(self.seed, a.name, b.name))
        numbers = np.sort(rng.choice(count, most, replace=False)) if most < count else np.arange(count)
        first, second = np.divmod(numbers, len(b))
        if a is b:
            first = ((1 + np.sqrt(1 + 8 * numbers)) // 2).astype(int)
            second = numbers - first * (first - 1) // 2
        pairs = zip(first.tolist(), second.tolist(), strict=True)
        return first, second, np.array([self.measure.compare(self.row(a, i), self.row(b, j)) for i, j in pairs])

    def row(self, profile: Profile, chunk: int) -> np.ndarray:
        if (row := self._prepared.get((profile.name, chunk))) is None:
            row = self.measure.prepare(profile.counts[chunk])
            if len(self._prepared) * len(row) < _HELD:
                self._prepared[profile.name, chunk] = row
        return row

    def _dot_sums(self, profile: Profile) -> dict[str, np.ndarray]:
        """A chunk's products with a corpus's chunks add up to its product with their sum, so no pair is visited."""
        if self._totals is None:
            self._totals = np.array([sum(self.row(p, i) for i in range(len(p))) for p in self.profiles])
        if profile.name not in self._dots:
            dots = np.array([self._totals @ self.row(profile, i) for i in range(len(profile))])
            self._dots[profile.name] = {other.name: dots[:, at] for at, other in enumerate(self.profiles)}
        return self._dots[profile.name]
