"""The leading singular vectors of a sparse square matrix M, from the eigenvectors of M M^T.

It stops on residuals. A randomised SVD at its usual settings changes neighbours, which would read as instability.
"""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise

import numpy as np
from numpy import ndarray
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from corsimtools.base.machine import require_memory
from corsimtools.base.progress import progress
from corsimtools.embeddings.counting.lanczos import BLOCK, PARTS, Lanczos, Spread
from corsimtools.embeddings.kernels.simd import LANES, aligned, fma, kernel, load, round_up, splat, store

TOLERANCE = 3e-3  # the largest residual, as a share of the smallest eigenvalue that is wanted
_NOISE = 1e-6  # an eigenvalue below this share of the largest is float32's rounding
_SCOUTS = 12 * BLOCK
_WIDEST = 1e4  # the most that a filter may raise one wanted eigenvalue over another, in float32
_DEGREE = 3
_ABOVE_CUT = 1.1  # a filtered eigenvalue up to this may come from below the cut


def truncated_svd(matrix: csr_array, rank: int, seed: int, threads: int = 1) -> tuple[ndarray, ndarray, ndarray]:
    """U, the singular values and V. There are fewer than `rank` if the matrix has no more."""
    size = matrix.shape[0]
    rank = min(rank, size)
    require_memory(4 * size * min(4 * size, 7 * rank) + 8 * matrix.nnz, "this SVD", "raise --min-count or lower --dim")
    with threadpool_limits(1), ThreadPoolExecutor(min(threads, PARTS)) as pool:
        solver = _Solver(matrix, rank, np.random.default_rng(seed), pool.map if threads > 1 else map)
        rows = solver.filtered()
        # One more pass through the matrix makes each row as exact as its own length allows, however short it is.
        right = solver.through(solver.transposed, (solver.plain() if rows is None else rows).T[:size])
        singular = np.sqrt(np.einsum("ij,ij->j", right, right, dtype=float)).astype(np.float32)
        right /= singular
        left = solver.through(matrix, right) / singular
    squared = csr_array((np.square(matrix.data), matrix.indices, matrix.indptr), shape=matrix.shape)
    for vectors, lengths in ((left, squared.sum(axis=1)), (right, squared.sum(axis=0))):
        vectors[np.square(vectors) @ singular**2 < 1e-8 * lengths] = 0  # a row outside the subspace holds only rounding
    return left, singular, right


