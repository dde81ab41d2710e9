"""Files that are written whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.sources import COMPRESSIONS, STDIN, PathLike, files_in


def is_stdout(path: PathLike | None) -> bool:
    return path is None or os.fspath(path) in (STDIN, "/dev/stdout")


def is_folder(path: PathLike | None) -> bool:
    """Whether an output is meant as a folder: it is one, or it ends in a slash."""
    return path is not None and (os.path.isdir(path) or os.fspath(path).endswith("/"))


def path_inside(folder: str, name: str) -> str:
    if name.startswith("/") or ".." in Path(name).parts:
        raise CorsimError(f"'{name}' would land outside {folder}; choose another NAME")
    return os.path.join(folder, name)


@contextmanager
def open_output(path: PathLike | None) -> Iterator[BinaryIO]:
    """Write to a path, compressed as its extension says, or to standard output for None or `-`."""
    try:
        if path is None or is_stdout(path):
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:
                yield device
        else:
            with _replacing(Path(os.path.realpath(path))) as file, _compressed(file, Path(path).suffix) as stream:
                yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CorsimError(f"cannot write {path or 'standard output'}: {error.strerror or error}") from error


def write_text(path: PathLike | None, pieces: str | Iterable[str]) -> None:
    with open_output(path) as file:
        for piece in [pieces] if isinstance(pieces, str) else pieces:
            file.write(piece.encode(errors="backslashreplace"))


def check_output(output: PathLike | None, inputs: Iterable[PathLike | None]) -> None:
    """Refuse, before any work, an output that is one of the inputs or that cannot be written."""
    if output is None or is_stdout(output):
        return
    if os.path.isdir(output):
        raise CorsimError(f"-o {output} is a folder; name a file")
    if not os.path.exists(output):
        folder = next(parent for parent in Path(output).absolute().parents if parent.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise CorsimError(f"cannot write {output}: {folder} is not a writable folder; choose another -o")
    elif os.path.isfile(output):
        for file in (file for path in inputs if path is not None for file in files_in(path)):
            file = "/dev/stdin" if file == STDIN else file
            if os.path.exists(file) and os.path.samefile(file, output):
                raise CorsimError(f"{output} is also an input, and would be overwritten; choose another -o")


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{os.urandom(6).hex()}.partial")
    try:
        # Opened by descriptor, the file has no name for gzip to copy into its header.
        with open(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666), "wb") as file:
            if target.exists():
                shutil.copymode(target, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def _compressed(file: BinaryIO, suffix: str) -> Iterator[Any]:
    if suffix not in COMPRESSIONS:
        yield file
        return
    from xopen import xopen

    with xopen(file, "wb", threads=0, format=suffix[1:]) as stream:
        yield stream
