"""How far apart a word's uses on two sides are, and how often a random deal of its units puts them as far apart."""

from typing import NamedTuple

import numpy as np

from corsimtools.similarity.permutation import is_extreme, random_deals
from corsimtools.study.claims.change_space import unit_rows

FEWEST_UNITS = 2  # of each side; one unit cannot show how much units differ anyway
_ROUNDING = 1e-8  # a squared length below this is no direction
_LEAST_SIGNAL = 0.25  # the share of a mean's squared length that counts as real, however noisy the mean is


def distance(vectors: np.ndarray, weights: np.ndarray, in_a: np.ndarray) -> float:
    """|a - b|^2 / (|a|^2 + |b|^2) for the two sides' means, which is about one minus their cosine.

    Noise lengthens all three, the more so the rarer a word is, so its expected part is taken out of each.
    """
    (a, noise_a), (b, noise_b) = (_mean(vectors[side].astype(float), weights[side]) for side in (in_a, ~in_a))
    noise, lengths = noise_a + noise_b, a @ a + b @ b
    if lengths < _ROUNDING:
        return 0.0
    return float(((a - b) @ (a - b) - noise) / max(lengths - noise, _LEAST_SIGNAL * lengths))


def _mean(vectors: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, float]:
    """The weighted mean, and an unbiased estimate of its variance, summed over the dimensions."""
    shares = weights / weights.sum()
    mean, concentration = shares @ vectors, shares @ shares
    return mean, (shares**2 @ np.square(vectors).sum(axis=1) - concentration * mean @ mean) / (1 - concentration)


class Contrast(NamedTuple):
    """A row for each unit that has the word."""

    vectors: np.ndarray  # the mean use
    weights: np.ndarray  # the square root of the number of uses
    in_a: np.ndarray

    def count_extremes(self, deals: int, rng: np.random.Generator) -> int:
        """The statistic is how alike the units of a side are to each other. Only units that have the word are dealt,
        so a word that is merely commoner on one side does not count as changed.
        """
        similarities = self._similarities()

        def statistics(dealt: np.ndarray) -> np.ndarray:
            return np.einsum("ij,ij->i", dealt @ similarities, dealt)

        observed = statistics(self.in_a[None].astype(np.float32))
        return sum(int(is_extreme(statistics(batch), observed).sum()) for batch in random_deals(self.in_a, deals, rng))

    def _similarities(self) -> np.ndarray:
        """Cosines between the units' departures from the word's mean use, U-centred (Székely and Rizzo).

        The diagonal is zero and so is each row's sum. So neither side gains by having noisier units, or fewer.
        """
        mean = np.average(self.vectors, axis=0, weights=self.weights).astype(np.float32)
        directions = unit_rows(self.vectors - mean)
        cosines, size = directions @ directions.T, len(directions)
        np.fill_diagonal(cosines, 0)
        margins = cosines.sum(axis=0) / (size - 2)
        cosines += margins.sum() / (size - 1) - margins - margins[:, None]
        np.fill_diagonal(cosines, 0)
        return cosines
