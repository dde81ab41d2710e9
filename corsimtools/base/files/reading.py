"""Bytes and text from a file or standard input, decompressed and decoded."""

import io
import json
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO, Any

import webencodings

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.compression import MAGIC_BYTES, compression_of, decompressed
from corsimtools.base.files.signatures import refuse_binary
from corsimtools.base.files.sources import STDIN, PathLike, label, standard_input
from corsimtools.base.progress import progress

BLOCK_BYTES = 1 << 18
MAX_LINE = 1 << 28  # characters in one record of a stream or table; running text has no limit
MAX_SMALL_FILE = 1 << 28  # characters in a table, a word list or a settings file
DAMAGED = "\ufffd"
_ERROR_RECORD = '{"corsimtools": "failed", "error": '


@contextmanager
def blaming(path: PathLike) -> Iterator[None]:
    """Name the input in whatever a decompressor or an unpacker raises. Their errors share no base class."""
    try:
        yield
    except (CorsimError, MemoryError, ImportError):
        raise
    except Exception as error:
        raise CorsimError(f"{label(path)}: is damaged or cut off ({error}); get a whole copy") from error


class _File(io.FileIO):
    """The system's errors in reading name no file, so a caller would blame the one that it was writing."""

    def __init__(self, path: PathLike) -> None:
        is_stdin = os.fspath(path) == STDIN
        super().__init__(standard_input().fileno() if is_stdin else path, closefd=not is_stdin)
        self._path = path

    def readinto(self, buffer: Any) -> int:
        try:
            return super().readinto(buffer) or 0
        except OSError as error:
            raise CorsimError(f"{label(self._path)}: cannot be read ({error.strerror})") from error


class _Blocks(io.RawIOBase):
    """A stream of the bytes that an iterator gives."""

    def __init__(self, blocks: Iterable[bytes], path: PathLike, origin: IO[bytes]) -> None:
        self._blocks, self._path, self._origin = filter(None, blocks), path, origin
        self._unread = memoryview(b"")

    def fileno(self) -> int:
        return self._origin.fileno()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._unread:
            with blaming(self._path):
                self._unread = memoryview(next(self._blocks, b""))
        size = min(len(buffer), len(self._unread))
        buffer[:size], self._unread = self._unread[:size], self._unread[size:]
        return size


@contextmanager
def open_bytes(path: PathLike) -> "Iterator[io.BufferedReader[Any]]":
    """Open a file, or `-` for standard input. Only a plain file on disk is seekable."""
    try:
        file = _File(path)
    except OSError as error:
        raise CorsimError(f"{label(path)}: {error.strerror}; check the path") from error
    with io.BufferedReader(file, BLOCK_BYTES) as stream:
        is_plain = stream.seekable() and not compression_of(stream.peek(MAGIC_BYTES))
        yield stream if is_plain else uncompressed(stream, path)


def uncompressed(file: IO[bytes], path: PathLike) -> "io.BufferedReader[Any]":
    """What a stream holds, whether or not it is compressed."""
    with blaming(path):
        head = file.read(BLOCK_BYTES)
    stream = io.BufferedReader(_Blocks(chain([head], blocks_of(file)), path, file), BLOCK_BYTES)
    if compression := compression_of(head):
        return io.BufferedReader(_Blocks(decompressed(stream, compression), path, file), BLOCK_BYTES)
    return stream


def blocks_of(stream: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: stream.read(BLOCK_BYTES), b"")


def with_progress(stream: IO[bytes], path: PathLike) -> Iterator[bytes]:
    """Its blocks, with progress by the place in the file on disk. A pipe has none: its first command shows it."""
    status = os.fstat(stream.fileno())
    if not stat.S_ISREG(status.st_mode) or status.st_size < BLOCK_BYTES:
        yield from blocks_of(stream)
        return
    with progress(f"reading {label(path)}", status.st_size, "bytes") as advance:
        before = 0
        for block in blocks_of(stream):
            place = os.lseek(stream.fileno(), 0, os.SEEK_CUR)
            advance(place - before)
            before = place
            yield block


@contextmanager
def on_disk(stream: IO[bytes], already_read: bytes = b"") -> Iterator[IO[bytes]]:
    """The stream as a plain file: itself, or a temporary copy of a pipe or of a compressed file."""
    if stream.seekable():
        stream.seek(-len(already_read), os.SEEK_CUR)
        yield stream
        return
    from corsimtools.base.files.temporary import temporary_file

    with temporary_file() as file:
        file.writelines(chain([already_read], blocks_of(stream)))
        file.seek(0)
        yield file


def decode(blocks: Iterable[bytes], encoding: str | None = None) -> Iterator[str]:
    """Pieces of text with every line end as `\\n`, and every undecodable byte as DAMAGED."""
    if webencodings.lookup(encoding or "utf-8") is None:
        raise CorsimError(f"--encoding {encoding} is unknown; try a name such as windows-1251, shift_jis or utf-16")
    pieces, _ = webencodings.iter_decode(blocks, encoding or "utf-8")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    yield from map(newlines.decode, pieces)
    yield newlines.decode("", final=True)


def read_text(path: PathLike, encoding: str | None = None) -> Iterator[str]:
    """A text file in pieces that may end anywhere. Refuses binary files, and streams whose writer failed."""
    with open_bytes(path) as stream:
        yield from text_of(with_progress(stream, path), path, encoding)


def text_of(blocks: Iterator[bytes], path: PathLike, encoding: str | None = None) -> Iterator[str]:
    head = next(blocks, b"")
    pieces = decode(chain([head], blocks), encoding)
    first, tail = next(pieces), ""
    refuse_binary(head, first, label(path))
    for piece in chain([first], pieces):
        seam = tail + piece
        if _ERROR_RECORD in seam:
            cause = (seam.partition(_ERROR_RECORD)[2] + next(pieces, "")).split("\n")[0].strip('"}')
            raise CorsimError(f"{label(path)}: the command that wrote this input failed: {cause}")
        tail = seam[-len(_ERROR_RECORD) :]
        yield piece


def error_record(message: str) -> str:
    """The line that ends a failed stream, so that whatever reads it fails too."""
    return f"{_ERROR_RECORD}{json.dumps(message, ensure_ascii=False)}}}\n"


def split_lines(pieces: Iterable[str], path: PathLike) -> Iterator[str]:
    """Whole lines, without their ends."""
    pending: list[str] = []
    for piece in pieces:
        first, *rest = piece.split("\n")
        pending.append(first)
        if rest:
            yield "".join(pending)
            pending = [rest.pop()]
            yield from rest
        elif sum(map(len, pending)) > MAX_LINE:
            raise CorsimError(f"{label(path)}: has a line of over {MAX_LINE:,} characters; is it the right file?")
    if last := "".join(pending):
        yield last


def read_small_text(path: PathLike) -> str:
    """All of a table, a list or a settings file, where one misread letter would change a result."""
    return joined(read_text(path), path)


def joined(pieces: Iterable[str], path: PathLike) -> str:
    text = io.StringIO()
    for piece in pieces:
        text.write(piece)
        if text.tell() > MAX_SMALL_FILE:
            raise CorsimError(f"{label(path)}: has over {MAX_SMALL_FILE:,} characters; is it the right file?")
    whole = text.getvalue()
    if DAMAGED in whole:
        line = whole.count("\n", 0, whole.index(DAMAGED)) + 1
        raise CorsimError(f"{label(path)}, line {line}: the encoding is not UTF-8; save the file as UTF-8")
    return whole
