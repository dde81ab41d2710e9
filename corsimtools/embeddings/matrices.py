"""Row operations that are the same for dense arrays, sparse matrices and rows that stay on disk."""

import os
import weakref
from typing import Any

import numpy as np

_OWNERS = 4096  # summed at a time, which bounds the copies
_SHORTEST = 1e-30  # the reciprocal of a shorter length could overflow float32


def is_sparse(matrix: Any) -> bool:
    return hasattr(matrix, "indptr")


def dense(matrix: Any) -> np.ndarray:
    return matrix.toarray() if is_sparse(matrix) else matrix


def row_products(a: Any, b: Any) -> np.ndarray:
    """The dot product of each row of a with the same row of b, in float64."""
    if is_sparse(a):
        products = a.astype(float).power(2) if a is b else a.astype(float).multiply(b)
        return np.asarray(products.sum(axis=1))
    return np.einsum("ij,ij->i", a, b, dtype=float)


def unit_rows(matrix: Any) -> tuple[Any, np.ndarray]:
    """The rows at length 1, and which of them are usable. A row of zeros, or with a NaN, comes back as zeros."""
    lengths = np.sqrt(row_products(matrix, matrix))
    usable = np.isfinite(lengths) & (lengths > _SHORTEST)
    scales = np.divide(1, lengths, out=np.zeros(len(lengths)), where=usable).astype(matrix.dtype)[:, None]
    if is_sparse(matrix):
        return matrix.multiply(scales).tocsr(), usable
    if not usable.all():
        matrix = np.where(usable[:, None], matrix, 0)
    return matrix * scales, usable


def sum_rows(table: Any, rows: np.ndarray, owners: np.ndarray, size: int) -> Any:
    """For each of `size` owners, the sum of its rows of the table. Owners come sorted."""
    if is_sparse(table):
        return type(table)((np.ones(len(rows), np.float32), (owners, rows)), shape=(size, table.shape[0])) @ table
    sums = np.zeros((size, table.shape[1]), np.float32)
    lengths = np.bincount(owners, minlength=size)
    starts = np.cumsum(lengths) - lengths
    for first in range(0, size, _OWNERS):
        for place in range(lengths[first : first + _OWNERS].max()):
            longer = first + np.flatnonzero(lengths[first : first + _OWNERS] > place)
            sums[longer] += table[rows[starts[longer] + place]]
    return sums


class SomeRows:
    """Some rows of a matrix, in their order, without a copy of it."""

    def __init__(self, matrix: Any, rows: np.ndarray) -> None:
        self._matrix, self._rows, self.shape = matrix, rows, (len(rows), matrix.shape[1])

    def __getitem__(self, rows: slice | np.ndarray) -> np.ndarray:
        chosen = self._rows[rows]
        if isinstance(rows, slice) and len(chosen) and chosen[-1] - chosen[0] < 2 * len(chosen):
            return self._matrix[chosen[0] : chosen[-1] + 1][chosen - chosen[0]]  # one read, where rows are on disk
        return self._matrix[chosen]


class DiskRows:
    """A float32 matrix in a file, read by slice or by row numbers. Unlike a mapping, it leaves nothing in memory."""

    def __init__(self, descriptor: int, offset: int, shape: tuple[int, int]) -> None:
        self._file, self._offset, self.shape = os.dup(descriptor), offset, shape
        weakref.finalize(self, os.close, self._file)

    def __getitem__(self, rows: slice | np.ndarray) -> np.ndarray:
        width = 4 * self.shape[1]
        if isinstance(rows, slice):
            start, stop, _ = rows.indices(self.shape[0])
            data = os.pread(self._file, (stop - start) * width, self._offset + start * width)
        else:
            data = b"".join([os.pread(self._file, width, self._offset + row * width) for row in rows.tolist()])
        return np.frombuffer(data, "<f4").reshape(-1, self.shape[1])
