"""The permutation test of many words at once: deal the units between two sides at random, and count."""

from collections.abc import Callable, Iterator

import numpy as np

from corsimtools.base.progress import progress

FALSE_DISCOVERY_RATE = 0.05  # a word is a discovery when its q is at most this
_FIRST_DEALS = 200
_ENOUGH_EXTREMES = 20  # then p is known to about a quarter of itself, and the word needs no more deals
_DEALS_A_WORD = 300  # lets q fall to 1/300, well clear of the false discovery rate
_MOST_DEALS_A_WORD = 35  # a lone discovery must then beat every deal, which chance does in about one run in 35
_FEWEST_WORDS = 200  # a shorter list gets the deals of one this long, so that its p can be small too
_BATCH_CELLS = 1 << 18  # numbers worked out at a time, which then stay in the processor's cache
_ROUNDING = 1e-5  # a statistic this near to the observed one is a tie, which counts against the word

CountExtremes = Callable[[np.ndarray, int], np.ndarray]


def permutation_test(count_extremes: CountExtremes, words: int) -> np.ndarray:
    """Each word's p. `count_extremes(words, deals)` says how many of so many new deals match or beat each word.

    The deals double until a word has been matched often enough (Besag and Clifford's sequential test), so the work goes
    to the small p-values. The more words are still unmatched, the less small their p needs to be.
    """
    extremes, deals = np.zeros(words), np.zeros(words)
    open_words, dealt, planned = np.arange(words), 0, max(words, _FEWEST_WORDS)
    with progress("permuting", words, "words") as advance:
        while len(open_words):
            needed = min(_DEALS_A_WORD * planned // len(open_words), _MOST_DEALS_A_WORD * planned)
            if dealt >= needed:
                break
            more = max(_FIRST_DEALS, min(dealt, needed - dealt))
            extremes[open_words] += count_extremes(open_words, more)
            dealt += more
            deals[open_words] = dealt
            is_open = extremes[open_words] < _ENOUGH_EXTREMES
            advance(len(open_words) - int(is_open.sum()))
            open_words = open_words[is_open]
    return (extremes + 1) / (deals + 1)


def random_deals(in_a: np.ndarray, deals: int, rng: np.random.Generator, width: int = 0) -> Iterator[np.ndarray]:
    """Batches of deals: rows of 1 for side A and 0 for side B, with as many of each as `in_a` has.

    `width` is how many numbers the caller works out for each deal, which keeps a batch's memory bounded.
    """
    last_of_a = np.count_nonzero(in_a) - 1
    batch = max(1, _BATCH_CELLS // max(width, len(in_a)))
    for start in range(0, deals, batch):
        keys = rng.random((min(batch, deals - start), len(in_a)), np.float32)
        yield (keys <= np.partition(keys, last_of_a, axis=1)[:, [last_of_a]]).astype(np.float32)


def least_extreme(observed: np.ndarray) -> np.ndarray:
    """The lowest statistic with which a deal matches the observed one."""
    return observed - _ROUNDING * (1 + np.abs(observed))


def q_values(p: np.ndarray) -> np.ndarray:
    """Benjamini and Hochberg's: the lowest false discovery rate at which each word is a discovery."""
    order = np.argsort(p)[::-1]
    q = np.empty(len(p))
    q[order] = np.minimum.accumulate(p[order] * len(p) / np.arange(len(p), 0, -1))
    return q
