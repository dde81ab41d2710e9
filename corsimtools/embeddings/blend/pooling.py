"""Counts of words near words, in which each word borrows the text of its relatives.

The counts of so wide a window are too many to hold. So a word's row is counted when it is asked for, from an index of
the places where each word is used. Line ends are ignored: a topic outlasts a line.
"""

from typing import NamedTuple

import numpy as np
from numpy import ndarray
from scipy.sparse import csr_array, eye_array

from corsimtools.embeddings.blend.relatives import relatives
from corsimtools.embeddings.kernels.simd import inline, kernel
from corsimtools.embeddings.vocabulary import keep_chances
from corsimtools.text.corpus import Corpus

DISTANCE_POWER = -0.7  # a context counts for its distance to this power
SUBSAMPLE = 1e-4  # a context commoner than this share of the text counts for less, as in fastText
COSINE_POWER = 1.5  # a relative counts for its cosine of spelling to this power
LOAN_WEIGHT = 5.0  # and that times this, beside the word's own uses
MAX_LOAN = 20  # uses that a relative lends, so that a common word does not drown a rare one
MAX_READ = 20
CONTEXT_WEIGHT = 1.0
MIN_CONTEXT_COSINE = 0.3  # a context also counts towards its relatives, but only the close ones
MAX_LENDERS = 250_000  # the commonest types; a corpus with more has text enough without the rest


class Uses(NamedTuple):
    """Where each type stands in the text: at places[starts[type] : starts[type + 1]]."""

    text: ndarray
    starts: ndarray
    places: ndarray


class Links(NamedTuple):
    """A sparse matrix, as a kernel takes it."""

    starts: ndarray
    targets: ndarray
    weights: ndarray

    @classmethod
    def of(cls, matrix: csr_array) -> "Links":
        return cls(matrix.indptr.astype(np.int64), matrix.indices.astype(np.uint32), matrix.data.astype(np.float32))


class PooledCounts:
    """Has a row for each of the corpus's commonest `words`, and a column for each of its commonest `contexts`."""

    def __init__(self, corpus: Corpus, words: int, contexts: int, window: int) -> None:
        types = corpus.commonest()[: max(words, MAX_LENDERS)]
        cosines = relatives([corpus.types[each] for each in types], words)
        counts, type_count = corpus.counts, len(corpus.types)
        self._types = types
        self._loans = Links.of(_by_type(LOAN_WEIGHT * cosines.power(COSINE_POWER), types, type_count))
        columns = _by_type(_context_shares(cosines[:contexts], counts[types]), types, type_count)
        columns.data *= keep_chances(counts, SUBSAMPLE, len(corpus))[columns.indices]
        self._columns = Links.of(columns.T.tocsr())
        self.context_totals: ndarray = columns @ counts  # in proportion to the sums of the columns, near enough
        self._uses = _uses_of(corpus)
        distances = np.abs(np.arange(-window, window + 1))
        self._nearness = np.maximum(distances, 1) ** DISTANCE_POWER

    def rows(self, start: int, stop: int) -> ndarray:
        """Some rows, dense."""
        type_count = len(self._uses.starts) - 1
        rows = np.zeros((stop - start, len(self.context_totals)), np.float32)
        tally = np.zeros(type_count), np.empty(type_count + 1, np.uint32)
        _count_rows(
            self._uses, self._types, self._loans, self._columns, self._nearness, tally, start, rows, MAX_LOAN, MAX_READ
        )
        return rows


def _context_shares(cosines: csr_array, counts: ndarray) -> csr_array:
    """How much one use of each word (columns) counts towards each context (rows)."""
    close = cosines.multiply(cosines >= MIN_CONTEXT_COSINE).tocsr()
    lent = np.minimum(1, MAX_LOAN / counts)
    return (eye_array(*close.shape) + CONTEXT_WEIGHT * close.power(COSINE_POWER) * lent).tocsr()


def _by_type(matrix: csr_array, types: ndarray, type_count: int) -> csr_array:
    """The matrix, with its columns numbered as the corpus numbers its types."""
    return csr_array((matrix.data, types[matrix.indices], matrix.indptr), shape=(matrix.shape[0], type_count))


def _uses_of(corpus: Corpus) -> Uses:
    starts = np.append(0, np.cumsum(corpus.counts))
    places = np.empty(len(corpus), np.uint32 if len(corpus) < 1 << 32 else np.int64)
    _sort_places(corpus.ids, starts.copy(), places)
    return Uses(corpus.ids, starts, places)


@kernel
def _sort_places(text: ndarray, next_free: ndarray, places: ndarray) -> None:
    for place in range(len(text)):
        places[next_free[text[place]]] = place
        next_free[text[place]] += 1


@kernel
def _count_rows(
    uses: Uses,
    types: ndarray,
    loans: Links,
    columns: Links,
    nearness: ndarray,
    tally: tuple[ndarray, ndarray],
    start: int,
    rows: ndarray,
    max_loan: int,
    max_read: int,
) -> None:
    sums, met = tally
    for row in range(len(rows)):
        word = start + row
        size = _tally_contexts(uses, types[word], len(uses.text), len(uses.text), 1.0, nearness, tally, 0)
        for loan in range(loans.starts[word], loans.starts[word + 1]):
            size = _tally_contexts(
                uses, loans.targets[loan], max_loan, max_read, loans.weights[loan], nearness, tally, size
            )
        for at in range(size):
            context = met[at]
            for link in range(np.uint64(columns.starts[context]), np.uint64(columns.starts[context + 1])):
                rows[row, columns.targets[link]] += sums[context] * columns.weights[link]
            sums[context] = 0


@inline
def _tally_contexts(
    uses: Uses,
    word: int,
    max_uses: int,
    max_read: int,
    weight: float,
    nearness: ndarray,
    tally: tuple[ndarray, ndarray],
    size: int,
) -> int:
    """Add the contexts of some evenly spaced uses of a word to the tally. Gives the number of types now in it."""
    sums, met = tally
    window, count = len(nearness) // 2, uses.starts[word + 1] - uses.starts[word]
    taken = min(count, max_read)
    weight = weight * min(count, max_uses) / taken
    for use in range(taken):
        first = uses.places[uses.starts[word] + use * count // taken] - window
        for place in range(max(first, 0), min(first + len(nearness), len(uses.text))):
            context = np.uint32(uses.text[np.uint64(place)])
            if context != word:
                met[np.uint64(size)] = context
                size += sums[context] == 0  # a branch here would often be missed
                sums[context] += weight * nearness[np.uint64(place - first)]
    return size
