"""Files that are written whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.sources import COMPRESSIONS, STDIN, PathLike, files_in

_protected: list[PathLike] = []  # the inputs of the command that is running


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
            with (
                _replacing(Path(os.path.realpath(path))) as file,
                _compressed(file, Path(path).suffix.lower()) as stream,
            ):
                yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CorsimError(f"cannot write {path or 'standard output'}: {error.strerror or error}") from error


def write_text(path: PathLike | None, pieces: str | Iterable[str]) -> None:
    with open_output(path) as file:
        for piece in _from_input([pieces] if isinstance(pieces, str) else pieces):
            file.write(piece.encode(errors="backslashreplace"))


def _from_input(pieces: Iterable[str]) -> Iterator[str]:
    """Pieces may be read as they are written, and a failure to read them is not the output's."""
    try:
        yield from pieces
    except OSError as error:
        raise CorsimError(f"cannot read {error.filename or 'the input'}: {error.strerror or error}") from error


def protect_inputs(arguments: Iterable[str]) -> None:
    """From now on this process overwrites none of these PATH or NAME=PATH, nor what it has as standard input."""
    _protected.append("/dev/stdin")
    for argument in arguments:
        _protected.extend([argument, *(argument[at + 1 :] for at, char in enumerate(argument) if char == "=")])


def check_outputs(outputs: Sequence[PathLike | None], inputs: Iterable[PathLike] = ()) -> None:
    """Refuse, before any work, an output that is an input or another output, or that cannot be written."""
    files = [path for path in outputs if path is not None and not is_stdout(path) and not is_folder(path)]
    files = [path for path in files if os.path.isfile(path) or not os.path.exists(path)]  # not a device or a pipe
    names = [_identity(path) for path in files]
    read = _identities([*_protected, *inputs]) if any(map(os.path.exists, files)) else set()
    for path, name in zip(files, names, strict=True):
        if name in read:
            raise CorsimError(f"{path} is also an input, and would be overwritten; choose another name")
        folder = next(parent for parent in Path(path).absolute().parents if parent.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise CorsimError(f"cannot write {path}: {folder} is not a writable folder; choose another name")
    if len(set(names)) < len(names):
        twice = next(path for path, name in zip(files, names, strict=True) if names.count(name) > 1)
        raise CorsimError(f"{twice} is given for two outputs, and one would replace the other; choose another name")


def _identity(path: PathLike) -> object:
    """Equal for two names of one file, be it through a link or on a disk that ignores case."""
    if not os.path.exists(path):
        return os.path.realpath(path)
    status = os.stat(path)
    return status.st_dev, status.st_ino


def _identities(paths: Iterable[PathLike]) -> set[object]:
    return {_identity(file) for path in paths if os.path.exists(path) for file in files_in(path)}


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
