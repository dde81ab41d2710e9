"""Small matrix products for the kernels, on flat float32 arrays whose rows are a multiple of WIDE long.

BLAS would spend as long packing matrices of this size as multiplying them.
"""

from typing import Any

from numpy import ndarray

from corsimtools.base.kernels.compiling import inline, inner
from corsimtools.base.kernels.simd import LANES, WIDE, element, fma, load_wide, splat_wide, store

TILE_ROWS = 4
# A tile's sums and factors must all stay in registers, of which AVX2 has 16 and AVX-512 has 32.
TILE_VECTORS = 3 if WIDE == LANES else 4

Range = tuple[int, int]
Operand = tuple[ndarray, int, int, int]  # the array, an offset, and the steps between rows and between terms


@inline
def _add_products(sums: Any, value: float, row: Any) -> Any:
    factor = splat_wide(value)
    return (
        fma(factor, row[0], sums[0]),
        fma(factor, row[1], sums[1]),
        fma(factor, row[2], sums[2]),
        fma(factor, row[3], sums[3]),
    )


@inline
def _store_row(out: ndarray, at: int, sums: Any, vectors: int) -> None:
    store(out, at, sums[0])
    if vectors > 1:
        store(out, at + WIDE, sums[1])
    if vectors > 2:
        store(out, at + 2 * WIDE, sums[2])
    if vectors > 3:
        store(out, at + 3 * WIDE, sums[3])


@inline
def _tile(out: ndarray, at: int, a: Operand, b: ndarray, column: int, width: int, terms: Any, vectors: int) -> None:
    """Four rows by up to four vectors. The sums that are not stored compile away."""
    factors, offset, row_step, term_step = a
    zero = splat_wide(0)
    r0 = r1 = r2 = r3 = (zero, zero, zero, zero)
    for start, stop in terms:
        i, j = offset + start * term_step, start * width + column
        for _ in range(start, stop):
            row = load_wide(b, j), load_wide(b, j + WIDE), load_wide(b, j + 2 * WIDE), load_wide(b, j + 3 * WIDE)
            r0 = _add_products(r0, element(factors, i), row)
            r1 = _add_products(r1, element(factors, i + row_step), row)
            r2 = _add_products(r2, element(factors, i + 2 * row_step), row)
            r3 = _add_products(r3, element(factors, i + 3 * row_step), row)
            i, j = i + term_step, j + width
    _store_row(out, at + column, r0, vectors)
    _store_row(out, at + column + width, r1, vectors)
    _store_row(out, at + column + 2 * width, r2, vectors)
    _store_row(out, at + column + 3 * width, r3, vectors)


@inner
def multiply(out: ndarray, row: int, a: Operand, b: ndarray, width: int, columns: Range, terms: Any) -> None:
    """TILE_ROWS rows of out = a b, for a range of columns, summed over some ranges of terms. b is as wide as out."""
    column, stop = columns
    while column < stop:
        left = (stop - column) // WIDE
        vectors = TILE_VECTORS - 1 if left == TILE_VECTORS + 1 else min(left, TILE_VECTORS)  # one alone is slow
        # Each size is a constant, so that it is compiled on its own.
        if vectors == 1:
            _tile(out, row * width, a, b, column, width, terms, 1)
        elif vectors == 2:
            _tile(out, row * width, a, b, column, width, terms, 2)
        elif vectors == 3:
            _tile(out, row * width, a, b, column, width, terms, 3)
        else:
            _tile(out, row * width, a, b, column, width, terms, TILE_VECTORS)
        column += vectors * WIDE
