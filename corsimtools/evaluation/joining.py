"""Tables, from files or from Python, joined on the columns that name their rows."""

import os
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from corsimtools.base.errors import CorsimError, counted, remark, unknown, wrong_type
from corsimtools.base.files.sources import PathLike, Source, label, name_sources
from corsimtools.base.tables.headed import read_headed_lines
from corsimtools.base.tables.sheets import as_cell, column_key, is_missing, to_number
from corsimtools.base.tables.table import Row, Table

KEYS = ("lang", "corpus", "a", "b", "size", "model", "dataset")
_SUMMARY = re.compile(r"(grand )?(total|sum|average|mean)s?:?", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class TextTable:
    name: str
    where: str
    columns: dict[str, str]  # each heading, under its column_key
    rows: list[tuple[int, dict[str, str]]]  # each row's line, and its cells under those keys


@dataclass(frozen=True)
class Column:
    table: int
    key: str


def rows_of(table: Any) -> list[Row] | None:
    """Those of a Table, a data frame or a list of rows. None for anything else."""
    if isinstance(table, Table):
        return table.rows
    if hasattr(table, "columns") and hasattr(table, "to_dict"):
        return list(table.astype(object).where(table.notna(), None).to_dict("records"))
    is_rows = isinstance(table, list | tuple) and all(isinstance(row, Mapping) for row in table)
    return list(table) if is_rows else None


def text_tables(given: Any) -> list[TextTable]:
    """Each of some tables, which may be in files."""
    tables = list(given) if isinstance(given, list | tuple) and not isinstance(given, Source) else [given]
    paths = [table for table in tables if rows_of(table) is None]
    for path in paths:
        if not isinstance(path, str | os.PathLike | Source):
            raise wrong_type(path, "a Table, a data frame, a list of rows or a path")
    sources = iter(name_sources(paths) if paths else [])
    return [
        read_table(next(sources)) if rows_of(table) is None else _as_text_table(table, number)
        for number, table in enumerate(tables, 1)
    ]


def _as_text_table(table: Any, number: int) -> TextTable:
    name, rows = table.name if isinstance(table, Table) else f"table{number}", rows_of(table) or []
    headings = {column_key(str(heading)): heading for row in rows for heading in row}
    cells = [{key: as_cell(row.get(heading)) for key, heading in headings.items()} for row in rows]
    return TextTable(name, name, {key: str(heading) for key, heading in headings.items()}, list(enumerate(cells, 1)))


def read_table(source: PathLike | Source) -> TextTable:
    """A table with a header, in any dialect, perhaps under a title."""
    name, path = name_sources([source])[0]
    header, lines = read_headed_lines(path, numeric=True)
    last = lines[-1] if lines else None
    if last and _SUMMARY.fullmatch(last.cells[0]):
        remark(f"{label(path)}, line {last.number}: left out the row '{last.cells[0]}', which sums up the others")
        lines.pop()
    keys = [column_key(heading) for heading in header]
    rows = [(number, dict(zip(keys, cells, strict=True))) for number, cells in lines]
    return TextTable(name, label(path), dict(zip(keys, header, strict=True)), rows)


class Join:
    """The rows that match in every table. A pair `a, b` matches in either order."""

    def __init__(self, tables: Sequence[TextTable], on: Sequence[str] = ()) -> None:
        self.tables = tables
        self.keys = [column_key(name) for name in on] or list(KEYS)
        for name in on:
            if sum(column_key(name) in table.columns for table in tables) < min(2, len(tables)):
                raise CorsimError(f"--on {name}: that column is not in two of the tables; name one that they share")
        self.matches: list[tuple[int, ...]] = [(row,) for row in range(len(tables[0].rows))]
        for number in range(1, len(tables)):
            self._add(number)
        for number, table in enumerate(tables):
            if left := len(table.rows) - len({match[number] for match in self.matches}):
                remark(f"{table.where}: left out {counted(left, 'row')} with no match in the other tables")

    def column(self, name: str) -> Column:
        """A column by its heading, or as TABLE.HEADING where two tables have one."""
        key = column_key(name)
        found = [Column(number, key) for number, table in enumerate(self.tables) if key in table.columns]
        for number, table in enumerate(self.tables):
            if name.startswith(table.name + ".") and (inner := column_key(name[len(table.name) :])) in table.columns:
                return Column(number, inner)
        if not found:
            raise unknown("column", name, dict.fromkeys(h for table in self.tables for h in table.columns.values()))
        if any(self.cells(other) != self.cells(found[0]) for other in found[1:]) and key not in self.keys:
            choices = " or ".join(f"{self.tables[column.table].name}.{name}" for column in found)
            raise CorsimError(f"more than one table has a column '{name}'; say which: {choices}")
        return found[0]

    def cells(self, column: Column) -> list[str]:
        return [self._cell(match, column) for match in self.matches]

    def numbers(self, column: Column) -> list[float | None]:
        table = self.tables[column.table]
        cells = self.cells(column)
        commas_may_group = any("." in cell or (cell.isdigit() and len(cell) == 3) for cell in cells)
        for match, cell in zip(self.matches, cells, strict=True):
            where = f"{table.where}, line {table.rows[match[column.table]][0]}: '{cell}' in {table.columns[column.key]}"
            if to_number(cell.removesuffix("%")) is None and not is_missing(cell):
                raise CorsimError(f"{where} is not a number; correct it, or leave the cell empty")
            if commas_may_group and _could_be_thousands(cell):
                raise CorsimError(f"{where} could have a decimal comma or a thousands separator; write it without")
        return [to_number(cell.removesuffix("%")) for cell in cells]

    def _cell(self, match: tuple[int, ...], column: Column) -> str:
        _, cells = self.tables[column.table].rows[match[column.table]]
        return cells[column.key]

    def _add(self, number: int) -> None:
        table = self.tables[number]
        owners = {key: n for n in reversed(range(number)) for key in self.tables[n].columns}
        keys = [key for key in self.keys if key in owners and key in table.columns]
        if not keys:
            raise CorsimError(
                f"{table.where}: shares none of {', '.join(self.keys)} with the other tables; give --on COLUMN"
            )
        right, left = defaultdict(list), defaultdict(list)
        for row, (_, cells) in enumerate(table.rows):
            right[_identity({key: cells[key] for key in keys})].append(row)
        for match in self.matches:
            left[_identity({key: self._cell(match, Column(owners[key], key)) for key in keys})].append(match)
        self.matches = []
        for identity, matches in left.items():
            if len(matches) > 1 and len(right[identity]) > 1:
                raise CorsimError(
                    f"{table.where}, line {table.rows[right[identity][1]][0]}: {', '.join(keys)} do not tell the rows "
                    "apart in either table; add the column that does with --on"
                )
            self.matches += [(*match, row) for match in matches for row in right[identity]]
        if not self.matches:
            raise CorsimError(
                f"{table.where}: no row matches the other tables on {', '.join(keys)}; name the inputs alike"
            )


def _could_be_thousands(cell: str) -> bool:
    whole, comma, rest = cell.lstrip("+-").partition(",")
    return bool(comma) and len(rest) == 3 and 1 <= len(whole) <= 3 and not whole.startswith("0")


def _identity(cells: dict[str, str]) -> tuple[str, ...]:
    if "size" in cells and (size := to_number(cells["size"])) is not None:
        cells["size"] = str(size)
    if "a" in cells and "b" in cells:
        cells["a"], cells["b"] = sorted((cells["a"], cells["b"]))
    return tuple(cells.values())
