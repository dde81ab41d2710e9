"""Whether a corpus's lines are in running order."""

import numpy as np

from corsimtools.text.corpus import Corpus

_ORDERED = 1.1  # in running text, adjacent lines share at least so many times the words that distant lines share
_FUNCTION_WORDS = 0.4  # the commonest words, which make up this share of the text, say nothing about its order
_DISTANT_LAGS = (97, 151, 211)  # lines; primes, so that text with a fixed period cannot meet them all
_JUDGED_WORDS = 2_000_000
_FEWEST_LINES, _FEWEST_SHARED = 100, 30
_CHANCE_Z = 3


def looks_shuffled(corpus: Corpus) -> bool | None:
    """Whether adjacent lines have no more in common than lines far apart. None if there is too little to tell.

    Long lines share more words, and they tend to follow each other. So what lines share is set against what they
    share once the words are dealt out again to lines of the same lengths.
    """
    ends = corpus.line_ends[: np.searchsorted(corpus.line_ends, _JUDGED_WORDS) + 1]
    if len(ends) < _FEWEST_LINES:
        return None
    order = corpus.commonest()
    is_topical = np.ones(len(corpus.types), bool)
    is_topical[order[np.cumsum(corpus.counts[order]) < _FUNCTION_WORDS * len(corpus)]] = False
    ids, lines = corpus.ids[: ends[-1]], np.repeat(np.arange(len(ends)), np.diff(ends, prepend=0))
    lines, ids = lines[is_topical[ids]], ids[is_topical[ids]]
    control = np.random.default_rng(0).permutation(ids)
    lags = [1, *(min(lag, len(ends) // 3) for lag in _DISTANT_LAGS)]
    (near, *far), (near_by_chance, *far_by_chance) = (_shared_words(lines, each, lags) for each in (ids, control))
    if min(near, near_by_chance) < _FEWEST_SHARED:
        return None
    ratio = near / near_by_chance * sum(far_by_chance) / max(sum(far), 1)
    return bool(ratio < _ORDERED + _CHANCE_Z * np.sqrt(1 / near + 1 / near_by_chance))


def _shared_words(lines: np.ndarray, ids: np.ndarray, lags: list[int]) -> list[int]:
    """For each lag, how often a line has a word that the line so many later has too."""
    types = int(ids.max(initial=0)) + 1
    uses = np.unique(lines * types + ids, return_counts=True)[0]
    later = (uses + lag * types for lag in lags)
    return [int(np.count_nonzero(uses.take(np.searchsorted(uses, each), mode="clip") == each)) for each in later]
