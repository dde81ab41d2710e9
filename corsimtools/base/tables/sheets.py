"""A sheet's rows and cells, as people and spreadsheets write them."""

import datetime
import re
import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
# Thousands that cannot be taken for decimals: 1,234.5 and 1.234.567, but not 1,234.
_THOUSANDS = re.compile(r"[+-]?\d{1,3}([., ])\d{3}(?=[., ])(\1\d{3})*((?!\1)[.,]\d+)?")
_NUMBER_SIGNS = str.maketrans("\u2212\u066b", "-.")
_MISSING = {"", "na", "n/a", "nan", "null", "none", "-", "\u2013", "\u2014", "#n/a", "?"}
_DIGITS = 15  # the significant ones that Excel keeps
_LARGEST = 1e150  # so that a square still fits in a float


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
    return value if abs(value) < _LARGEST else None


def as_cell(value: Any) -> str:
    """A value of a typed table as text. A missing one is empty."""
    if isinstance(value, str):
        return value
    if value is None or value != value:  # NaN
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.{_DIGITS}g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def column_key(name: str) -> str:
    """What is left of a heading when case, spaces and signs are set aside."""
    return re.sub(r"[\s_#.-]", "", name.casefold())


def has_number(cells: list[str]) -> bool:
    return any(to_number(cell) is not None for cell in cells)


def trimmed(cells: list[str]) -> list[str]:
    """Without the empty cells that spreadsheets leave at the end of a row."""
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def usual_width(lines: Sequence[Line]) -> int:
    """The median number of cells in a row."""
    return sorted(len(line.cells) for line in lines)[len(lines) // 2]
