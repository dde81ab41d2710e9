"""Runs of a plain file that are independent enough to deal. The file may be a few long works laid end to end."""

import numpy as np

from corsimtools.text.corpus import Corpus
from corsimtools.text.spans import Spans
from corsimtools.text.units import Units, run_name, units_of

_FEWEST_RUNS = 8  # of a side; two such sides can be dealt in 6,435 ways, and with fewer a test finds nothing
_PROFILE_WORDS = 1000  # the commonest, which carry both an author's style and a text's subject
_ALIKE = 0.05  # a correlation of profiles that chance seldom reaches
_ROUNDING = 1e-9  # keeps a divisor from being 0


def independent_runs(corpus: Corpus, numbers: np.ndarray, other: Corpus, other_numbers: np.ndarray) -> Units:
    """The usual runs, with neighbours joined where they are more like each other than like any run of the other side.

    Such runs are parts of one work, and would count its quirks twice. `numbers` rank each corpus's types by frequency.
    """
    runs = units_of(corpus)
    if runs.count <= _FEWEST_RUNS or runs.run is None:
        return runs
    own, others = _profiles(corpus, numbers, runs), _profiles(other, other_numbers, units_of(other, runs.run))
    own, others = _standardised(own, like=own), _standardised(others, like=own)
    with_next = np.sum(own[:-1] * own[1:], axis=1)
    with_other_side = (own @ others.T).max(axis=1)
    is_cut = with_next <= np.maximum(with_other_side[:-1], with_other_side[1:]).clip(min=_ALIKE)
    is_cut[np.argsort(with_next, kind="stable")[: _FEWEST_RUNS - 1]] = True
    if is_cut.all():
        return runs
    joined = Spans.between(runs.spans.ends[np.append(is_cut, True)])
    return Units(f"{run_name(runs.run)} or more", joined, np.arange(len(joined.ends)), runs.run)


def _standardised(profiles: np.ndarray, like: np.ndarray) -> np.ndarray:
    """Each word's z-score among the runs of `like`, in rows of length 1, so that a product is a correlation."""
    scores = (profiles - like.mean(axis=0)) / np.maximum(like.std(axis=0), _ROUNDING)
    return scores / np.maximum(np.linalg.norm(scores, axis=1, keepdims=True), _ROUNDING)


def _profiles(corpus: Corpus, numbers: np.ndarray, runs: Units) -> np.ndarray:
    """The square root of each common word's rate in each run."""
    ranks = np.minimum(numbers, _PROFILE_WORDS)
    counts = [
        np.bincount(ranks[corpus.ids[start:end]], minlength=_PROFILE_WORDS + 1)
        for start, end in zip(*runs.spans, strict=True)
    ]
    return np.sqrt(np.array(counts) / runs.spans.lengths[:, None])
