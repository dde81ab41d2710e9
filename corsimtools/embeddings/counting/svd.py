"""The leading singular vectors of a sparse square matrix M, from the eigenvectors of M M^T.

It stops on residuals. A randomised SVD at its usual settings changes neighbours, which would read as instability.
"""

import math
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from numpy import ndarray
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from corsimtools.base.kernels.simd import round_up
from corsimtools.base.machine import require_memory
from corsimtools.base.progress import progress
from corsimtools.embeddings.counting.lanczos import BLOCK, PARTS, Lanczos, Mapper
from corsimtools.embeddings.counting.sparse_products import times, times_block

TOLERANCE = 3e-3  # the largest residual, as a share of the smallest eigenvalue that is wanted
_NOISE = 1e-6  # an eigenvalue below this share of the largest is float32's rounding
_EMPTY_ROW = 1e-8  # a row with less than this share of its squared length in the subspace holds only rounding

# The size of the basis. A run converges at about rank * (_BASIS_FLOOR + _BASIS_UNFILTERED / degree) + _BASIS_SPARE.
_BASIS_FLOOR, _BASIS_UNFILTERED, _BASIS_SPARE = 0.65, 2.7, 8 * BLOCK
_GROWTH_DIVISOR = 16  # if it has not, it grows by a sixteenth, and by two vectors for each that is unconverged
_CAPACITY = 6  # times the rank: room that a basis seldom outgrows, so that it is not copied
_VECTORS_HELD = 7  # times the rank, at the peak: the basis and the results
_SQUARES_HELD = 4  # but never more than so many matrices of the full size

# The Chebyshev filter.
_PILOT_VECTORS = 12 * BLOCK  # the basis of the short plain run that finds where to cut
_MIN_SIZE_TO_RANK = 6  # in a smaller matrix the plain basis is cheap to keep orthogonal
_MAX_CELLS_TO_RANK = 1.5  # with more cells in a row, the filter's extra products cost more than they save
_CUT_RANK = 1.5  # times the rank: the eigenvalues to leave above the cut, with a margin since their count is a guess
_LOCK_TOLERANCE = TOLERANCE / 10  # an eigenvector that is set aside is not refined again, so it must be more exact
_MAX_GAIN = 1e4  # the most that a filter may raise one wanted eigenvalue over another, in float32
_MIN_DEGREE, _MAX_DEGREE = 2, 3  # degree 1 is the plain run, and past 3 the products cost more than the basis
_ABOVE_CUT = 1.1  # a filtered eigenvalue up to this may come from below the cut


def truncated_svd(matrix: csr_array, rank: int, seed: int, threads: int = 1) -> tuple[ndarray, ndarray, ndarray]:
    """U, the singular values and V. There are fewer than `rank` if the matrix has no more."""
    size = matrix.shape[0]
    rank = min(rank, size)
    numbers = size * min(_SQUARES_HELD * size, _VECTORS_HELD * rank) + 2 * matrix.nnz  # the transpose has two a cell
    require_memory(np.float32().nbytes * numbers, "this SVD", "raise --min-count or lower --dim")
    with threadpool_limits(1), ThreadPoolExecutor(min(threads, PARTS)) as pool:
        mapper: Mapper = pool.map if threads > 1 else map
        solver = _Solver(matrix, rank, np.random.default_rng(seed), mapper)
        eigenvectors = solver.filtered()
        if eigenvectors is None:
            eigenvectors = solver.plain()
        # One more pass through the matrix makes each row as exact as its own length allows, however short it is.
        right = times(solver.transposed, eigenvectors.T[:size], mapper)
        singular = np.sqrt(np.einsum("ij,ij->j", right, right, dtype=float)).astype(np.float32)
        right /= singular
        left = times(matrix, right, mapper) / singular
    squared = csr_array((np.square(matrix.data), matrix.indices, matrix.indptr), shape=matrix.shape)
    for vectors, lengths in ((left, squared.sum(axis=1)), (right, squared.sum(axis=0))):
        vectors[np.square(vectors) @ singular**2 < _EMPTY_ROW * lengths] = 0
    return left, singular, right


