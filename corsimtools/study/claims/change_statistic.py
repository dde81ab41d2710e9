"""How far apart a word's uses on two sides are, and how often a random deal of its units puts them as far apart."""

from typing import NamedTuple

import numpy as np

from corsimtools.similarity.permutation import least_extreme, random_deals
from corsimtools.study.claims.change_space import directions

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


def departures(vectors: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The direction in which each unit's mean use departs from the word's."""
    return directions(vectors - np.average(vectors, axis=0, weights=weights).astype(np.float32))


class Contrast(NamedTuple):
    """What a word's test needs. Only the units that have the word take part, so being commoner is no change."""

    vectors: np.ndarray  # a row for each unit
    in_a: np.ndarray

    def count_extremes(self, deals: int, rng: np.random.Generator) -> int:
        """How many deals make the units of a side as like each other as they really are."""
        similarities = _similarities(self.vectors)

        def likeness(dealt: np.ndarray) -> np.ndarray:
            return np.einsum("ij,ij->i", dealt @ similarities, dealt)

        least = least_extreme(likeness(self.in_a[None].astype(np.float32)))
        return sum(int(np.sum(likeness(batch) >= least)) for batch in random_deals(self.in_a, deals, rng))


def _similarities(vectors: np.ndarray) -> np.ndarray:
    """The products of the units' vectors, U-centred (Székely and Rizzo).

    The diagonal is zero and so is each row's sum. So neither side gains by having noisier units, or fewer.
    """
    products, size = vectors @ vectors.T, len(vectors)
    np.fill_diagonal(products, 0)
    margins = products.sum(axis=0) / (size - 2)
    products += margins.sum() / (size - 1) - margins - margins[:, None]
    np.fill_diagonal(products, 0)
    return products
