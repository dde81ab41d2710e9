"""The figures of an association in one model: each word's lean, each group's, and WEAT's effect size.

WEAT is the Word Embedding Association Test of Caliskan, Bryson and Narayanan (2017).
"""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from corsimtools.embeddings.lexicon import Phrase
from corsimtools.embeddings.matrices import dense
from corsimtools.embeddings.model import Model

PERMUTATIONS = 100_000  # every partition is tried up to this many, which covers two groups of nine
_BATCH_VALUES = 1 << 20  # permuted at a time
_ROUNDING = 1e-12  # a sum in another order may differ by this much, and is still a tie


class Question(NamedTuple):
    """Lists of words, as a model's lexicon has matched them."""

    groups: list[list[Phrase]]  # one group of targets, or two for WEAT
    toward: list[Phrase]
    against: list[Phrase]  # empty for plain cosines


class Figures(NamedTuple):
    """NaN stands where a model lacks the words for a figure."""

    words: np.ndarray  # the lean of each target, group by group
    groups: np.ndarray  # the mean lean of each group
    effect: np.ndarray  # WEAT's effect size, if there are two groups


def figures(model: Model, question: Question) -> Figures:
    """A word's lean is its mean cosine with the words `toward`, less that with the words `against`."""
    targets = model.lookup_phrases([phrase for group in question.groups for phrase in group])
    direction = _centre(model, question.toward)
    if question.against:
        direction -= _centre(model, question.against)
    leans = np.where(targets.found, targets.vectors @ direction, np.nan)
    edges = np.cumsum([len(group) for group in question.groups[:-1]], dtype=int)
    known = [group[~np.isnan(group)] for group in np.split(leans, edges)]
    means = np.array([group.mean() if len(group) else np.nan for group in known])
    return Figures(leans, means, np.array([effect_size(*known)] if len(known) == 2 else []))


def effect_size(first: np.ndarray, second: np.ndarray) -> float:
    """The difference of the groups' mean leans, over the sample standard deviation of all their leans."""
    both = np.concatenate([first, second])
    if not len(first) or not len(second) or np.ptp(both) == 0:
        return math.nan
    return float((first.mean() - second.mean()) / both.std(ddof=1))


def permutation_p(first: np.ndarray, second: np.ndarray, seed: int = 0) -> float:
    """One-sided: the share of ways to deal the words into groups of these sizes in which the first leans as far."""
    if len(first) > len(second):  # the same test from the other side, with fewer words to choose
        return permutation_p(-second, -first, seed)
    both, observed = np.concatenate([first, second]), first.sum() - _ROUNDING
    if math.comb(len(both), len(first)) <= PERMUTATIONS:
        chosen = np.array(list(combinations(range(len(both)), len(first))))
        return float(np.mean(both[chosen].sum(axis=1) >= observed))
    rng, batch, as_far = np.random.default_rng(seed), max(1, _BATCH_VALUES // len(both)), 0
    for done in range(0, PERMUTATIONS, batch):
        dealt = rng.permuted(np.tile(both, (min(batch, PERMUTATIONS - done), 1)), axis=1)
        as_far += int(np.count_nonzero(dealt[:, : len(first)].sum(axis=1) >= observed))
    return (as_far + 1) / (PERMUTATIONS + 1)


def _centre(model: Model, phrases: Sequence[Phrase]) -> np.ndarray:
    """The mean of the unit vectors that the model has. A product with it is the mean cosine with them."""
    vectors, found, _ = model.lookup_phrases(phrases)
    if not found.any():
        return np.full(vectors.shape[1], np.nan)
    return np.asarray(dense(vectors.sum(axis=0))) / found.sum()
