"""Small matrix products and row operations for the kernels, on flat float32 arrays.

BLAS would spend as long packing matrices of this size as multiplying them.
"""

from typing import Any

from numpy import ndarray

from corsimtools.embeddings.kernels.simd import LANES, fma, inline, inner, load, splat, spread, store, total

TILE_ROWS = 4

Range = tuple[int, int]
Operand = tuple[ndarray, int, int, int]  # the array, an offset, and the steps between rows and between terms


@inline
def _add_products(sums: Any, factor: Any, terms: Any) -> Any:
    return fma(factor, terms[0], sums[0]), fma(factor, terms[1], sums[1]), fma(factor, terms[2], sums[2])


@inline
def _store_row(out: ndarray, at: int, sums: Any, vectors: int) -> None:
    store(out, at, sums[0])
    if vectors > 1:
        store(out, at + LANES, sums[1])
    if vectors > 2:
        store(out, at + 2 * LANES, sums[2])


@inline
def _tile(out: ndarray, at: int, a: Operand, b: ndarray, column: int, width: int, terms: Any, vectors: int) -> None:
    """Four rows by up to three vectors: twelve sums that stay in registers. Those not stored compile away."""
    factors, offset, row_step, term_step = a
    r0 = r1 = r2 = r3 = (splat(0), splat(0), splat(0))
    for start, stop in terms:
        i, j = offset + start * term_step, start * width + column
        for _ in range(start, stop):
            row = load(b, j), load(b, j + LANES), load(b, j + 2 * LANES)
            r0 = _add_products(r0, spread(factors, i), row)
            r1 = _add_products(r1, spread(factors, i + row_step), row)
            r2 = _add_products(r2, spread(factors, i + 2 * row_step), row)
            r3 = _add_products(r3, spread(factors, i + 3 * row_step), row)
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
        left = (stop - column) // LANES
        if left == 1:
            _tile(out, row * width, a, b, column, width, terms, 1)
            column += LANES
        elif left in (2, 4):  # a tile of one vector is slow, so four are two and two
            _tile(out, row * width, a, b, column, width, terms, 2)
            column += 2 * LANES
        else:
            _tile(out, row * width, a, b, column, width, terms, 3)
            column += 3 * LANES


@inline
def set_row(target: ndarray, to: int, scale: float, source: ndarray, at: int, width: int) -> None:
    factor = splat(scale)
    for i in range(0, width, LANES):
        store(target, to + i, factor * load(source, at + i))


@inline
def add_row(target: ndarray, to: int, scale: float, source: ndarray, at: int, width: int) -> None:
    factor = splat(scale)
    for i in range(0, width, LANES):
        store(target, to + i, fma(factor, load(source, at + i), load(target, to + i)))


@inline
def squared_length(source: ndarray, at: int, width: int) -> float:
    even = odd = splat(0)  # two sums, so that each addition need not wait for the one before
    for i in range(0, width, LANES):
        part = load(source, at + i)
        even, odd = odd, fma(part, part, even)
    return total(even + odd)


@inline
def add_and_measure(target: ndarray, scale: float, source: ndarray, at: int, width: int) -> float:
    """add_row and the source row's squared_length, in one pass."""
    factor = splat(scale)
    even = odd = splat(0)
    for i in range(at, at + width, LANES):
        part = load(source, i)
        store(target, i, fma(factor, part, load(target, i)))
        even, odd = odd, fma(part, part, even)
    return total(even + odd)


@inline
def squared_mean(rows: ndarray, width: int, count: int) -> float:
    """The squared length of the mean of the first rows."""
    squares = splat(0)
    for i in range(0, width, LANES):
        part = splat(0)
        for row in range(count):
            part = part + load(rows, row * width + i)
        squares = fma(part, part, squares)
    return total(squares) / count**2
