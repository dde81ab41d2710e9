"""Rows of cells from a small file, as people and spreadsheets save them."""

import csv
import io
import re
import unicodedata
from typing import Any, NamedTuple

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.sources import PathLike, label
from corsimtools.base.tables.table import unescape

SEPARATORS = "\t;,|: "  # where two fit, the first wins: a comma may be a decimal mark, a space part of a cell
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
# Thousands that cannot be taken for decimals: 1,234.5 and 1.234.567, but not 1,234.
_THOUSANDS = re.compile(r"[+-]?\d{1,3}([., ])\d{3}(?=[., ])(\1\d{3})*((?!\1)[.,]\d+)?")
_NUMBER_SIGNS = str.maketrans("\u2212\u066b", "-.")
_MISSING = {"", "na", "n/a", "nan", "null", "none", "-", "\u2013", "\u2014", "#n/a", "?"}


class Line(NamedTuple):
    number: int
    cells: list[str]


def to_number(cell: str) -> float | None:
    """The number in a cell, with either decimal mark. Unlike float(), `nan` and `infinity` are words."""
    cell = cell if cell.isascii() else unicodedata.normalize("NFKC", cell).translate(_NUMBER_SIGNS)
    if grouped := _THOUSANDS.fullmatch(cell):
        cell = cell.replace(grouped[1], "")
    if not _NUMBER.fullmatch(cell):
        return None
    value = float(cell.replace(",", "."))
    return value if abs(value) < 1e150 else None


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def column_key(name: str) -> str:
    """What is left of a heading when case, spaces and signs are set aside."""
    return re.sub(r"[\s_#.-]", "", name.casefold())


def parse_sheet(text: str, path: PathLike, separators: str = SEPARATORS) -> list[Line]:
    """The rows that are not empty, split by the separator that sets numbers apart in most of them."""
    text = unicodedata.normalize("NFC", text).replace("\ufeff", "").replace("\0", "")
    sample = "\n".join(text.strip().split("\n", 300)[:300])
    try:
        fits = [_fit(_split(sample, separator)) for separator in separators]
        scores = next((kind for kind in zip(*fits, strict=True) if any(kind)), [0] * len(fits))
        lines = _split(text, next(s for s, n in zip(separators, scores, strict=True) if n >= 0.8 * max(scores)))
    except csv.Error as error:
        raise CorsimError(f"{label(path)}: is not a table ({error}); is it the right file?") from error
    if not lines:
        raise CorsimError(f"{label(path)}: is empty")
    return lines


def _fit(lines: list[Line]) -> tuple[int, int]:
    split = [line.cells for line in lines if len(line.cells) > 1]
    return sum(any(to_number(cell) is not None for cell in cells) for cells in split), len(split)


def _split(text: str, separator: str) -> list[Line]:
    try:
        return _lines(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # its quotes do not pair up, so they are part of the cells
        return _lines(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, quoting=csv.QUOTE_NONE))


def _lines(reader: Any) -> list[Line]:
    lines = []
    for row in reader:
        cells = [unescape(cell.strip().replace("\n", " ")) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells and not cells[0].lower().startswith("sep="):
            lines.append(Line(reader.line_num, cells))
    return lines
