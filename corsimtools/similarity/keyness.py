"""How much commoner a word is on one side, and how often a random deal of the units makes it as much so."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array, vstack

from corsimtools.similarity.permutation import least_extreme, permutation_test, random_deals
from corsimtools.similarity.sides import Sides


def log_likelihood(count_a: np.ndarray, count_b: np.ndarray, size_a: Any, size_b: Any) -> np.ndarray:
    """Dunning's G squared over all four cells: twice the sum of O ln(O / E)."""
    share_a = size_a / (size_a + size_b)
    total = np.zeros(count_a.shape)
    for in_a, in_b in ((count_a, count_b), (size_a - count_a, size_b - count_b)):
        both = np.maximum(in_a + in_b, 1)
        total += _cell(in_a, both * share_a) + _cell(in_b, both * (1 - share_a))
    return 2 * total


def _cell(observed: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """O ln(O / E), which is 0 for an empty cell."""
    return observed * np.log(np.maximum(observed, 1) / expected)


def keyness_test(sides: Sides, words: int, rng: np.random.Generator) -> np.ndarray:
    """The p of each of so many of the commonest words."""
    by_unit = vstack([sides.a.unit_counts, sides.b.unit_counts])
    by_word, sizes = by_unit[:, :words].T.tocsr().astype(float), by_unit.sum(axis=1).astype(float)
    in_a = np.arange(len(sizes)) < len(sides.a.originals)

    def count_extremes(chosen: np.ndarray, deals: int) -> np.ndarray:
        keyness = _Keyness(by_word[chosen], sizes, in_a)
        return np.sum([keyness.extremes(batch) for batch in random_deals(in_a, deals, rng, len(chosen))], axis=0)

    return permutation_test(count_extremes, words)


class _Keyness:
    """A deal counts against a word if it gives as high a log-likelihood, or as large a gap in its mean rate.

    Where one side has longer units, either alone could be small for that reason only.
    """

    def __init__(self, counts: csr_array, sizes: np.ndarray, in_a: np.ndarray) -> None:
        """`counts` has a row for each word and a column for each unit."""
        self._counts, self._sizes, self._share_of_units = counts, sizes, in_a.mean()
        self._totals, self._words = counts.sum(axis=1), sizes.sum()
        count_a, size_a = counts @ in_a, sizes @ in_a
        observed = log_likelihood(count_a, self._totals - count_a, size_a, self._words - size_a)
        self._least_likelihood = least_extreme(observed)
        self._least_gap = least_extreme(self._rate_gaps(in_a[None]))

    def extremes(self, deals: np.ndarray) -> np.ndarray:
        """For each word, how many of the deals count against it."""
        count_a, size_a = self._counts @ deals.T, deals @ self._sizes
        is_extreme = self._rate_gaps(deals) >= self._least_gap
        word, deal = np.nonzero(~is_extreme & self._may_reach_likelihood(count_a, size_a))
        count_a, size_a = count_a[word, deal], size_a[deal]
        found = log_likelihood(count_a, self._totals[word] - count_a, size_a, self._words - size_a)
        is_extreme[word, deal] = found >= self._least_likelihood[word]
        return is_extreme.sum(axis=1)

    def _rate_gaps(self, deals: np.ndarray) -> np.ndarray:
        weights = (deals - self._share_of_units) * (self._sizes.mean() / self._sizes)
        return np.abs(self._counts @ weights.T)

    def _may_reach_likelihood(self, count_a: np.ndarray, size_a: np.ndarray) -> np.ndarray:
        """G squared is at most twice Pearson's chi-square, which needs no logarithms and rules most deals out."""
        share_a = size_a / self._words
        squared_surplus = np.square(count_a - np.outer(self._totals, share_a))
        word_variances = self._totals * (1 - self._totals / self._words)
        return squared_surplus >= np.outer(self._least_likelihood / 2 * word_variances, share_a * (1 - share_a))
