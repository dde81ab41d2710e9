"""Bytes and text from a file or standard input, decompressed and decoded."""

import io
import json
import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from typing import Any

import webencodings

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.sources import STDIN, PathLike, label
from corsimtools.base.progress import progress

BLOCK_BYTES = 1 << 18
MAX_LINE = 1 << 28  # characters in one record of a stream or table; running text has no limit
MAX_SMALL_FILE = 1 << 28  # characters in a table, a word list or a settings file
DAMAGED = "\ufffd"
_ERROR_RECORD = '{"corsimtools": "failed", "error": '
_DOCUMENTS = {"%PDF": "a PDF", "PK\x03\x04": "a Word, Excel or zip file", "{\\rtf": "an RTF document"}


class _Checked(io.RawIOBase):
    """Turns the failures of five decompressors, which share no base class, into one error."""

    def __init__(self, stream: Any, path: PathLike, descriptor: int) -> None:
        self.stream, self.path, self.descriptor = stream, path, descriptor

    def fileno(self) -> int:
        return self.descriptor

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            return int(self.stream.readinto(buffer))
        except Exception as error:
            raise CorsimError(f"{label(self.path)}: is damaged or cut off ({error}); get a whole copy") from error


@contextmanager
def open_bytes(path: PathLike) -> Iterator[io.BufferedReader]:
    """Open a file, or `-` for standard input. Only a plain file on disk is seekable."""
    from xopen import xopen

    with ExitStack() as stack:
        file: Any = sys.stdin.buffer
        if os.fspath(path) != STDIN:
            try:
                file = stack.enter_context(open(path, "rb", buffering=BLOCK_BYTES))
            except OSError as error:
                raise CorsimError(f"{path}: {error.strerror}; check the path") from error
        stream = xopen(file, "rb", threads=0)
        if stream is not file or not file.seekable():
            file = io.BufferedReader(_Checked(stream, path, file.fileno()), BLOCK_BYTES)
        yield file


def decode(stream: io.BufferedReader, encoding: str | None = None) -> Iterator[str]:
    """Pieces of text with every line end as `\\n`, and every undecodable byte as DAMAGED."""
    if webencodings.lookup(encoding or "utf-8") is None:
        raise CorsimError(f"--encoding {encoding} is unknown; try a name such as windows-1251, shift_jis or utf-16")
    pieces, _ = webencodings.iter_decode(iter(lambda: stream.read(BLOCK_BYTES), b""), encoding or "utf-8")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    yield from map(newlines.decode, pieces)
    yield newlines.decode("", final=True)


def read_text(path: PathLike, encoding: str | None = None) -> Iterator[str]:
    """A text file in pieces that may end anywhere. Refuses binary files, and streams whose writer failed."""
    with open_bytes(path) as stream:
        pieces = _with_progress(decode(stream, encoding), stream.fileno(), path)
        first, tail = next(pieces), ""
        _refuse_binary(first, path)
        for piece in chain([first], pieces):
            if (at := (seam := tail + piece).find(_ERROR_RECORD)) >= 0:
                cause = (seam[at + len(_ERROR_RECORD) :] + next(pieces, "")).split("\n")[0].strip('"}')
                raise CorsimError(f"{label(path)}: the command that wrote this input failed: {cause}")
            tail = piece[-len(_ERROR_RECORD) :]
            yield piece


def _with_progress(pieces: Iterator[str], descriptor: int, path: PathLike) -> Iterator[str]:
    """By the place in the file on disk. A pipe has none, and the command at its head shows the progress."""
    if not stat.S_ISREG((status := os.fstat(descriptor)).st_mode):
        yield from pieces
        return
    with progress(f"reading {label(path)}", status.st_size, "bytes") as advance:
        before = 0
        for piece in pieces:
            place = os.lseek(descriptor, 0, os.SEEK_CUR)
            advance(place - before)
            before = place
            yield piece


def error_record(message: str) -> str:
    """The line that ends a failed stream, so that whatever reads it fails too."""
    return f"{_ERROR_RECORD}{json.dumps(message, ensure_ascii=False)}}}\n"


def _refuse_binary(head: str, path: PathLike) -> None:
    for magic, kind in _DOCUMENTS.items():
        if head.startswith(magic):
            raise CorsimError(f"{label(path)}: is {kind}, not plain text; export or unpack it as text first")
    if len(re.findall("[\0-\x08]", head[:8192])) > max(1, min(len(head), 8192) // 200):
        raise CorsimError(
            f"{label(path)}: is a binary file, not text; unpack it if it is an archive, "
            "or save it as UTF-8 if it is UTF-16 (corpora also take --encoding utf-16)"
        )


def split_lines(pieces: Iterator[str], path: PathLike) -> Iterator[str]:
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
    text = io.StringIO()
    for piece in read_text(path):
        text.write(piece)
        if text.tell() > MAX_SMALL_FILE:
            raise CorsimError(f"{label(path)}: has over {MAX_SMALL_FILE:,} characters; is it the right file?")
    whole = text.getvalue()
    if DAMAGED in whole:
        line = whole.count("\n", 0, whole.index(DAMAGED)) + 1
        raise CorsimError(f"{label(path)}, line {line}: the encoding is not UTF-8; save the file as UTF-8")
    return whole
