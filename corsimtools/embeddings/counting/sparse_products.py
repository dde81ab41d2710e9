"""A sparse square matrix times dense vectors, BLOCK of them at a time, with one result on any number of threads."""

from itertools import pairwise

import numpy as np
from numpy import ndarray
from scipy.sparse import csr_array

from corsimtools.base.kernels.compiling import kernel
from corsimtools.base.kernels.simd import LANES, aligned, fma, load, round_up, splat, store
from corsimtools.embeddings.counting.lanczos import BLOCK, PARTS, Mapper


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
        even = odd = (splat(0), splat(0))  # two sets of sums, so that each addition need not wait for the one before
        for cell in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            value, at = splat(data[cell]), columns[cell] * BLOCK
            even, odd = odd, (fma(value, load(block, at), even[0]), fma(value, load(block, at + LANES), even[1]))
        store(out, row * BLOCK, even[0] + odd[0])
        store(out, row * BLOCK + LANES, even[1] + odd[1])
