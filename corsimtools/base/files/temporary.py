"""Temporary files whose failures name their own folder, and not the input or output that was open at the time."""

import io
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from corsimtools.base.errors import CorsimError


def temporary_file() -> io.BufferedRandom:
    """A binary file without a name, which is gone once it is closed."""
    with blaming_temporary_folder(), tempfile.TemporaryFile(buffering=0) as file:
        return io.BufferedRandom(_File(os.dup(file.fileno()), "r+"))


@contextmanager
def blaming_temporary_folder() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        folder = tempfile.tempdir or "the temporary folder"
        raise CorsimError(
            f"cannot write a temporary file in {folder}: {error.strerror or error}; set TMPDIR to a folder with room"
        ) from error


class _File(io.FileIO):
    def write(self, data: Any) -> int:
        with blaming_temporary_folder():
            return super().write(data)
