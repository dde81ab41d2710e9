"""Results as tables, and the three ways to write one: TSV, aligned text and JSON."""

import csv
import html
import io
import json
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from corsimtools import __version__
from corsimtools.base.errors import CorsimError

Row = dict[str, Any]
Item = TypeVar("Item")
_ENDS_AT_A_KEYWORD = "before"  # a concordance's column, which is set flush right so that the keywords line up
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_BLANKS = re.compile(r"[ \x00-\x1f\x7f-\x9f\u2028\u2029]+")
_SHOWN_ROWS = 10
_NOTEBOOK_ROWS = 50


@dataclass(repr=False)
class Table:
    """Rows of named values. None is a value that is undefined."""

    name: str
    keys: tuple[str, ...]  # the columns that identify a row
    rows: list[Row]
    settings: Row = field(default_factory=dict)  # whatever moves the scores

    @property
    def columns(self) -> list[str]:
        return list(self.rows[0] if self.rows else self.keys)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __repr__(self) -> str:
        if len(self.rows) <= _SHOWN_ROWS:
            return self.to_aligned().rstrip()
        return replace(self, rows=self.rows[:_SHOWN_ROWS]).to_aligned() + f"... {len(self.rows):,} rows in all"

    def _repr_html_(self) -> str:
        """How a notebook shows the table."""
        header = "".join(f"<th>{html.escape(name)}</th>" for name in self.columns)
        lines = [f"<tr>{header}</tr>"]
        for row in self.rows[:_NOTEBOOK_ROWS]:
            cells = "".join(f"<td><bdi>{html.escape(display(value))}</bdi></td>" for value in row.values())
            lines.append(f"<tr>{cells}</tr>")
        rest = f"<p>{len(self.rows):,} rows in all</p>" if len(self.rows) > _NOTEBOOK_ROWS else ""
        return f"<table>{''.join(lines)}</table>{rest}"

    def to_pandas(self) -> Any:
        """A data frame, with the signature's settings in its `attrs`."""
        try:
            import pandas
        except ImportError as error:
            raise CorsimError("to_pandas() needs pandas: run pip install pandas") from error
        frame = pandas.DataFrame(self.rows, columns=self.columns)
        frame.attrs.update(self.settings)
        return frame

    def to_tsv(self) -> str:
        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        writer.writerow(map(_tsv_cell, self.columns))
        writer.writerows(map(_tsv_cell, row.values()) for row in self.rows)
        return text.getvalue()

    def to_aligned(self) -> str:
        columns = []
        for name in self.columns:
            cells = [name, *(display(row[name]) for row in self.rows)]
            gaps = _gaps(cells)
            text = name != _ENDS_AT_A_KEYWORD and any(isinstance(row[name], str) for row in self.rows)
            columns.append([cell + gap if text else gap + cell for cell, gap in zip(cells, gaps, strict=True)])
        return "".join("  ".join(line).rstrip() + "\n" for line in zip(*columns, strict=True))

    def nested(self) -> Row:
        """The rows as objects within objects, a level for each key, which is what DVC can diff.

        Where rows have the same keys, as those of two samples of one corpus do, the later ones get `#2` and so on.
        """
        tree: Row = {}
        seen: Counter[tuple[str, ...]] = Counter()
        for row in self.rows:
            path = tuple(display(row[key], exact=True) for key in self.keys)
            seen[path] += 1
            if path and seen[path] > 1:
                path = (*path[:-1], f"{path[-1]}#{seen[path]}")
            branch = tree
            for name in path:
                branch = branch.setdefault(name, {})
            branch.update({name: value for name, value in row.items() if name not in self.keys})
        return tree

    def to_json(self) -> str:
        return signed_json({self.name: self.nested()}, self.settings)


def grouped(rows: Iterable[Item], key: Callable[[Item], Any]) -> dict[Any, list[Item]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def signed_json(result: Row, settings: Row) -> str:
    """A result with its signature: the version, and every setting that moves it."""
    signature = {"version": __version__, **{key: value for key, value in settings.items() if value is not None}}
    return json.dumps({**_rounded(result), "signature": signature}, indent=2, ensure_ascii=False) + "\n"


def display(value: Any, exact: bool = False) -> str:
    """A value for people to read."""
    value = _rounded(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        if exact:
            return f"{value:g}"
        return f"{value:.1e}" if 0 < abs(value) < 0.0005 else f"{value:.3f}"
    return "" if value is None else str(value)


def on_one_line(text: str) -> str:
    """With a space for each run of blanks and of controls, which a terminal would obey."""
    return _BLANKS.sub(" ", text)


def escape(cell: str) -> str:
    """With an apostrophe first, if a spreadsheet would run the cell as a formula."""
    return "'" + cell if _FORMULA.match(cell) else cell


def unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_rounded, value))
    if hasattr(value, "item"):
        value = value.item()
    if not isinstance(value, float):
        return value
    if not math.isfinite(value):
        return None
    return round(value, 6) if abs(value) > 0.001 else float(f"{value:.4g}")


def _tsv_cell(value: Any) -> Any:
    if isinstance(value, str):
        return escape(value)
    return display(value) if isinstance(value, bool) else _rounded(value)


def _gaps(cells: Iterable[str]) -> list[str]:
    widths = [sum(map(_width, cell)) for cell in cells]
    widest = max(widths)
    return [" " * (widest - width) for width in widths]


def _width(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1
