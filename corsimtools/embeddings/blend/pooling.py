"""Counts of words near words, in which each word borrows the text of its relatives.

The counts of so wide a window are too many to hold, so a word's row is counted when it is asked for. Line ends are
ignored, because a topic outlasts a line.
"""

from typing import NamedTuple

import numpy as np
from numpy import ndarray
from scipy.sparse import csr_array, eye_array

from corsimtools.base.kernels.compiling import kernel
from corsimtools.embeddings.blend.relatives import likeness_of_use, relatives
from corsimtools.embeddings.blend.uses import Tally, Uses, add_contexts
from corsimtools.embeddings.vocabulary import keep_chances
from corsimtools.text.corpus import Corpus

DISTANCE_POWER = -0.6  # a context counts for its distance to this power
ADJACENT_WEIGHT = 0.5  # but the very next word for less: it tells more of grammar than of meaning
SUBSAMPLE = 5e-4  # a context commoner than this share of the text counts for less, as in word2vec
COSINE_POWER = 1.5  # a relative counts for its cosine of spelling to this power
MAX_LOAN = 20  # it lends the weight of at most so many uses, so that a common word does not drown a rare one
MAX_USES_READ = 60  # for one loan; they stand for all, which bounds the time that a common relative costs
CONTEXT_LOAN_WEIGHT = 2.5  # a context borrows too: to meet "farms" is partly to meet "farm"
MIN_CONTEXT_COSINE = 0.3  # but only from close relatives, or the rows would lose their zeros
MAX_CONTEXTS = 10_000  # the commonest words; this bounds the time and memory of the SVD
MAX_LENDERS = 250_000  # the commonest types; a corpus with more has text enough without the rest


class _Links(NamedTuple):
    """A sparse matrix, as a kernel takes it."""

    starts: ndarray
    targets: ndarray
    weights: ndarray

    @classmethod
    def of(cls, matrix: csr_array) -> "_Links":
        matrix.eliminate_zeros()  # a Tally takes a sum of 0 for a type that it has not met
        return cls(matrix.indptr.astype(np.uint64), matrix.indices.astype(np.uint32), matrix.data.astype(np.float32))


class PooledCounts:
    """Has a row for each of the corpus's commonest words, and a column for each of the commonest of those.

    `guide` has a unit vector for each row's word, from another model, to judge which relatives are used alike.
    """

    def __init__(self, corpus: Corpus, guide: ndarray, window: int, loan_weight: float) -> None:
        contexts = min(len(guide), MAX_CONTEXTS)
        self.shape = len(guide), contexts
        self._types = types = corpus.commonest()[: max(len(guide), MAX_LENDERS)]
        cosines = relatives([corpus.types[each] for each in types], len(guide))
        loans = _loans(cosines, guide, corpus.counts[types])
        self._loans = _Links.of(_by_type(loan_weight * loans, types, corpus))

        close = loans[:contexts].multiply(cosines[:contexts] >= MIN_CONTEXT_COSINE)
        shares = eye_array(contexts, len(types)) + CONTEXT_LOAN_WEIGHT * close
        shares = _by_type(shares.tocsr(), types, corpus)
        shares.data *= keep_chances(corpus.counts, SUBSAMPLE, len(corpus))[shares.indices]
        self._columns = _Links.of(shares.T.tocsr())  # for each type, the columns that one meeting with it adds to
        self.context_totals: ndarray = shares @ corpus.counts  # nearly in proportion to the sums of the columns

        self._uses, self._window = Uses.of(corpus), _window_weights(window)

    def rows(self, start: int, stop: int) -> ndarray:
        """A range of rows, dense."""
        rows = np.zeros((stop - start, self.shape[1]), np.float32)
        tally = Tally.empty(len(self._uses.starts) - 1)
        _count(rows, start, self._types, self._loans, self._columns, self._uses, self._window, MAX_USES_READ, tally)
        return rows


def _loans(cosines: csr_array, guide: ndarray, counts: ndarray) -> csr_array:
    """What one use of each relative (columns) counts for, to the word that borrows it (rows)."""
    weights = cosines.data**COSINE_POWER * likeness_of_use(cosines, guide)
    weights *= np.minimum(1, MAX_LOAN / counts[cosines.indices])
    return csr_array((weights, cosines.indices, cosines.indptr), shape=cosines.shape)


def _by_type(matrix: csr_array, types: ndarray, corpus: Corpus) -> csr_array:
    """The matrix, with its columns numbered as the corpus numbers its types."""
    cells = matrix.data, types[matrix.indices], matrix.indptr
    return csr_array(cells, shape=(matrix.shape[0], len(corpus.types)), copy=True)


def _window_weights(window: int) -> ndarray:
    """For each place from `window` words before a use to as many after it."""
    distances = np.abs(np.arange(-window, window + 1))
    return np.where(distances > 1, np.maximum(distances, 1) ** DISTANCE_POWER, ADJACENT_WEIGHT)


@kernel
def _count(
    rows: ndarray,
    start: int,
    types: ndarray,
    loans: _Links,
    columns: _Links,
    uses: Uses,
    window: ndarray,
    max_uses_read: int,
    tally: Tally,
) -> None:
    for row in range(len(rows)):
        word = start + row
        size = add_contexts(tally, 0, uses, types[word], len(uses.text), 1.0, window)
        for loan in range(loans.starts[word], loans.starts[word + 1]):
            lender, weight = np.int64(loans.targets[loan]), np.float64(loans.weights[loan])
            size = add_contexts(tally, size, uses, lender, max_uses_read, weight, window)
        for at in range(size):
            context = tally.met[at]
            for link in range(columns.starts[context], columns.starts[context + 1]):
                rows[row, columns.targets[link]] += tally.sums[context] * columns.weights[link]
            tally.sums[context] = 0
