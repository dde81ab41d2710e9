"""Rows as a page shows them: which columns there are, what each means, and the text of each cell."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from corsimtools.base.tables.table import Row, display
from corsimtools.study.report.columns import INTERVAL, MEANINGS, PERCENTAGES, SETTINGS


class Marked(NamedTuple):
    """A cell of running text, with one part of it highlighted."""

    before: str
    match: str
    after: str


class Column(NamedTuple):
    name: str
    meaning: str | None
    cells: list[str | Marked]
    is_text: bool = False


def only(rows: Iterable[Row], *columns: str) -> list[Row]:
    return [{column: row[column] for column in columns} for row in rows]


def without(rows: Iterable[Row], unwanted: str) -> list[Row]:
    return [{column: value for column, value in row.items() if column != unwanted} for row in rows]


def shown_columns(rows: list[Row], own_meanings: Mapping[str, str]) -> list[Column]:
    """Those that have any value. The two ends of an interval make one column."""
    names = list(dict.fromkeys(name for row in rows for name in row))
    meanings = {**MEANINGS, **own_meanings}
    columns = []
    for at, name in enumerate(names):
        if _other_end(name, "high", "low") in names:
            continue
        if (high := _other_end(name, "low", "high")) in names:
            estimate = names[at - 1] if name == "low" else name.removesuffix("_low")
            intervals: list[str | Marked] = [_interval(row.get(name), row.get(high), estimate) for row in rows]
            columns.append(Column(INTERVAL, meanings[INTERVAL], intervals))
        else:
            values = [row.get(name) for row in rows]
            is_text = any(isinstance(value, str | Marked) for value in values)
            cells = [_cell(value, name) for value in values]
            columns.append(Column(name.replace("_", " "), meanings.get(name), cells, is_text))
    return [column for column in columns if any(column.cells)]


def _other_end(name: str, end: str, other: str) -> str | None:
    """`lead_high` for `lead_low`; None if the column is not this end of an interval."""
    if name == end or name.endswith(f"_{end}"):
        return name.removesuffix(end) + other
    return None


def _interval(low: float | None, high: float | None, estimate: str) -> str:
    return "" if low is None else f"{_cell(low, estimate)} to {_cell(high, estimate)}"


def _cell(value: Any, column: str) -> str | Marked:
    if isinstance(value, Marked):
        return value
    if isinstance(value, float) and column in PERCENTAGES:
        return f"{value:.1f}"
    if type(value) is int:  # and not a bool
        return f"{value:,}"
    return display(value, exact=column in SETTINGS)
