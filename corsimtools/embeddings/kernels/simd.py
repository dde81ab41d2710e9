"""What Numba lacks for small, hot loops: vectors of eight floats, prefetching and atomic counters.

All of it is portable LLVM, which picks the instructions (AVX2, NEON). No arithmetic is reordered, so results do not
depend on how work is shared among threads. Arrays are indexed flat and unchecked.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from corsimtools.embeddings.kernels.compiling import inline, inner, kernel  # noqa: F401

LANES = 8
_INT = ir.IntType(32)
_FLOATS = ir.VectorType(ir.FloatType(), LANES)


def aligned(shape: tuple[int, ...]) -> np.ndarray:
    """Zeros in float32 that start on a cache line."""
    size = int(np.prod(shape))
    block = np.zeros(size + 16, np.float32)
    return block[-block.ctypes.data % 64 // 4 :][:size].reshape(shape)


def round_up(number: int, multiple: int) -> int:
    return -(-number // multiple) * multiple


class _Vector(types.Type):
    def __init__(self) -> None:
        super().__init__("float32x8")


_vector = _Vector()


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _FLOATS)


def _address(context: Any, builder: Any, signature: Any, args: Any, pointee: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.bitcast(builder.gep(data, [args[1]]), pointee.as_pointer())


def _call(builder: Any, name: str, result: Any, args: Any) -> Any:
    function_type = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, function_type, name), args)


def _shuffle(builder: Any, a: Any, b: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(a, b, ir.Constant(ir.VectorType(_INT, LANES), lanes))


@intrinsic
def load(typing: Any, array: Any, at: Any) -> Any:
    return _vector(array, types.intp), lambda c, b, s, args: b.load(_address(c, b, s, args, _FLOATS), align=4)


@intrinsic
def store(typing: Any, array: Any, at: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args, _FLOATS), align=4)

    return types.void(array, types.intp, _vector), generate


def _splat(builder: Any, value: Any) -> Any:
    first = builder.insert_element(ir.Constant(_FLOATS, None), value, _INT(0))
    return _shuffle(builder, first, first, [0] * LANES)


@intrinsic
def splat(typing: Any, value: Any) -> Any:
    """The value in every lane."""
    return _vector(types.float32), lambda c, b, s, args: _splat(b, args[0])


@intrinsic
def spread(typing: Any, array: Any, at: Any) -> Any:
    """One element in every lane."""
    return _vector(array, types.intp), lambda c, b, s, args: _splat(b, b.load(_address(c, b, s, args, ir.FloatType())))


@intrinsic
def fma(typing: Any, a: Any, b: Any, c: Any) -> Any:
    """a * b + c"""
    return _vector(a, b, c), lambda _, builder, s, args: _call(builder, f"llvm.fmuladd.v{LANES}f32", _FLOATS, args)


@intrinsic
def total(typing: Any, vector: Any) -> Any:
    """The sum of the lanes."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        sums = args[0]
        for step in (4, 2, 1):
            sums = builder.fadd(sums, _shuffle(builder, sums, sums, [lane ^ step for lane in range(LANES)]))
        return builder.extract_element(sums, _INT(0))

    return types.float32(_vector), generate


def _lanewise(build: Callable[[Any, Any, Any], Any]) -> Any:
    @intrinsic
    def operation(typing: Any, a: Any, b: Any) -> Any:
        return _vector(_vector, _vector), lambda context, builder, signature, args: build(builder, *args)

    return operation


def _define(symbol: Any, instruction: str) -> None:
    operation = _lanewise(lambda builder, a, b: getattr(builder, instruction)(a, b))
    overload(symbol)(lambda a, b: (lambda a, b: operation(a, b)) if a == _vector else None)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
least = _lanewise(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
most = _lanewise(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))


@intrinsic
def transpose(typing: Any, source: Any, at: Any, stride: Any, target: Any, to: Any, target_stride: Any) -> Any:
    """Copy a square of LANES by LANES, with its rows as columns."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        def row(side: int, number: int) -> Any:
            start = builder.add(args[side + 1], builder.mul(args[side + 2], args[side + 2].type(number)))
            return _address(
                context, builder, signature.replace(args=signature.args[side:]), [args[side], start], _FLOATS
            )

        rows = [builder.load(row(0, number), align=4) for number in range(LANES)]
        for bit in (1, 2, 4):
            low = [LANES + (lane ^ bit) if lane & bit else lane for lane in range(LANES)]
            high = [LANES + lane if lane & bit else lane ^ bit for lane in range(LANES)]
            rows = [
                _shuffle(builder, rows[number & ~bit], rows[number | bit], high if number & bit else low)
                for number in range(LANES)
            ]
        for number in range(LANES):
            builder.store(rows[number], row(3, number), align=4)

    return types.void(source, types.intp, types.intp, target, types.intp, types.intp), generate


@intrinsic
def prefetch(typing: Any, array: Any, at: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = _address(context, builder, signature, args, ir.IntType(8))
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), [address, _INT(0), _INT(2), _INT(1)])

    return types.void(array, types.intp), generate


@intrinsic
def publish(typing: Any, counters: Any, at: Any, value: Any) -> Any:
    """Set an int64, so that a thread that observes it also sees everything written before."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store_atomic(args[2], _address(context, builder, signature, args, ir.IntType(64)), "release", 8)

    return types.void(counters, types.intp, types.int64), generate


@intrinsic
def observe(typing: Any, counters: Any, at: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load_atomic(_address(context, builder, signature, args, ir.IntType(64)), "acquire", 8)

    return types.int64(counters, types.intp), generate


yield_core = types.ExternalFunction("sched_yield", types.int32())
