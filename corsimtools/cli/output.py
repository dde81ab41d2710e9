"""Where a command's data goes, and in what form."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from corsimtools.base.tables.table import Table

_streaming = False  # whether the next command in a pipe could take what it has had for a whole stream


@dataclass(frozen=True)
class Output:
    path: str | None = None
    json: bool = False

    @property
    def is_terminal(self) -> bool:
        return self.path in (None, "-") and sys.stdout.isatty()

    def text(self, text: str | Iterable[str]) -> None:
        from corsimtools.base.files.writing import write_text

        write_text(self.path, text)

    def table(self, table: "Table") -> None:
        self.text(table.to_json() if self.json else table.to_aligned() if self.is_terminal else table.to_tsv())

    def start_stream(self) -> None:
        """From here on, a failure ends standard output with an error record."""
        global _streaming
        _streaming = self.path in (None, "-") and not self.is_terminal

    def lines(self, lines: Iterable[str]) -> None:
        """Write plain text, which is a stream once it has begun."""
        self.text(self.start_stream() or line for line in lines)  # type: ignore[func-returns-value]


def end_failed_stream(message: str) -> None:
    if _streaming:
        from corsimtools.base.files.reading import error_record

        with suppress(OSError):
            sys.stdout.buffer.write(error_record(message).encode(errors="backslashreplace"))
    with suppress(OSError):
        sys.stdout.flush()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would complain of a full disk again as it exits
