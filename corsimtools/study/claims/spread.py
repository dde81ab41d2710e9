"""How far another corpus would move a figure, judged by the same figure in the halves of this one."""

from typing import NamedTuple

import numpy as np

from corsimtools.base.statistics import t_quantile

MIN_HALVES = 3  # with fewer, Student's t makes a range too wide to say anything
_FARTHEST = 3  # margins from 0; by then a sign is sure, and a few wild figures should not steer the fit


class Spread(NamedTuple):
    """For each figure; NaN where too few halves have its words, or where it is the same in all."""

    mean: np.ndarray  # over the halves
    margin: np.ndarray  # the standard deviation of the difference between two halves, times Student's 97.5% point

    @classmethod
    def of(cls, halves: np.ndarray) -> "Spread":
        """From a row for each figure, with a column for each half.

        Two halves differ about as much as two whole corpora do, so the deviation is not shrunk for their size.
        """
        sizes = np.count_nonzero(~np.isnan(halves), axis=1)
        mean, margin = np.full((2, len(halves)), np.nan)
        for size in np.unique(sizes[sizes >= MIN_HALVES]):
            rows = sizes == size
            mean[rows] = np.nanmean(halves[rows], axis=1)
            deviation = np.sqrt(2) * np.nanstd(halves[rows], axis=1, ddof=1)
            margin[rows] = t_quantile(size - 1) * deviation
        margin[margin == 0] = np.nan  # as for words that share no context in PPMI, where another corpus may have one
        return cls(mean, margin)

    def sign_predictors(self, values: np.ndarray) -> dict[str, np.ndarray]:
        """How far the figure, and its mean over the halves, lie on its side of 0. With neither, the chance is even."""
        sides = np.where(values == 0, np.nan, np.sign(values))
        distances = {"figure": sides * values / self.margin, "halves": sides * self.mean / self.margin}
        return {name: np.clip(distance, -_FARTHEST, _FARTHEST) for name, distance in distances.items()}