class _Solver:
    """Finds the leading eigenvectors of M M^T, as rows."""

    def __init__(self, matrix: csr_array, rank: int, rng: np.random.Generator, mapper: Mapper) -> None:
        self.matrix, self.transposed, self.rank, self.mapper = matrix, matrix.T.tocsr(), rank, mapper
        self.size = round_up(matrix.shape[0], BLOCK)  # rows of zeros let the last block be whole
        self._start = partial(Lanczos, capacity=_CAPACITY * rank, rng=rng, mapper=mapper)
        self._none_locked = np.zeros((0, self.size), np.float32)

    def plain(self) -> ndarray:
        return self._converge(self._start(self._gram, self._none_locked), self.rank, degree=1)[1]

    def filtered(self) -> ndarray | None:
        """The same, or None where this way would not pay or did not work.

        Most of the time goes on keeping a large basis orthogonal. A Chebyshev polynomial of the operator, which stays
        within 1 below a cut and grows fast above it, needs half the basis.
        """
        is_large = _PILOT_VECTORS <= self.rank <= self.size / _MIN_SIZE_TO_RANK
        is_sparse = self.matrix.nnz <= _MAX_CELLS_TO_RANK * self.rank * self.size
        if not is_large or not is_sparse or not (plan := self._plan_filter()):
            return None
        locked, cut, degree = plan
        wanted = self.rank - len(locked)
        lanczos = self._start(partial(self._chebyshev, locked, cut, degree), locked)
        values, rows = self._converge(lanczos, wanted, degree)
        if len(values) == wanted and values[-1] > _ABOVE_CUT:
            return np.concatenate([locked, rows])
        return None

    def _plan_filter(self) -> tuple[ndarray, float, int] | None:
        """The largest eigenvectors, to lock because the polynomial would drown the rest; the cut; and the degree."""
        pilot = self._start(self._gram, self._none_locked)
        while len(pilot) < _PILOT_VECTORS:
            pilot.grow()
        values, coordinates, residuals = pilot.ritz(_PILOT_VECTORS)
        # How many eigenvalues lie above each estimate, by Lanczos quadrature.
        above = np.cumsum(np.square(coordinates[:BLOCK]).sum(axis=0)) * self.size / BLOCK
        cut = float(np.interp(_CUT_RANK * self.rank, above, values))
        unconverged = np.flatnonzero(residuals > _LOCK_TOLERANCE * cut)
        if not len(unconverged):
            return None
        converged = int(unconverged[0])
        if not _NOISE * values[0] < cut < values[converged]:
            return None
        degree = min(_MAX_DEGREE, int(math.acosh(_MAX_GAIN) / math.acosh(2 * values[converged] / cut - 1)))
        if degree < _MIN_DEGREE:
            return None
        return pilot.vectors(coordinates[:, :converged]), cut, degree

    def _converge(self, lanczos: Lanczos, rank: int, degree: int) -> tuple[ndarray, ndarray]:
        """Each look at the residuals is costly, so the first comes when the basis is likely to be large enough."""
        goal = int((_BASIS_FLOOR + _BASIS_UNFILTERED / degree) * rank) + _BASIS_SPARE
        with progress("decomposing", goal, "vectors") as advance:
            while True:
                while len(lanczos) < goal and not lanczos.is_full:
                    lanczos.grow()
                    advance(BLOCK)
                values, coordinates, residuals = lanczos.ritz(rank)
                nonzero = np.count_nonzero(values > _NOISE * values[0])
                allowed = max(TOLERANCE * degree * values[nonzero - 1], _NOISE * values[0])
                unconverged = int(np.count_nonzero(residuals[:nonzero] > allowed))
                cut_too_high = degree > 1 and values[-1] <= _ABOVE_CUT
                if not unconverged or lanczos.is_full or cut_too_high:
                    return values[:nonzero], lanczos.vectors(coordinates[:, :nonzero])
                goal = len(lanczos) + 2 * unconverged // degree + len(lanczos) // _GROWTH_DIVISOR

    def _gram(self, block: ndarray) -> ndarray:
        return times_block(self.matrix, times_block(self.transposed, block, self.mapper), self.mapper)

    def _chebyshev(self, locked: ndarray, cut: float, degree: int, block: ndarray) -> ndarray:
        """T(x) block, where x is 2 M M^T / cut - 1, by the recurrence T[n + 1] = 2 x T[n] - T[n - 1]."""
        before, now = np.zeros_like(block), block
        for step in range(degree):
            after = self._gram(now)
            after -= locked.T @ (locked @ after)
            after *= 2 / cut
            after -= now
            if step:
                after *= 2
            after -= before
            before, now = now, after
        return now
