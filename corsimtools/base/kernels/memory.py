"""What Numba lacks for memory: addresses, unaligned loads, prefetching and atomic counters."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

CACHE_LINE = 16  # floats
INT = ir.IntType(32)
_COUNTER, _COUNTER_BYTES = ir.IntType(64), 8
_FOR_READING, _FOR_WRITING, _INTO_SECOND_LEVEL, _AS_DATA = INT(0), INT(1), INT(2), INT(1)  # llvm.prefetch's arguments


def address(context: Any, builder: Any, array_type: Any, array: Any, at: Any, pointee: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [at]), pointee.as_pointer())


def call(builder: Any, name: str, result: Any, args: Any) -> Any:
    function_type = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, function_type, name), args)


def _prefetcher(purpose: Any) -> Any:
    @intrinsic
    def fetch(typing: Any, array: Any, at: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
            place = address(context, builder, array, args[0], args[1], ir.IntType(8))
            call(builder, "llvm.prefetch.p0", ir.VoidType(), [place, purpose, _INTO_SECOND_LEVEL, _AS_DATA])

        return types.void(array, types.intp), generate

    return fetch


prefetch = _prefetcher(_FOR_READING)
# This takes the line away from other cores too. Otherwise the write would need a second trip to them.
prefetch_to_write = _prefetcher(_FOR_WRITING)


@intrinsic
def publish(typing: Any, counters: Any, at: Any, value: Any) -> Any:
    """Set an int64, so that a thread that observes it also sees everything written before."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        place = address(context, builder, counters, args[0], args[1], _COUNTER)
        builder.store_atomic(args[2], place, "release", _COUNTER_BYTES)

    return types.void(counters, types.intp, types.int64), generate


@intrinsic
def observe(typing: Any, counters: Any, at: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        place = address(context, builder, counters, args[0], args[1], _COUNTER)
        return builder.load_atomic(place, "acquire", _COUNTER_BYTES)

    return types.int64(counters, types.intp), generate


yield_core = types.ExternalFunction("sched_yield", types.int32())


@intrinsic
def four_units(typing: Any, units: Any, at: Any) -> Any:
    """Four 16-bit units as one number, wherever they start."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(address(context, builder, units, args[0], args[1], ir.IntType(64)), align=2)

    return types.uint64(units, types.intp), generate


@intrinsic
def copy_units(typing: Any, source: Any, at: Any, target: Any, to: Any) -> Any:
    """Sixteen 16-bit units."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        units = ir.VectorType(ir.IntType(16), 16)
        loaded = builder.load(address(context, builder, source, args[0], args[1], units), align=2)
        builder.store(loaded, address(context, builder, target, args[2], args[3], units), align=2)

    return types.void(source, types.intp, target, types.intp), generate
