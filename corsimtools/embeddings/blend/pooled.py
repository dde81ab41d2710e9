"""Word vectors from pooled counts: what each word meets more often than chance would have it, reduced by SVD."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy import ndarray
from scipy.sparse import csr_array, vstack

from corsimtools.base.machine import require_memory
from corsimtools.base.progress import progress
from corsimtools.embeddings.blend.pooling import PooledCounts
from corsimtools.embeddings.counting.svd import truncated_svd
from corsimtools.embeddings.matrices import unit_rows

SMOOTHING = 0.75  # the power of the contexts' totals, as --cds is for PPMI
EIG = 0.4  # the power of the singular values, as --eig is for SVD
_BLOCK_ROWS = 128  # dense at a time: at most 5 MB, which stays in the cache
_BYTES_A_CORE_CELL = 8  # up to half the cells are positive, and each is held twice, with its column


def pooled_vectors(counts: PooledCounts, rank: int, seed: int, threads: int) -> ndarray:
    """A row for each word, with fewer than `rank` columns if the counts have no more.

    Only the core is decomposed: the commonest words, which are also the contexts.
    """
    words, core = counts.shape
    require_memory(_BYTES_A_CORE_CELL * core**2, "this blend", "raise --min-count")
    matrix = vstack(list(_in_blocks(counts, range(core), _sparse, threads)), format="csr")
    if not matrix.nnz:
        return np.zeros((words, 0), np.float32)
    left, singular, right = truncated_svd(matrix, rank, seed, threads)
    del matrix  # up to 400 MB
    # Rarer words are folded into the space of the core. They are not contexts, so that side is a least-squares guess.
    folded = _in_blocks(counts, range(core, words), lambda block: block @ right / singular, threads)
    as_words = np.concatenate([left, *folded])
    as_contexts = np.concatenate([right, as_words[core:] @ (left.T @ right)])
    weights = _axis_weights(singular)
    return np.asarray(unit_rows(as_words * weights)[0] + unit_rows(as_contexts * weights)[0])


def _in_blocks(counts: PooledCounts, words: range, compress: Callable[[ndarray], Any], threads: int) -> Iterator[Any]:
    """The associations of these words, a block of rows at a time, each made smaller as soon as it is counted."""

    def block(start: int) -> Any:
        cells = counts.rows(start, min(start + _BLOCK_ROWS, words.stop))
        return compress(_associations(cells, counts.context_totals))

    with ThreadPoolExecutor(threads) as pool, progress("pooling counts", len(words), "words") as advance:
        for each in pool.map(block, words[::_BLOCK_ROWS]):
            advance(each.shape[0])
            yield each


def _associations(cells: ndarray, context_totals: ndarray) -> ndarray:
    """max(0, sqrt(count) - sqrt(expected count)), in rows of length 1. Unlike PMI, it makes little of one meeting."""
    smoothed = context_totals**SMOOTHING
    chances = (smoothed / smoothed.sum()).astype(np.float32)
    root_expected = np.outer(np.sqrt(cells.sum(axis=1)), np.sqrt(chances))
    np.sqrt(cells, out=cells)
    cells -= root_expected
    np.maximum(cells, 0, out=cells)
    lengths = np.sqrt(np.einsum("ij,ij->i", cells, cells))
    cells /= np.where(lengths > 0, lengths, 1)[:, None]
    return cells


def _sparse(block: ndarray) -> csr_array:
    """As csr_array(block) for a block with no negative cell, in a fraction of the time."""
    height, width = block.shape
    cells = np.flatnonzero(block > 0).astype(np.int32)
    starts = np.searchsorted(cells, np.arange(height + 1, dtype=np.int32) * width).astype(np.int32)
    return csr_array((block.take(cells), cells % width, starts), shape=block.shape)


def _axis_weights(singular: ndarray) -> ndarray:
    """The weakest axis is taken as the level of noise, so the weights fade to 0 and the cut is not sharp."""
    squares = np.square(singular)
    signal = np.sqrt(squares - squares.min())
    return np.asarray(signal**EIG)
