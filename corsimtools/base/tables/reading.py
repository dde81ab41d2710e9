"""Small tables, read whole: gold files, word lists, and tables of results or of metadata."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.files.reading import BLOCK_BYTES, blocks_of, joined, on_disk, open_bytes, text_of
from corsimtools.base.files.sources import PathLike, label
from corsimtools.base.files.zips import is_zip, kind_of_zip
from corsimtools.base.tables.separators import QuoteError, find_separator, split_rows
from corsimtools.base.tables.sheets import Line, trimmed
from corsimtools.base.tables.table import unescape

_SEPARATORS = "\t;,|: "  # where two fit, the first wins: a comma may be a decimal mark, a space part of a cell


def read_sheet_text(path: PathLike) -> str:
    """The text of a small file. That of an Excel workbook is its first sheet with any cells, as TSV."""
    with open_bytes(path) as stream:
        head = stream.read(BLOCK_BYTES)
        if not is_zip(head):
            return joined(text_of(chain([head], blocks_of(stream)), path), path)
        with on_disk(stream, head) as file:
            if (kind := kind_of_zip(file, label(path))) != "xlsx":
                raise CorsimError(f"{label(path)}: is a {kind} file, not a table; give CSV, TSV or .xlsx")
            return joined(_first_sheet(file, label(path)), path)


def parse_sheet(text: str, path: PathLike, separators: str = _SEPARATORS, numeric: bool = True) -> list[Line]:
    """The rows that are not empty. `numeric` says that most rows should have a number."""
    lines = unicodedata.normalize("NFC", text).replace("\ufeff", "").replace("\0", "").split("\n")
    separator = find_separator(lines, separators, numeric)
    try:
        rows = _tidied(split_rows(lines, separator))
    except QuoteError:  # its quotes do not pair up, so they are part of the cells
        rows = _tidied(split_rows(lines, separator, quoted=False))
    if not rows:
        raise CorsimError(f"{label(path)}: is empty")
    return rows


def _tidied(rows: Iterable[Line]) -> list[Line]:
    lines = []
    for number, row in rows:
        cells = trimmed([unescape(cell.strip().replace("\n", " ")) for cell in row])
        if cells and not cells[0].lower().startswith(("sep=", "```")):  # Excel's note, and Markdown's fence
            lines.append(Line(number, cells))
    return lines


def _first_sheet(file: IO[bytes], where: str) -> Iterator[str]:
    from corsimtools.base.tables.workbooks import worksheets

    chosen, others = None, 0
    for name, rows in worksheets(file, where):
        if chosen is not None:
            if any(any(row.cells) for row in rows):
                others += 1
            continue
        for row in rows:
            chosen = name if any(row.cells) else chosen
            yield _tsv_line(row.cells)
    if others:
        remark(f"{where}: read the sheet '{chosen}', and left out {counted(others, 'other sheet')}")


def _tsv_line(cells: list[str]) -> str:
    """It ends in a tab, so that a single column is never split at its spaces or commas."""
    line = io.StringIO()
    csv.writer(line, delimiter="\t", lineterminator="\t\n").writerow(" ".join(cell.split()) for cell in cells)
    return line.getvalue()
