"""Word vectors from pooled counts: what each word meets more than chance would have it, reduced by SVD."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy import ndarray
from scipy.sparse import csr_array, vstack

from corsimtools.base.progress import progress
from corsimtools.embeddings.blend.pooling import PooledCounts
from corsimtools.embeddings.counting.svd import truncated_svd
from corsimtools.embeddings.matrices import unit_rows
from corsimtools.text.corpus import Corpus

MAX_CORE = 10_000  # the commonest words, which are the contexts and are decomposed; this bounds the SVD's cost
SMOOTHING = 0.9  # the power of the contexts' totals, as --cds is for PPMI
EIG = 0.5  # the power of the singular values
SHIFT = 1.0
_BLOCK_ROWS = 128  # dense at a time: at most 5 MB, which stays in the cache


def pooled_vectors(corpus: Corpus, words: int, window: int, rank: int, seed: int, threads: int) -> ndarray:
    """A row for each of the corpus's commonest `words`. It has fewer than `rank` columns if the counts have no more."""
    core = min(words, MAX_CORE)
    counts = PooledCounts(corpus, words, core, window)
    with ThreadPoolExecutor(threads) as pool, progress(f"counting {corpus.name}", words, "words") as advance:

        def associations(start: int, end: int) -> ndarray:
            stop = min(start + _BLOCK_ROWS, end)
            advance(stop - start)
            return _associations(counts.rows(start, stop), counts.context_totals)

        blocks = pool.map(lambda start: _sparse(associations(start, core)), range(0, core, _BLOCK_ROWS))
        matrix = vstack(list(blocks), format="csr")
        if not matrix.nnz:
            return np.zeros((words, 0), np.float32)
        left, singular, right = truncated_svd(matrix, rank, seed, threads)
        rest = pool.map(lambda start: associations(start, words) @ right / singular, range(core, words, _BLOCK_ROWS))
        all_left = np.concatenate([left, *rest])
    # A word outside the core is no context, so its context vector is foretold from its word vector.
    all_right = np.concatenate([right, all_left[core:] @ (left.T @ right)])
    return _combine(all_left, singular, all_right)


def _combine(left: ndarray, singular: ndarray, right: ndarray) -> ndarray:
    weights = _axis_weights(singular)
    return unit_rows(left * weights)[0] + unit_rows(right * weights)[0]  # type: ignore[no-any-return]


def _associations(counts: ndarray, context_totals: ndarray) -> ndarray:
    """max(0, sqrt(count) - sqrt(expected count)), in rows of length 1. Unlike PMI, it makes little of one meeting."""
    smoothed = context_totals**SMOOTHING
    chances = (SHIFT * smoothed / smoothed.sum()).astype(np.float32)
    root_expected = np.outer(np.sqrt(counts.sum(axis=1)), np.sqrt(chances))
    excess = np.sqrt(counts, out=counts)
    excess -= root_expected
    np.maximum(excess, 0, out=excess)
    lengths = np.sqrt(np.einsum("ij,ij->i", excess, excess))
    excess /= np.where(lengths > 0, lengths, 1)[:, None]
    return excess


def _sparse(block: ndarray) -> csr_array:
    """As csr_array(block), in a fifth of the time."""
    height, width = block.shape
    cells = np.flatnonzero(block > 0).astype(np.int32)
    starts = np.searchsorted(cells, np.arange(height + 1, dtype=np.int32) * width).astype(np.int32)
    return csr_array((block.take(cells), cells % width, starts), shape=block.shape)


def _axis_weights(singular: ndarray) -> ndarray:
    """The last axis is taken as the level of noise, so the weights fade to 0 and the cut at `rank` is not sharp."""
    signal = np.sqrt(singular**2 - singular.min() ** 2)
    return signal**EIG
