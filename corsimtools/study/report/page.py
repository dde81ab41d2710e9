"""One HTML file that needs no network, from sections of sentences, charts and tables."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from corsimtools import __version__
from corsimtools.base.tables.table import Row, display
from corsimtools.study.report.columns import MEANINGS, PERCENTAGES, SETTINGS
from corsimtools.study.report.figures import Chart

_OPEN_ROWS = 16  # a longer table starts folded


class Marked(NamedTuple):
    """A cell of running text, with one part of it highlighted."""

    before: str
    match: str
    after: str


@dataclass(frozen=True)
class Section:
    title: str
    sentences: Sequence[str]
    charts: Sequence[Chart] = ()
    tables: dict[str, list[Row]] = field(default_factory=dict)  # under their captions
    command: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)  # what its tables' columns mean, beyond MEANINGS


def render(
    title: str, lead: str | Sequence[str], sections: Sequence[Section], signature: Row, headlines: Row | None = None
) -> str:
    """`lead` is the answer to the title, in one paragraph or several."""
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"table": _table, "inline": _inline}
    return environment.from_string(Path(__file__).with_suffix(".html").read_text("utf-8")).render(
        title=title,
        lead=[lead] if isinstance(lead, str) else lead,
        sections=sections,
        headlines=headlines or {},
        version=__version__,
        signature=json.dumps(signature, indent=2, ensure_ascii=False),
        open_rows=_OPEN_ROWS,
    )


def _table(rows: list[Row], meanings: Mapping[str, str]) -> list[Row]:
    """The columns to show, each with its meaning and its cells. The two ends of an interval make one column."""
    names = list(dict.fromkeys(name for row in rows for name in row))
    meanings, columns = {**MEANINGS, **meanings}, []
    for at, name in enumerate(names):
        if _other_end(name, "high", "low") in names:
            continue
        if (high := _other_end(name, "low", "high")) in names:
            estimate = name.removesuffix("_low") if name != "low" else names[at - 1]
            cells: list[str | Marked] = [_interval(row.get(name), row.get(high), estimate) for row in rows]
            column = {"name": "95% interval", "meaning": meanings.get("95% interval"), "is_text": False}
        else:
            cells = [_cell(row.get(name), name) for row in rows]
            is_text = any(isinstance(row.get(name), str | Marked) for row in rows)
            column = {"name": name.replace("_", " "), "meaning": meanings.get(name), "is_text": is_text}
        if any(cells):
            columns.append(column | {"cells": cells})
    return columns


def _other_end(name: str, end: str, other: str) -> str | None:
    """`lead_high` for `lead_low`; None if the column is not this end of an interval."""
    return name.removesuffix(end) + other if name == end or name.endswith(f"_{end}") else None


def _interval(low: float | None, high: float | None, estimate: str) -> str:
    return "" if low is None else f"{_cell(low, estimate)} to {_cell(high, estimate)}"


def _cell(value: Any, column: str) -> str | Marked:
    if isinstance(value, Marked):
        return value
    if isinstance(value, float) and column in PERCENTAGES:
        return f"{value:.1f}"
    return f"{value:,}" if type(value) is int else display(value, exact=column in SETTINGS)


def _inline(svg: str) -> str:
    """The drawing without what only a file of its own needs."""
    return re.sub(r' xmlns(:\w+)?="[^"]*"', "", svg[svg.index("<svg") :], count=2)
