"""Operations on single rows of flat float32 arrays. A row is a multiple of WIDE long."""

from typing import Any

from numpy import ndarray

from corsimtools.base.kernels.compiling import inline
from corsimtools.base.kernels.simd import (
    LANES,
    WIDE,
    element,
    fma,
    halves,
    load,
    load_wide,
    splat,
    splat_wide,
    store,
    total,
    vectors_of,
)

Listed = tuple[ndarray, int, int]  # the numbers of some rows, as an array and a range in it
Scaled = tuple[ndarray, int, float]  # a row's array, its start, and what to multiply it by

_PAIR = 2 * LANES  # squares are added up in so many sums, so that each addition need not wait for the one before
_load_pair, _splat_pair = vectors_of(_PAIR)


@inline
def set_row(target: ndarray, to: int, scale: float, source: ndarray, at: int, width: int) -> None:
    factor = splat_wide(scale)
    for i in range(0, width, WIDE):
        store(target, to + i, factor * load_wide(source, at + i))


@inline
def add_row(target: ndarray, to: int, scale: float, source: ndarray, at: int, width: int) -> None:
    factor = splat_wide(scale)
    for i in range(0, width, WIDE):
        store(target, to + i, fma(factor, load_wide(source, at + i), load_wide(target, to + i)))


def _strip_operations(lanes: int) -> tuple[Any, Any]:
    """On a strip of some listed rows, so narrow that the one row that meets them all stays in registers."""
    load_strip, splat_strip = vectors_of(lanes)

    @inline
    def gather(target: ndarray, to: int, scale: float, source: ndarray, rows: Listed, width: int, i: int) -> int:
        numbers, start, stop = rows
        factor = splat_strip(scale)
        while i + lanes <= width:
            sums = factor * load_strip(source, element(numbers, start) * width + i)
            for row in range(start + 1, stop):
                sums = fma(factor, load_strip(source, element(numbers, row) * width + i), sums)
            store(target, to + i, sums)
            i += lanes
        return i

    @inline
    def scatter(target: ndarray, rows: Listed, weights: ndarray, step: Scaled, width: int, i: int) -> int:
        (numbers, start, stop), (source, at, scale) = rows, step
        while i + lanes <= width:
            strip = load_strip(source, at + i)
            for row in range(start, stop):
                to = element(numbers, row) * width + i
                store(target, to, fma(splat_strip(scale * element(weights, row)), strip, load_strip(target, to)))
            i += lanes
        return i

    return gather, scatter


# In vectors. LLVM makes good code only for powers of two.
(_gather_4, _scatter_4), (_gather_2, _scatter_2), (_gather_1, _scatter_1) = (
    _strip_operations(vectors * WIDE) for vectors in (4, 2, 1)
)


@inline
def sum_of_rows(target: ndarray, to: int, scale: float, source: ndarray, rows: Listed, width: int) -> None:
    """Set a row to the sum of the listed rows, each times the scale."""
    done = _gather_4(target, to, scale, source, rows, width, 0)
    done = _gather_2(target, to, scale, source, rows, width, done)
    _gather_1(target, to, scale, source, rows, width, done)


@inline
def add_to_rows(target: ndarray, rows: Listed, weights: ndarray, step: Scaled, width: int) -> None:
    """Add a scaled row to each of the listed rows, times that row's weight."""
    done = _scatter_4(target, rows, weights, step, width, 0)
    done = _scatter_2(target, rows, weights, step, width, done)
    _scatter_1(target, rows, weights, step, width, done)


@inline
def squared_length(source: ndarray, at: int, width: int) -> float:
    squares = _splat_pair(0)
    for i in range(at, at + width - LANES, _PAIR):
        part = _load_pair(source, i)
        squares = fma(part, part, squares)
    even, odd = halves(squares)
    if width % _PAIR:
        last = load(source, at + width - LANES)
        even = fma(last, last, even)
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
