"""How much of two models' agreement they learnt from the order of their words.

Models of scrambled text agree a good deal, on words that are spelt alike or are about as frequent. So beside
`reliability`, the overlap between models of disjoint samples, stands `control`: the overlap of each with a model of the
other sample scrambled. `learnt` is the difference. On scrambled text it is 0 by symmetry, whatever the model.
"""

import math
from collections.abc import Sequence
from itertools import combinations, permutations

import numpy as np

from corsimtools.base.statistics import NORMAL_QUANTILE, clip_interval
from corsimtools.base.tables.table import Row
from corsimtools.evaluation.overlap import Neighbourhoods, agreement

# How far the figures move between draws of two samples, beyond what the spread over target words accounts for: a floor
# in points, and a share of `learnt` for samples of one unit each. From benchmarks/bands.py.
SAMPLING_NOISE = {"learnt": (0.3, 0.45), "reliability": (1.0, 0.45)}


class Agreement:
    """For each target, the percentage of its neighbours that recur. Takes each sample's model, and its control's."""

    def __init__(self, models: Sequence[Neighbourhoods], controls: Sequence[Neighbourhoods]) -> None:
        self._samples = len(models)
        numbers = range(len(models))
        self.reliability = np.mean([agreement(models[a], models[b]) for a, b in combinations(numbers, 2)], axis=0)
        self.control = np.mean([agreement(models[a], controls[b]) for a, b in permutations(numbers, 2)], axis=0)
        self.learnt = self.reliability - self.control
        self.scored = ~np.isnan(self.learnt)

    def summary(self, units: float) -> Row:
        """The means, with 95% intervals for other samples and other targets. A sample has so many `units` of text."""
        reliability, control, learnt = (each[self.scored] for each in (self.reliability, self.control, self.learnt))
        reliability_low, reliability_high = clip_interval(self._interval("reliability", reliability, units), 0.0, 100.0)
        low, high = clip_interval(self._interval("learnt", learnt, units), -100.0, 100.0)
        return {
            "targets": len(learnt),
            "reliability": float(reliability.mean()),
            "reliability_low": reliability_low,
            "reliability_high": reliability_high,
            "control": float(control.mean()),
            "learnt": float(learnt.mean()),
            "low": low,
            "high": high,
        }

    def _interval(self, name: str, values: np.ndarray, units: float) -> tuple[float, float]:
        over_samples = sampling_error(name, self.learnt[self.scored].mean(), units) * math.sqrt(2 / self._samples)
        margin = NORMAL_QUANTILE * math.hypot(_error_over_targets(values), over_samples)
        return float(values.mean() - margin), float(values.mean() + margin)


def sampling_error(name: str, learnt: float, units: float) -> float:
    """The standard error that the draw of two samples adds to `reliability` or to `learnt`."""
    floor, share = SAMPLING_NOISE[name]
    return math.hypot(floor, share * learnt / math.sqrt(units))


def _error_over_targets(values: np.ndarray) -> float:
    """With a single target, nothing is known of the spread, so it is taken as the most that percentages can have."""
    return float(np.std(values, ddof=1)) / math.sqrt(len(values)) if len(values) > 1 else 50.0
