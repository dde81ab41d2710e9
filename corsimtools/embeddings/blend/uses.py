"""An index of the places where each word is used, and the tally of the words around them."""

import math
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from corsimtools.base.kernels.compiling import inline, kernel
from corsimtools.base.machine import require_memory
from corsimtools.text.corpus import Corpus

BURST_REACH = 500  # words on each side, about a page: uses this close together mostly tell of one occasion
_BYTES_A_USE = 6  # its place and its burst


class Uses(NamedTuple):
    """The uses of a type are those from starts[type] up to starts[type + 1], in the order of the text."""

    text: ndarray
    starts: ndarray
    places: ndarray  # in the text
    bursts: ndarray  # for each use, how many uses of its type are within `reach`, itself included
    reach: int

    @classmethod
    def of(cls, corpus: Corpus) -> "Uses":
        require_memory(_BYTES_A_USE * len(corpus), "this blend", "train on a sample")
        starts = np.append(0, np.cumsum(corpus.counts))
        places = np.empty(len(corpus), np.uint32 if len(corpus) < 1 << 32 else np.int64)
        uses = cls(corpus.ids, starts, places, np.empty(len(corpus), np.uint16), BURST_REACH)
        _fill(uses, starts.copy())
        return uses


class Tally(NamedTuple):
    """A sum for each type, with a list of the types met, so that reading and clearing it need not visit the rest."""

    sums: ndarray
    met: ndarray

    @classmethod
    def empty(cls, types: int) -> "Tally":
        return cls(np.zeros(types), np.empty(types + 1, np.uint32))


@kernel
def _fill(uses: Uses, next_free: ndarray) -> None:
    for place in range(len(uses.text)):
        word = uses.text[place]
        uses.places[next_free[word]] = place
        next_free[word] += 1
    for word in range(len(uses.starts) - 1):
        first = last = uses.starts[word]
        stop = uses.starts[word + 1]
        for use in range(uses.starts[word], stop):
            while uses.places[first] + uses.reach < uses.places[use]:
                first += 1
            while last < stop and uses.places[last] <= uses.places[use] + uses.reach:
                last += 1
            uses.bursts[use] = last - first


@inline
def add_contexts(tally: Tally, size: int, uses: Uses, word: int, max_uses: int, weight: float, window: ndarray) -> int:
    """Add a word's contexts to a tally that has met `size` types, and return how many it has met now.

    `window` has the weight of each place around a use. Of more than `max_uses` uses, so many stand for all, evenly
    spaced. A burst of uses counts for the square root of its size, beyond the size that chance would give it.
    """
    count = uses.starts[word + 1] - uses.starts[word]
    taken = min(count, max_uses)
    expected_burst = 1 + 2 * uses.reach * count / len(uses.text)
    for step in range(taken):
        use = uses.starts[word] + step * count // taken
        use_weight = weight * count / taken * math.sqrt(expected_burst / uses.bursts[use])
        first = uses.places[use] - len(window) // 2
        for place in range(max(first, 0), min(first + len(window), len(uses.text))):
            context = np.uint32(uses.text[np.uint64(place)])  # unsigned, so that Numba need not check for -1
            if context != word:
                tally.met[np.uint64(size)] = context
                size += tally.sums[context] == 0  # a branch here would often be missed
                tally.sums[context] += use_weight * window[np.uint64(place - first)]
    return size
