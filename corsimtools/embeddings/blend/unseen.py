"""Vectors for unseen words: a row for each n-gram, by ridge regression of known words' vectors on their n-grams.

The rows are hashed as fastText's are, so whatever reads a fastText model finds the same vector for an unseen word.
"""

import numpy as np
from numpy import ndarray
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, cg

from corsimtools.embeddings.subwords import BUCKETS, Hashing, Subwords

MINN, MAXN = 1, 6  # fastText's lengths, and the shorter ones that Chinese and Japanese words need
BUCKETS_A_WORD = 100  # about ten are used. A .bin file holds them all, so fastText's 2,000,000 would make it 1.6 GB
_COLUMNS = 50  # fitted at a time, since the solver holds several copies of them
_STEPS = 5  # of conjugate gradients; the diagonal dominates, so a few come near enough


def fitted_subwords(words: list[str], vectors: ndarray) -> Subwords:
    hashing = Hashing(MINN, MAXN, min(BUCKETS, BUCKETS_A_WORD * len(words)))
    ngrams, held = hashing.incidence(words)
    # N-grams of just the same words get the same row, so it is fitted and stored once. That leaves about a third.
    marks = ngrams.T @ np.random.default_rng(0).random(len(words))
    _, first, slots, copies = np.unique(marks, return_index=True, return_inverse=True, return_counts=True)
    features = ngrams[:, first]
    sharers = np.bincount(features.indices, minlength=len(first))
    variances = np.log((1 + len(words)) / sharers) ** 2  # the rarer an n-gram, the more of a word's meaning it may hold
    rows = np.empty((len(first), vectors.shape[1]), np.float32)
    for start in range(0, vectors.shape[1], _COLUMNS):
        columns = slice(start, start + _COLUMNS)
        weights = _dual_weights(features, (copies * variances).astype(np.float32), vectors[:, columns])
        rows[:, columns] = features.T @ weights
    mean_ngrams = ngrams.sum() / len(words)  # the sum of the rows is fitted, and a reader takes their mean
    rows *= (mean_ngrams * variances).astype(np.float32)[:, None]
    return Subwords(hashing, rows, held, slots)


def _dual_weights(features: csr_array, variances: ndarray, targets: ndarray) -> ndarray:
    """Solves (X V X' + D) a = targets, where D is the diagonal of X V X': half of a vector is put down to spelling."""
    weighted = features.multiply(variances).tocsr()
    diagonal = weighted.multiply(features).sum(axis=1)[:, None]
    diagonal[diagonal == 0] = 1  # `</s>` has no n-grams

    def times(flat: ndarray) -> ndarray:
        weights = flat.reshape(targets.shape)
        return np.ravel(weighted @ (features.T @ weights) + diagonal * weights)

    def scaled(flat: ndarray) -> ndarray:
        return np.ravel(flat.reshape(targets.shape) / diagonal)

    shape = targets.size, targets.size  # all the columns are solved as one system
    system, preconditioner = (LinearOperator(shape, each, dtype=np.float32) for each in (times, scaled))
    solution, _ = cg(system, targets.ravel(), maxiter=_STEPS, M=preconditioner)
    return np.asarray(solution).reshape(targets.shape)
