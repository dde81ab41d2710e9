"""What Numba lacks for small, hot loops: vectors of floats.

All of it is portable LLVM, which picks the instructions (AVX-512, AVX2, NEON). No arithmetic is reordered, so results
depend neither on a vector's width nor on how work is shared among threads. Arrays are indexed flat and unchecked.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import config, types
from numba.core.codegen import get_host_cpu_features
from numba.extending import intrinsic, models, overload, register_model

from corsimtools.base.kernels.memory import CACHE_LINE, INT, address, call

_FEATURES = get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
LANES = 8  # on every processor, for sums across a vector, whose order decides their last bit
WIDE = 16 if "+avx512f" in _FEATURES else LANES  # for work in which each lane is on its own


def aligned(shape: tuple[int, ...]) -> np.ndarray:
    """Zeros in float32 that start on a cache line."""
    size = int(np.prod(shape))
    block = np.zeros(size + CACHE_LINE, np.float32)
    start = -(block.ctypes.data // block.itemsize) % CACHE_LINE
    return block[start : start + size].reshape(shape)


def round_up(number: int, multiple: int) -> int:
    return (number + multiple - 1) // multiple * multiple


class _Vector(types.Type):
    def __init__(self, lanes: int) -> None:
        self.lanes, self.llvm = lanes, ir.VectorType(ir.FloatType(), lanes)
        super().__init__(f"float32x{lanes}")


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: _Vector) -> None:
        super().__init__(manager, vector, vector.llvm)


def _shuffle(builder: Any, a: Any, b: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(a, b, ir.Constant(ir.VectorType(INT, len(lanes)), lanes))


def vectors_of(lanes: int) -> tuple[Any, Any]:
    """Two ways to make a vector of so many lanes: load(array, at), and splat(value), which is in every lane."""
    vector = _Vector(lanes)

    @intrinsic
    def load(typing: Any, array: Any, at: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return builder.load(address(context, builder, array, args[0], args[1], vector.llvm), align=4)

        return vector(array, types.intp), generate

    @intrinsic
    def splat(typing: Any, value: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            first = builder.insert_element(ir.Constant(vector.llvm, None), args[0], INT(0))
            return _shuffle(builder, first, first, [0] * lanes)

        return vector(types.float32), generate

    return load, splat


load, splat = vectors_of(LANES)
load_wide, splat_wide = vectors_of(WIDE)


@intrinsic
def element(typing: Any, array: Any, at: Any) -> Any:
    """array[at], without Numba's test for a negative index."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(address(context, builder, array, args[0], args[1], context.get_data_type(array.dtype)))

    return array.dtype(array, types.intp), generate


@intrinsic
def store(typing: Any, array: Any, at: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], address(context, builder, array, args[0], args[1], vector.llvm), align=4)

    return types.void(array, types.intp, vector), generate


@intrinsic
def fma(typing: Any, a: Any, b: Any, c: Any) -> Any:
    """a * b + c"""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return call(builder, f"llvm.fmuladd.v{a.lanes}f32", a.llvm, args)

    return a(a, a, a), generate


@intrinsic
def halves(typing: Any, vector: Any) -> Any:
    half = _Vector(vector.lanes // 2)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes = list(range(vector.lanes))
        parts = [_shuffle(builder, args[0], args[0], part) for part in (lanes[: half.lanes], lanes[half.lanes :])]
        return context.make_tuple(builder, signature.return_type, parts)

    return types.UniTuple(half, 2)(vector), generate


@intrinsic
def total(typing: Any, vector: Any) -> Any:
    """The sum of the LANES lanes, by halves."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        sums = args[0]
        for step in (4, 2, 1):
            sums = builder.fadd(sums, _shuffle(builder, sums, sums, [lane ^ step for lane in range(LANES)]))
        return builder.extract_element(sums, INT(0))

    return types.float32(_Vector(LANES)), generate


def _lanewise(build: Callable[[Any, Any, Any], Any]) -> Any:
    @intrinsic
    def operation(typing: Any, a: Any, b: Any) -> Any:
        return a(a, a), lambda context, builder, signature, args: build(builder, *args)

    return operation


def _define(symbol: Any, instruction: Callable[..., Any]) -> None:
    operation = _lanewise(instruction)

    @overload(symbol, strict=False)  # or the annotations would count as another signature
    def on_vectors(a: Any, b: Any) -> Any:
        if isinstance(a, _Vector):
            return lambda a, b: operation(a, b)
        return None


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)
minimum = _lanewise(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
maximum = _lanewise(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))


@intrinsic
def transpose(typing: Any, source: Any, at: Any, stride: Any, target: Any, to: Any, target_stride: Any) -> Any:
    """Copy a square of LANES by LANES, with its rows as columns."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        def row_addresses(array_type: Any, array: Any, first: Any, step: Any) -> list[Any]:
            starts = [builder.add(first, builder.mul(step, step.type(number))) for number in range(LANES)]
            return [address(context, builder, array_type, array, start, _Vector(LANES).llvm) for start in starts]

        rows = [builder.load(place, align=4) for place in row_addresses(source, *args[:3])]
        for bit in (1, 2, 4):  # swap the blocks off the diagonal, of one lane, then two, then four
            low = [LANES + (lane ^ bit) if lane & bit else lane for lane in range(LANES)]
            high = [LANES + lane if lane & bit else lane ^ bit for lane in range(LANES)]
            rows = [
                _shuffle(builder, rows[number & ~bit], rows[number | bit], high if number & bit else low)
                for number in range(LANES)
            ]
        for row, place in zip(rows, row_addresses(target, *args[3:]), strict=True):
            builder.store(row, place, align=4)

    return types.void(source, types.intp, types.intp, target, types.intp, types.intp), generate
