"""The leading singular vectors of a sparse square matrix, by block Lanczos on M M^T with full reorthogonalisation.

It stops on residuals. A randomised SVD at its usual settings changes neighbours, which would read as instability.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
from numpy import ndarray
from scipy.linalg import eigh
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from corsimtools.base.machine import require_memory
from corsimtools.base.progress import progress
from corsimtools.embeddings.simd import LANES, aligned, fma, kernel, load, round_up, splat, store

BLOCK = 2 * LANES
TOLERANCE = 1e-3  # the largest residual, as a share of the smallest eigenvalue that is wanted
FIRST = 3.0
_NOISE = 1e-6  # an eigenvalue below this share of the largest is float32's rounding
_PARTS = 4  # work is always cut into the same parts, so that the result does not depend on the threads


def truncated_svd(matrix: csr_array, rank: int, seed: int, threads: int = 1) -> tuple[ndarray, ndarray, ndarray]:
    """U, the singular values and V. There are fewer than `rank` if the matrix has no more."""
    size = matrix.shape[0]
    rank = min(rank, size)
    require_memory(4 * size * min(size, 7 * rank) + 8 * matrix.nnz, "this SVD", "raise --min-count or lower --dim")
    with threadpool_limits(1), ThreadPoolExecutor(min(threads, _PARTS)) as pool:
        solver = _Lanczos(matrix, np.random.default_rng(seed), pool.map if threads > 1 else map)
        values, left = solver.solve(rank)
        singular = np.sqrt(values)
        # One more pass through the matrix makes each row as exact as its own length allows, however short it is.
        right = solver.through(solver.transposed, left) / singular
        left = solver.through(solver.matrix, right) / singular
    for vectors, squares in ((left, matrix.power(2).sum(axis=1)), (right, matrix.power(2).sum(axis=0))):
        vectors[np.square(vectors) @ values < 1e-8 * squares] = 0  # a row outside the subspace holds only rounding
    return left, singular, right


class _Lanczos:
    def __init__(self, matrix: csr_array, rng: np.random.Generator, spread: Callable[..., object]) -> None:
        self.matrix, self.transposed, self.rng, self.spread = matrix, matrix.T.tocsr(), rng, spread
        self.size = round_up(matrix.shape[0], BLOCK)  # rows of zeros let the last block be whole
        self.basis = np.zeros((0, self.size), np.float32)
        self.used = 0

    def solve(self, rank: int) -> tuple[ndarray, ndarray]:
        """The largest eigenvalues of M M^T, and their vectors."""
        columns = []  # of basis M M^T basis^T, down to the diagonal
        block = self._extend(self.rng.standard_normal((self.size, BLOCK), np.float32), np.inf)
        goal = round_up(int(FIRST * rank) + 8 * BLOCK, BLOCK)
        with progress("decomposing", goal, "vectors") as advance:
            while True:
                image = self._times(self.matrix, self._times(self.transposed, block))
                near = self.basis[max(0, self.used - 2 * BLOCK) : self.used]
                local = near @ image
                image -= near.T @ local
                before = float(np.square(image).sum(axis=0).max())
                columns.append(self._project_out(image))
                columns[-1][-len(near) :] += local
                advance(BLOCK)
                if self.used >= min(goal, self.size):
                    values, mixes = self._ritz(columns, rank)
                    residuals = np.linalg.norm(image @ mixes[-BLOCK:], axis=0)
                    unsettled = np.count_nonzero(residuals > max(TOLERANCE * values[-1], _NOISE * values[0]))
                    if not unsettled or self.used == self.size:
                        return values, self.basis[: self.used, : self.matrix.shape[0]].T @ mixes
                    goal = self.used + round_up(3 * int(unsettled) + self.used // 12, BLOCK)
                block = self._extend(image, before, goal)

    def through(self, matrix: csr_array, vectors: ndarray) -> ndarray:
        """matrix @ vectors"""
        result = np.empty(vectors.shape, np.float32)
        for start in range(0, vectors.shape[1], BLOCK):
            block, (height, width) = aligned((self.size, BLOCK)), vectors[:, start : start + BLOCK].shape
            block[:height, :width] = vectors[:, start : start + BLOCK]
            result[:, start : start + BLOCK] = self._times(matrix, block)[:height, :width]
        return result

    def _ritz(self, columns: list[ndarray], rank: int) -> tuple[ndarray, ndarray]:
        projected = np.zeros((self.used, self.used), np.float32)
        for column in columns:
            projected[: len(column), len(column) - BLOCK : len(column)] = column
        values, mixes = eigh(projected.T, driver="evd", overwrite_a=True, check_finite=False)
        rank = min(rank, np.count_nonzero(values > _NOISE * values[-1]))
        return values[::-1][:rank].copy(), mixes[:, ::-1][:, :rank].copy()

    def _extend(self, block: ndarray, before: float, room: int = 0) -> ndarray:
        """Make the block orthonormal and add it to the basis. `before` is its squared length before projection."""
        while True:
            wide = block.astype(float)
            squares, axes = np.linalg.eigh(wide.T @ wide)
            lost = squares <= 1e-12 * squares[-1]  # the Krylov space has run out here: carry on from a random vector
            block = aligned(block.shape)
            block[:] = wide @ (axes / np.sqrt(np.where(lost, 1, squares)))
            if squares[0] > 1e-3 * before and not lost.any():
                break
            block[:, lost] = self.rng.standard_normal((self.size, np.count_nonzero(lost))) / np.sqrt(self.size)
            self._project_out(block)
            before = 1.0
        if self.used == len(self.basis):
            grown = np.empty((min(self.size, max(2 * room, BLOCK)), self.size), np.float32)  # unused rows cost nothing
            grown[: self.used] = self.basis
            self.basis = grown
        self.basis[self.used : self.used + BLOCK] = block.T
        self.used += BLOCK
        return block

    def _project_out(self, block: ndarray) -> ndarray:
        """Take the basis out of the block, and return how much of each basis vector was in it."""
        basis, amounts = self.basis[: self.used], np.empty((self.used, BLOCK), np.float32)
        self._in_parts(self.used, lambda part: np.matmul(basis[part], block, out=amounts[part]))
        self._in_parts(self.size, lambda part: np.subtract(block[part], basis[:, part].T @ amounts, out=block[part]))
        return amounts

    def _times(self, matrix: csr_array, block: ndarray) -> ndarray:
        out = aligned(block.shape)
        rows = np.searchsorted(matrix.indptr, np.arange(_PARTS + 1) * matrix.nnz // _PARTS)
        arrays = matrix.indptr, matrix.indices, matrix.data, block, out
        list(self.spread(lambda part: _sparse_product(*arrays, *part), pairwise(rows)))
        return out

    def _in_parts(self, size: int, work: Callable[[slice], object]) -> None:
        list(self.spread(work, [slice(size * part // _PARTS, size * (part + 1) // _PARTS) for part in range(_PARTS)]))


@kernel
def _sparse_product(starts: ndarray, columns: ndarray, data: ndarray, block: ndarray, out: ndarray, first: int, last: int) -> None:
    for row in range(first, last):
        even = odd = (splat(0), splat(0))  # two sets of sums, so that each addition need not wait for the one before
        for cell in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            value, at = splat(data[cell]), columns[cell] * BLOCK
            even, odd = odd, (fma(value, load(block, at), even[0]), fma(value, load(block, at + LANES), even[1]))
        store(out, row * BLOCK, even[0] + odd[0])
        store(out, row * BLOCK + LANES, even[1] + odd[1])
