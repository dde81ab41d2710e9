"""Whether a corpus's lines are in running order."""

import numpy as np

from corsimtools.text.corpus import Corpus

_ORDERED = 1.1  # in running text, adjacent lines share at least so many times the words that distant lines share
_FUNCTION_WORDS = 0.4  # the commonest words, which make up this share of the text, say nothing about its order
_DISTANT_LAGS = (97, 151, 211)  # lines; primes, so that text with a fixed period cannot meet them all
_JUDGED_WORDS = 2_000_000
_FEWEST_LINES = 100
_FEWEST_SHARED = 30  # words that adjacent lines share in all; a smaller count is mostly noise
_CHANCE_Z = 3  # standard errors by which the ratio must pass _ORDERED


def looks_shuffled(corpus: Corpus) -> bool | None:
    """Whether adjacent lines have no more in common than lines far apart. None if there is too little to tell.

    Long lines share more words, and they tend to follow each other. So what lines share is set against what they
    share once the words are dealt out again to lines of the same lengths.
    """
    ends = corpus.line_ends[: np.searchsorted(corpus.line_ends, _JUDGED_WORDS) + 1]
    if len(ends) < _FEWEST_LINES:
        return None
    lines, ids = _content_words(corpus, ends)
    lags = [1, *(min(lag, len(ends) // 3) for lag in _DISTANT_LAGS)]
    near, *far = _shared_words(lines, ids, lags)
    near_by_chance, *far_by_chance = _shared_words(lines, np.random.default_rng(0).permutation(ids), lags)
    if min(near, near_by_chance) < _FEWEST_SHARED:
        return None
    ratio = near / near_by_chance * sum(far_by_chance) / max(sum(far), 1)
    return bool(ratio < _ORDERED + _CHANCE_Z * np.sqrt(1 / near + 1 / near_by_chance))


def _content_words(corpus: Corpus, line_ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The line and the id of each word in these first lines, without the function words."""
    order = corpus.commonest()
    is_content = np.ones(len(corpus.types), bool)
    is_content[order[np.cumsum(corpus.counts[order]) < _FUNCTION_WORDS * len(corpus)]] = False
    ids = corpus.ids[: line_ends[-1]]
    lines = np.repeat(np.arange(len(line_ends)), np.diff(line_ends, prepend=0))
    return lines[is_content[ids]], ids[is_content[ids]]


def _shared_words(lines: np.ndarray, ids: np.ndarray, lags: list[int]) -> list[int]:
    """For each lag, how often a line has a word that the line so many later has too."""
    types = int(ids.max(initial=0)) + 1
    uses, _ = np.unique(lines * types + ids, return_counts=True)  # with counts NumPy sorts, which is faster here
    shared = []
    for lag in lags:
        later = uses + lag * types
        found = uses.take(np.searchsorted(uses, later), mode="clip")
        shared.append(int(np.count_nonzero(found == later)))
    return shared
