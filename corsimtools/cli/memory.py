"""Running out of memory, in each of the ways that it shows."""

import errno
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from typing import Any

from corsimtools.base.machine import address_limit, free_addresses

_MEGABYTE = 1 << 20
# Libraries that crash or hang when they find no room, and the megabytes that each takes to load and start working.
_LIBRARIES = {"numpy": 125, "scipy.special": 100, "scipy.linalg": 120, "llvmlite": 280, "pyarrow": 200}
_NEARLY_FULL = 64 * _MEGABYTE  # with less than this left, an odd error comes from an allocation that failed
_SYMPTOMS = ("failed to map segment", "cannot allocate memory", "can't start new thread", "bad_alloc")


def guard_imports() -> None:
    """Under `ulimit -v`, raise MemoryError in place of loading a library that would not fit."""
    if address_limit() is not None:
        sys.meta_path.insert(0, _Guard())


class _Guard:
    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if name in _LIBRARIES and free_addresses() < _LIBRARIES[name] * _MEGABYTE:
            raise MemoryError
        if name == "scipy.linalg" and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _ClaimingBuffer(name, spec.origin)
            return spec
        return None


class _ClaimingBuffer(SourceFileLoader):
    """SciPy's BLAS asks for a buffer at its first product, and tries for ever. So that is done while there is room."""

    def exec_module(self, module: Any) -> None:
        super().exec_module(module)
        module.blas.ssymv(1, [[1]], [1])


def is_lack_of_memory(error: BaseException | None) -> bool:
    """Whether this error, or one that led to it, says so."""
    while error:
        if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
            return True
        if any(symptom in str(error).lower() for symptom in _SYMPTOMS):
            return True
        error = error.__cause__ or error.__context__
    return False


def is_nearly_full() -> bool:
    try:
        return free_addresses() < _NEARLY_FULL
    except (ImportError, MemoryError):
        return True


def out_of_memory() -> str:
    if limit := address_limit():
        return f"out of memory: `ulimit -v` allows {limit // _MEGABYTE:,} MB, libraries included; raise that limit"
    return "out of memory; try less text, a higher --min-count, a lower --dim or fewer --jobs"
