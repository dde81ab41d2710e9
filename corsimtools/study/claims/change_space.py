"""One space for the contexts of both corpora, in which the uses of a word can be compared.

A word's row has three parts: the words near it, the word just before it, and the word just after it. The SVD of these
rows gives a vector to each word in each of the three roles. Nothing here knows which side a text is on.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

WINDOW = 10
GAP_WEIGHTS = np.arange(1, WINDOW + 1, dtype=np.float32) ** -0.7
DIMENSIONS = 150
_ADJACENT_WEIGHT = 0.7  # of the word before and the word after, each against all the nearby words
_SUBSAMPLE = 1e-3  # word2vec's threshold, above which a frequent word counts for less
_SMOOTHING = 0.75  # of the contexts' frequencies, as in word2vec
_ROWS = 6000  # the commonest words, whose contexts shape the space
_CONTEXTS = 20_000
_CONTEXT_MIN_COUNT = 3
_MOST_WORDS = 4_000_000  # a larger text is sampled, in stretches from all over it
_STRETCH = 1000  # words
SHORTEST = 1e-4  # a shorter vector is only rounding
_POWER_ITERATIONS = 4  # with fewer, the seed moves the ranking


class Space(NamedTuple):
    """Each word's vector in each role, weighted. The last row is zero, and stands for all the rarer words."""

    nearby: np.ndarray
    before: np.ndarray
    after: np.ndarray


def train_space(ids: np.ndarray, counts: np.ndarray, rng: np.random.Generator) -> Space:
    """`ids` number the words by falling count."""
    size = int(np.clip(np.count_nonzero(counts >= _CONTEXT_MIN_COUNT), 1, _CONTEXTS))
    keep = keep_weights(counts[:size] / counts.sum())
    ids = _sample(ids)
    following = _pairs(ids, 1, size)
    window = sum((weight * _pairs(ids, gap, size) for gap, weight in enumerate(GAP_WEIGHTS[1:], 2)), following)
    nearby = diags_array(keep) @ (window + window.T) @ diags_array(keep)
    adjacent = [_ADJACENT_WEIGHT * _associations(pairs) for pairs in (following.T.tocsr(), following)]
    contexts = directions(_context_vectors(hstack([_associations(nearby), *adjacent], format="csr"), rng))
    weights = (keep[:, None] / np.linalg.norm(GAP_WEIGHTS) / 2**0.5, _ADJACENT_WEIGHT, _ADJACENT_WEIGHT)
    roles = (vectors * weight for vectors, weight in zip(np.split(contexts, 3), weights, strict=True))
    return Space(*(np.pad(vectors, ((0, 1), (0, 0))) for vectors in roles))


def keep_weights(rates: np.ndarray) -> np.ndarray:
    """What a context counts for, given its share of the text."""
    return np.minimum(1, np.sqrt(_SUBSAMPLE / rates)).astype(np.float32)


def directions(vectors: np.ndarray) -> np.ndarray:
    """The rows at length 1, except that a row which holds only rounding stays near zero."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), SHORTEST)


def _sample(ids: np.ndarray) -> np.ndarray:
    if len(ids) <= _MOST_WORDS:
        return ids
    starts = np.linspace(0, len(ids) - _STRETCH, _MOST_WORDS // _STRETCH).astype(int)
    return ids[(starts[:, None] + np.arange(_STRETCH)).ravel()]


def _pairs(ids: np.ndarray, gap: int, size: int) -> csr_array:
    """How often each word is followed by each other at this distance."""
    first, second = ids[:-gap], ids[gap:]
    is_known = (first < size) & (second < size)
    cells, counts = np.unique(first[is_known] * size + second[is_known], return_counts=True)
    return csr_array((counts.astype(np.float32), np.divmod(cells, size)), shape=(size, size))


def _associations(counts: csr_array) -> csr_array:
    """max(0, sqrt(n) - sqrt(expected)) for the commonest words, in rows of unit length."""
    smoothed = counts.sum(axis=0) ** _SMOOTHING
    cells = counts[:_ROWS].tocoo()
    expected = cells.sum(axis=1)[cells.row] * smoothed[cells.col] / smoothed.sum()
    values = np.sqrt(cells.data) - np.sqrt(expected)
    rows, columns, values = (each[values > 0] for each in (cells.row, cells.col, values))
    values /= np.sqrt(np.bincount(rows, values**2))[rows]
    return csr_array((values, (rows, columns)), shape=cells.shape)


def _context_vectors(matrix: csr_array, rng: np.random.Generator) -> np.ndarray:
    """V sqrt(S), by Halko's randomised SVD. The test is exact in any space, so this one need not be converged."""
    projected = rng.standard_normal((matrix.shape[1], DIMENSIONS), np.float32)
    for _ in range(_POWER_ITERATIONS + 1):
        basis = np.linalg.qr(matrix @ projected).Q
        projected = matrix.T @ basis
    squares, rotation = np.linalg.eigh(projected.T @ projected)
    return projected @ (rotation / np.maximum(squares, 1e-6) ** 0.25)
