"""Where a command's data goes, and in what form."""

import fcntl
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from corsimtools.base.errors import CorsimError

if TYPE_CHECKING:
    from corsimtools.base.tables.table import Table

_LAST_STANDARD_STREAM = 2
_PIPE_BYTES = 1 << 20  # the most that Linux allows by default
_streaming = False  # whether the next command in a pipe could take what it has had for a whole stream


@dataclass(frozen=True)
class Output:
    path: str | None = None
    json: bool = False

    def __post_init__(self) -> None:
        if self.path in (None, "-") and isinstance(getattr(sys.stdout, "buffer", None), _Closed):
            raise CorsimError("standard output is closed; send it somewhere, or name a file with -o")

    @property
    def is_terminal(self) -> bool:
        return self.path in (None, "-") and sys.stdout.isatty()

    def refuse_terminal(self, what: str) -> None:
        if self.is_terminal:
            raise CorsimError(f"{what} is not for a terminal; give -o FILE, or pipe it into a command")

    def text(self, text: str | Iterable[str]) -> None:
        from corsimtools.base.files.writing import write_text

        write_text(self.path, text)

    def table(self, table: "Table") -> None:
        if self.json:
            self.text(table.to_json())
        else:
            self.text(table.to_aligned() if self.is_terminal else table.to_tsv())

    def start_stream(self) -> None:
        """From here on, a failure ends standard output with an error record."""
        global _streaming
        _streaming = self.path in (None, "-") and not self.is_terminal
        if _streaming:
            _widen_pipe()

    def lines(self, lines: Iterable[str]) -> None:
        """Write plain text, which is a stream once it has begun."""

        def streamed() -> Iterator[str]:
            for line in lines:
                self.start_stream()
                yield line

        self.text(streamed())


@cache
def _widen_pipe() -> None:
    """A pipe holds less than one chunk, so its two commands would take turns. Only Linux can make it hold more."""
    with suppress(AttributeError, OSError):
        fcntl.fcntl(sys.stdout.fileno(), fcntl.F_SETPIPE_SZ, _PIPE_BYTES)


class _Closed(io.RawIOBase):
    """Stands for a standard stream that the command was started without."""

    def __init__(self, name: str) -> None:
        self.name = name

    def readable(self) -> bool:
        return True

    def write(self, *data: Any) -> int:
        raise CorsimError(f"{self.name} is closed")

    writable = readable
    readinto = fileno = write


def replace_closed_streams() -> None:
    """Python leaves None for each. Their numbers are taken too, or the next files to be opened would get them."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= _LAST_STANDARD_STREAM:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BufferedReader(_Closed("standard input")), "utf-8")
    sys.stdout = sys.stdout or io.TextIOWrapper(_Closed("standard output"), "utf-8", write_through=True)
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115


def end_failed_stream(message: str) -> None:
    if _streaming:
        from corsimtools.base.files.reading import error_record

        with suppress(OSError):
            sys.stdout.buffer.write(error_record(message).encode(errors="backslashreplace"))
    with suppress(OSError):
        sys.stdout.flush()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would complain of a full disk again as it exits