class _Solver:
    def __init__(self, matrix: csr_array, rank: int, rng: np.random.Generator, spread: Spread) -> None:
        self.matrix, self.transposed, self.rank, self.spread = matrix, matrix.T.tocsr(), rank, spread
        self.size = round_up(matrix.shape[0], BLOCK)  # rows of zeros let the last block be whole
        self.start = partial(Lanczos, room=6 * rank, rng=rng, spread=spread)
        self.nothing = np.zeros((0, self.size), np.float32)

    def plain(self) -> ndarray:
        """The eigenvectors, as rows."""
        return self._converge(self.start(self._gram, self.nothing), self.rank, 1)[1]

    def filtered(self) -> ndarray | None:
        """The same, or None where this way would not pay or did not work.

        Most of the time goes on keeping a large basis orthogonal. A Chebyshev polynomial of the operator, which stays
        within 1 below a cut and grows fast above it, needs half the basis. A short plain run finds where to cut, and
        the few largest eigenvectors, which are set aside because the polynomial would drown the rest under them.
        """
        if not _SCOUTS <= self.rank <= self.size / 6 or self.matrix.nnz > 1.5 * self.rank * self.size:
            return None
        scout = self.start(self._gram, self.nothing)
        while len(scout) < _SCOUTS:
            scout.grow()
        values, mixes, residuals = scout.ritz(_SCOUTS)
        above = np.cumsum(np.square(mixes[:BLOCK]).sum(axis=0)) * self.size / BLOCK  # by Lanczos quadrature
        cut = float(np.interp(1.5 * self.rank, above, values))
        settled = int(np.argmax(np.append(residuals, np.inf) > TOLERANCE / 10 * cut))
        if not _NOISE * values[0] < cut < values[min(settled, _SCOUTS - 1)] or settled == _SCOUTS:
            return None
        degree = min(_DEGREE, int(math.acosh(_WIDEST) / math.acosh(2 * values[settled] / cut - 1)))
        if degree < 2:
            return None
        locked = scout.vectors(mixes[:, :settled])
        lanczos = self.start(partial(self._chebyshev, locked, cut, degree), locked)
        values, rows = self._converge(lanczos, self.rank - settled, degree)
        return (
            np.concatenate([locked, rows]) if len(values) == self.rank - settled and values[-1] > _ABOVE_CUT else None
        )

    def through(self, matrix: csr_array, vectors: ndarray) -> ndarray:
        """matrix @ vectors"""
        result = np.empty(vectors.shape, np.float32)
        for start in range(0, vectors.shape[1], BLOCK):
            block, (height, width) = aligned((self.size, BLOCK)), vectors[:, start : start + BLOCK].shape
            block[:height, :width] = vectors[:, start : start + BLOCK]
            result[:, start : start + BLOCK] = self._times(matrix, block)[:height, :width]
        return result

    def _converge(self, lanczos: Lanczos, rank: int, degree: int) -> tuple[ndarray, ndarray]:
        """Each look at the residuals is costly, so the first comes when the basis is likely to be large enough."""
        goal = int((0.65 + 2.7 / degree) * rank) + 8 * BLOCK
        with progress("decomposing", goal, "vectors") as advance:
            while True:
                while len(lanczos) < goal and not lanczos.is_full:
                    lanczos.grow()
                    advance(BLOCK)
                values, mixes, residuals = lanczos.ritz(rank)
                real = np.count_nonzero(values > _NOISE * values[0])
                unsettled = np.count_nonzero(
                    residuals[:real] > max(TOLERANCE * degree * values[real - 1], _NOISE * values[0])
                )
                if not unsettled or lanczos.is_full or (degree > 1 and values[-1] <= _ABOVE_CUT):
                    return values[:real], lanczos.vectors(mixes[:, :real])
                goal = len(lanczos) + 2 * int(unsettled) // degree + len(lanczos) // 16

    def _gram(self, block: ndarray) -> ndarray:
        return self._times(self.matrix, self._times(self.transposed, block))

    def _chebyshev(self, locked: ndarray, cut: float, degree: int, block: ndarray) -> ndarray:
        before, now = np.zeros_like(block), block
        for step in range(degree):
            after = self._gram(now)
            after -= locked.T @ (locked @ after)
            after *= 2 / cut
            after -= now
            after *= 2 if step else 1
            after -= before
            before, now = now, after
        return now

    def _times(self, matrix: csr_array, block: ndarray) -> ndarray:
        out = aligned(block.shape)
        rows = np.searchsorted(matrix.indptr, np.arange(PARTS + 1) * matrix.nnz // PARTS)
        product: Callable[..., None] = partial(_sparse_product, matrix.indptr, matrix.indices, matrix.data, block, out)
        list(self.spread(lambda part: product(*part), pairwise(rows)))
        return out


@kernel
def _sparse_product(
    starts: ndarray, columns: ndarray, data: ndarray, block: ndarray, out: ndarray, first: int, last: int
) -> None:
    for row in range(first, last):
        even = odd = (splat(0), splat(0))  # two sets of sums, so that each addition need not wait for the one before
        for cell in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            value, at = splat(data[cell]), columns[cell] * BLOCK
            even, odd = odd, (fma(value, load(block, at), even[0]), fma(value, load(block, at + LANES), even[1]))
        store(out, row * BLOCK, even[0] + odd[0])
        store(out, row * BLOCK + LANES, even[1] + odd[1])
