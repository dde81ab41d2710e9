"""A sparse square matrix times dense vectors, BLOCK of them at a time, with one result on any number of threads."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy import ndarray
from scipy.sparse import csr_array

from corsimtools.base.kernels.compiling import inline, kernel
from corsimtools.base.kernels.memory import prefetch
from corsimtools.base.kernels.simd import aligned, element, fma, round_up, store, vectors_of
from corsimtools.embeddings.counting.lanczos import BLOCK, PARTS, Mapper

_CELLS_AHEAD = 512  # a matrix seldom fits in the caches, and the processor's own prefetching falls behind
_load_row, _splat_row = vectors_of(BLOCK)


def times_block(matrix: csr_array, block: ndarray, mapper: Mapper) -> ndarray:
    """matrix @ block, for a block of BLOCK columns. It may be padded with rows of zeros, and the result then is too."""
    out = aligned(block.shape)
    rows = np.searchsorted(matrix.indptr, np.arange(PARTS + 1) * matrix.nnz // PARTS)  # parts with equally many cells

    def multiply(part: tuple[int, int]) -> None:
        _multiply_rows(matrix.indptr, matrix.indices, matrix.data, block, out, *part)

    list(mapper(multiply, pairwise(rows)))
    return out


def times(matrix: csr_array, vectors: ndarray, mapper: Mapper) -> ndarray:
    """matrix @ vectors, for any number of columns."""
    result = np.empty(vectors.shape, np.float32)
    for start in range(0, vectors.shape[1], BLOCK):
        columns = vectors[:, start : start + BLOCK]
        height, width = columns.shape
        block = aligned((round_up(height, BLOCK), BLOCK))
        block[:height, :width] = columns
        result[:, start : start + BLOCK] = times_block(matrix, block, mapper)[:height, :width]
    return result


@kernel
def _multiply_rows(
    starts: ndarray, columns: ndarray, data: ndarray, block: ndarray, out: ndarray, first: int, last: int
) -> None:
    for row in range(first, last):
        cell, end = np.int64(starts[row]), starts[row + 1]
        a = b = c = d = _splat_row(0)  # four sums, so that each addition need not wait for the one before
        while cell + 4 <= end:
            prefetch(columns, cell + _CELLS_AHEAD)
            prefetch(data, cell + _CELLS_AHEAD)
            a = _add_cell(a, columns, data, block, cell)
            b = _add_cell(b, columns, data, block, cell + 1)
            c = _add_cell(c, columns, data, block, cell + 2)
            d = _add_cell(d, columns, data, block, cell + 3)
            cell += 4
        for rest in range(cell, end):
            a = _add_cell(a, columns, data, block, rest)
        store(out, row * BLOCK, (a + b) + (c + d))


@inline
def _add_cell(sums: Any, columns: ndarray, data: ndarray, block: ndarray, cell: int) -> Any:
    return fma(_splat_row(element(data, cell)), _load_row(block, element(columns, cell) * BLOCK), sums)
