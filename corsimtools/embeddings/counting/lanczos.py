"""Block Lanczos with full reorthogonalisation, in float32, for a symmetric operator on blocks of vectors."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray
from scipy.linalg import eigh

from corsimtools.base.kernels.simd import LANES, aligned

BLOCK = 2 * LANES  # vectors at a time: a row of a block is one cache line
PARTS = 4  # work is always cut into the same parts, so that the result does not depend on the threads
_EXHAUSTED = 1e-12  # a direction with this share of the block's largest squared length is only rounding
_CANCELLED = 1e-3  # a block left with this share of its squared length has lost digits, and is projected again

Mapper = Callable[[Callable[[Any], object], Iterable[Any]], Iterable[object]]  # map(), or a thread pool's


class Ritz(NamedTuple):
    """Estimates of the eigenpairs, largest first."""

    values: ndarray
    coordinates: ndarray  # of each vector, in the basis
    residuals: ndarray


class Lanczos:
    """The basis is kept orthogonal to the rows of `locked`, whose length is a multiple of BLOCK."""

    def __init__(
        self,
        operator: Callable[[ndarray], ndarray],
        locked: ndarray,
        capacity: int,
        rng: np.random.Generator,
        mapper: Mapper,
    ) -> None:
        self._operator, self._rng, self._mapper = operator, rng, mapper
        self._locked, self._size = locked.shape
        self._used = self._locked
        self._basis = np.concatenate([locked, np.zeros((BLOCK, self._size), np.float32)])
        self._capacity = capacity
        self._columns: list[ndarray] = []  # of the operator in the basis, down to the diagonal
        self._remainder = rng.standard_normal((self._size, BLOCK), np.float32)  # the next block, not yet orthonormal
        self._squared_length = np.inf  # of its longest column, before the basis was taken out

    def __len__(self) -> int:
        return self._used - self._locked

    @property
    def is_full(self) -> bool:
        return self._used + BLOCK > self._size

    def grow(self) -> None:
        """Add a block to the basis, and keep what its image has outside the basis."""
        image = self._operator(self._extend(self._remainder))
        near = self._basis[max(self._locked, self._used - 2 * BLOCK) : self._used]
        local = near @ image
        image -= near.T @ local
        self._squared_length = float(np.einsum("ij,ij->j", image, image).max())
        self._columns.append(self._project_out(image)[self._locked :])
        self._columns[-1][-len(near) :] += local
        self._remainder = image

    def ritz(self, count: int) -> Ritz:
        projected = np.zeros((len(self), len(self)), np.float32)
        for column in self._columns:
            projected[: len(column), len(column) - BLOCK : len(column)] = column
        values, coordinates = eigh(projected.T, driver="evd", overwrite_a=True, check_finite=False)
        coordinates = coordinates[:, ::-1][:, :count].copy()
        coupling = np.linalg.qr(self._remainder, mode="r")  # of the last block to what lies outside the basis
        residuals = np.linalg.norm(coupling @ coordinates[-BLOCK:], axis=0)
        return Ritz(values[::-1][:count], coordinates, residuals)

    def vectors(self, coordinates: ndarray) -> ndarray:
        """As rows."""
        return np.asarray(coordinates.T @ self._basis[self._locked : self._used])

    def _extend(self, block: ndarray) -> ndarray:
        """Make the block orthonormal. If little was left of it after projection, it is projected again."""
        while True:
            wide = block.astype(float)
            squares, axes = np.linalg.eigh(wide.T @ wide)
            lost = squares <= _EXHAUSTED * squares[-1]  # the Krylov space has run out: carry on from a random vector
            block = aligned(block.shape)
            block[:] = wide @ (axes / np.sqrt(np.where(lost, 1, squares)))
            if squares[0] > _CANCELLED * self._squared_length and not lost.any():
                break
            block[:, lost] = self._rng.standard_normal((self._size, np.count_nonzero(lost))) / np.sqrt(self._size)
            self._project_out(block)
            self._squared_length = 1.0
        if self._used + BLOCK > len(self._basis):
            grown = np.empty((min(self._size, max(self._capacity, 2 * self._used)), self._size), np.float32)
            grown[: self._used] = self._basis[: self._used]
            self._basis = grown  # rows that are never written take no memory
        self._basis[self._used : self._used + BLOCK] = block.T
        self._used += BLOCK
        return block

    def _project_out(self, block: ndarray) -> ndarray:
        """Take the basis out of the block, and return how much of each basis vector was in it."""
        basis, amounts = self._basis[: self._used], np.empty((self._used, BLOCK), np.float32)

        def measure(vectors: slice) -> None:
            amounts[vectors] = basis[vectors] @ block

        def subtract(rows: slice) -> None:
            block[rows] -= (amounts.T @ basis[:, rows]).T

        self._in_parts(self._used, measure)
        self._in_parts(self._size, subtract)
        return amounts

    def _in_parts(self, size: int, work: Callable[[slice], object]) -> None:
        parts = [slice(size * part // PARTS, size * (part + 1) // PARTS) for part in range(PARTS)]
        list(self._mapper(work, parts))
