"""Block Lanczos with full reorthogonalisation, in float32, for a symmetric operator on blocks of vectors."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray
from scipy.linalg import eigh

from corsimtools.embeddings.kernels.simd import LANES, aligned

BLOCK = 2 * LANES
PARTS = 4  # work is always cut into the same parts, so that the result does not depend on the threads

Spread = Callable[[Callable[[Any], object], Iterable[Any]], Iterable[object]]  # map(), or a thread pool's


class Ritz(NamedTuple):
    """Estimates of the eigenpairs, largest first."""

    values: ndarray
    mixes: ndarray  # each vector, as a mix of the basis
    residuals: ndarray


class Lanczos:
    """`size` is a multiple of BLOCK. The basis is kept orthogonal to the rows of `locked`, and may grow to `room`."""

    def __init__(
        self,
        operator: Callable[[ndarray], ndarray],
        locked: ndarray,
        room: int,
        rng: np.random.Generator,
        spread: Spread,
    ) -> None:
        self._operator, self._rng, self._spread = operator, rng, spread
        self._locked, self._size = locked.shape
        self._used = self._locked
        self._basis = np.concatenate([locked, np.zeros((BLOCK, self._size), np.float32)])
        self._room = room
        self._columns: list[ndarray] = []  # of the operator in the basis, down to the diagonal
        self._rest, self._before = rng.standard_normal((self._size, BLOCK), np.float32), np.inf

    def __len__(self) -> int:
        return self._used - self._locked

    @property
    def is_full(self) -> bool:
        return self._used + BLOCK > self._size

    def grow(self) -> None:
        """Add a block to the basis, and keep what its image has outside the basis."""
        image = self._operator(self._extend(self._rest))
        near = self._basis[max(self._locked, self._used - 2 * BLOCK) : self._used]
        local = near @ image
        image -= near.T @ local
        self._before = float(np.square(image).sum(axis=0).max())
        self._columns.append(self._project_out(image)[self._locked :])
        self._columns[-1][-len(near) :] += local
        self._rest = image

    def ritz(self, count: int) -> Ritz:
        projected = np.zeros((len(self), len(self)), np.float32)
        for column in self._columns:
            projected[: len(column), len(column) - BLOCK : len(column)] = column
        values, mixes = eigh(projected.T, driver="evd", overwrite_a=True, check_finite=False)
        mixes = mixes[:, ::-1][:, :count].copy()
        return Ritz(
            values[::-1][:count], mixes, np.linalg.norm(np.linalg.qr(self._rest, mode="r") @ mixes[-BLOCK:], axis=0)
        )

    def vectors(self, mixes: ndarray) -> ndarray:
        """As rows."""
        return np.asarray(mixes.T @ self._basis[self._locked : self._used])

    def _extend(self, block: ndarray) -> ndarray:
        """Make the block orthonormal. If little was left of it after projection, it is projected again."""
        while True:
            wide = block.astype(float)
            squares, axes = np.linalg.eigh(wide.T @ wide)
            lost = squares <= 1e-12 * squares[-1]  # the Krylov space has run out here: carry on from a random vector
            block = aligned(block.shape)
            block[:] = wide @ (axes / np.sqrt(np.where(lost, 1, squares)))
            if squares[0] > 1e-3 * self._before and not lost.any():
                break
            block[:, lost] = self._rng.standard_normal((self._size, np.count_nonzero(lost))) / np.sqrt(self._size)
            self._project_out(block)
            self._before = 1.0
        if self._used + BLOCK > len(self._basis):
            grown = np.empty((min(self._size, max(self._room, 2 * self._used)), self._size), np.float32)
            grown[: self._used] = self._basis[: self._used]
            self._basis = grown  # rows that are never written take no memory
        self._basis[self._used : self._used + BLOCK] = block.T
        self._used += BLOCK
        return block

    def _project_out(self, block: ndarray) -> ndarray:
        """Take the basis out of the block, and return how much of each basis vector was in it."""
        basis, amounts = self._basis[: self._used], np.empty((self._used, BLOCK), np.float32)
        self._in_parts(self._used, lambda part: np.matmul(basis[part], block, out=amounts[part]))
        self._in_parts(self._size, lambda part: np.subtract(block[part], basis[:, part].T @ amounts, out=block[part]))
        return amounts

    def _in_parts(self, size: int, work: Callable[[slice], object]) -> None:
        list(self._spread(work, [slice(size * part // PARTS, size * (part + 1) // PARTS) for part in range(PARTS)]))
