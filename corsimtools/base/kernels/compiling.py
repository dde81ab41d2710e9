"""Compiles kernels with Numba, and caches them. A cache that is damaged or cannot be written only costs time."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import xxhash
from numba import njit
from numba.core.caching import FunctionCache, IndexDataCacheFile

from corsimtools.base.hashing import file_fingerprint, fingerprint

# Kernels allocate nothing, so they do without reference counts, which are atomic and which threads would fight over.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False}
inner: Callable[..., Any] = njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)
inline: Callable[..., Any] = njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True, **_OPTIONS)

_CHECKSUM_BYTES = 8


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that Python calls, and cache it: beside the source, or else in the user's cache folder."""
    # Numba notices changes to the function's own file only. The name of its cache file covers what it inlines.
    folders = Path(__file__).parent, Path(function.__code__.co_filename).parent
    function.__qualname__ += "_" + fingerprint(*map(_sources_in, folders))
    compiled = njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # neither folder can be written
        compiled._cache = _Cache(function)
    return compiled


@cache
def _sources_in(folder: Path) -> list[str]:
    return [file_fingerprint(file) for file in sorted(folder.glob("*.py"))]


class _Cache(FunctionCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _CheckedFiles(
            self._cache_path, self._impl.filename_base, self._impl.locator.get_source_stamp()
        )

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Numba would first load all of its compiler, which takes longer than a small job does."""
        with suppress(OSError):
            return self._load_overload(signature, context)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


class _CheckedFiles(IndexDataCacheFile):
    """Damaged machine code would crash, or compute something else. So it is stored with a checksum."""

    def _load_index(self) -> dict[Any, str]:
        try:
            return super()._load_index()
        except Exception:  # a damaged pickle can raise anything
            return {}

    def _dump(self, value: Any) -> bytes:
        pickled = super()._dump(value)
        return pickled + xxhash.xxh3_64_digest(pickled)

    def _load_data(self, name: str) -> Any:
        stored = Path(self._data_path(name)).read_bytes()
        pickled, checksum = stored[:-_CHECKSUM_BYTES], stored[-_CHECKSUM_BYTES:]
        return pickle.loads(pickled) if xxhash.xxh3_64_digest(pickled) == checksum else None
