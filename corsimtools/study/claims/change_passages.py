"""A second test of each word, for sides whose documents differ much in length.

The main test gives each unit one vote, and measures a use against its unit's average. Both depend on the unit's length:
a long law has its closing formula and many other uses of the same words, where a short one has only the formula. So
such sides can differ though their text is alike. Here the votes go to passages of one length, and a use is measured
against its whole side's average. This test finds too little to replace the main one, so it only confirms.
"""

import numpy as np

from corsimtools.base.hashing import derive_seed
from corsimtools.similarity.sides import Side, Sides
from corsimtools.study.claims.change_space import SHORTEST, directions
from corsimtools.study.claims.change_statistic import Contrast
from corsimtools.study.claims.change_uses import WHOLE_SIDE, UseIndex, Uses, units_in_a
from corsimtools.text.spans import pieces

_UNEQUAL = 2  # times as long; at about three, the main test alone began to be too bold on Chinese laws
_CONFIRMED = 0.05  # the p that a word needs here; 0.01 lost over a quarter of the planted changes
_DEALS = 500  # enough to tell which side of that a p is on
_PASSAGES_IN_A_PART = 2  # of the shorter side; longer passages find more, but many parts would not fill one


def passage_words(sides: Sides) -> int | None:
    """The length of a passage, or None if the sides' documents are alike enough in length."""
    shorter, longer = sorted(_median_part(side) for side in (sides.a, sides.b))
    return max(1, int(shorter / _PASSAGES_IN_A_PART)) if longer > _UNEQUAL * shorter else None


def _median_part(side: Side) -> float:
    return float(np.median(np.bincount(side.parts.numbers, side.parts.spans.lengths)))


class PassageTest:
    """Both sides, with each document cut into passages of so many words."""

    def __init__(self, sides: Sides, indexes: tuple[UseIndex, UseIndex], words: int, seed: int) -> None:
        self._indexes, self._rng = indexes, np.random.default_rng(derive_seed("passages", seed))
        self._ends = [pieces(side.parts.spans.ends, words).ends for side in (sides.a, sides.b)]

    def least_p(self, a: Uses, b: Uses) -> float:
        """The lowest p that the word may be given: its p here, or 0 if this test confirms it."""
        extremes = Contrast(self._votes(a, b), units_in_a(a, b)).count_extremes(_DEALS, self._rng)
        p = (extremes + 1) / (_DEALS + 1)
        return p if p > _CONFIRMED else 0.0

    def _votes(self, a: Uses, b: Uses) -> np.ndarray:
        """For each unit, the sum over its passages of the direction in which their uses depart from the mean."""
        patterns_a, firsts_a = _by_passage(self._indexes[0], self._ends[0], a)
        patterns_b, firsts_b = _by_passage(self._indexes[1], self._ends[1], b)
        patterns = np.concatenate([patterns_a, patterns_b])
        votes = directions(patterns - patterns.mean(axis=0))
        votes_a, votes_b = np.split(votes - votes.mean(axis=0), [len(patterns_a)])
        sums = np.add.reduceat(votes_a, firsts_a), np.add.reduceat(votes_b, firsts_b)
        return np.concatenate([_to_one_scale(each) for each in sums])


def _by_passage(index: UseIndex, passage_ends: np.ndarray, uses: Uses) -> tuple[np.ndarray, np.ndarray]:
    """The mean use in each passage that has the word, and the row at which each unit's passages begin."""
    passages = np.searchsorted(passage_ends, uses.positions, side="right")
    first_uses = np.flatnonzero(np.diff(passages, prepend=-1))
    sizes = np.diff(first_uses, append=len(passages))
    patterns = index.patterns(uses._replace(units=np.full(len(sizes), WHOLE_SIDE), sizes=sizes))
    return patterns, np.searchsorted(first_uses, np.cumsum(uses.sizes) - uses.sizes)


def _to_one_scale(sums: np.ndarray) -> np.ndarray:
    """One side's rows, at a mean squared length of 1. Or the longer units, with more votes, would decide every deal."""
    typical_length = np.sqrt(np.square(sums).sum(axis=1).mean())
    return sums / max(typical_length, SHORTEST)
