"""One HTML file that needs no network, from sections of sentences, charts and tables."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import jinja2

from corsimtools import __version__
from corsimtools.base.tables.table import Row, display
from corsimtools.study.report.figures import Chart

_PERCENTAGES = {"overlap", "stability", "reliability", "accuracy", "same", "cross", "increase", "slope", "seeds"}
_OPEN_ROWS = 16  # a longer table starts folded


@dataclass(frozen=True)
class Section:
    title: str
    sentences: Sequence[str]
    charts: Sequence[Chart] = ()
    tables: dict[str, list[Row]] = field(default_factory=dict)  # under their captions
    command: str = ""


def render(title: str, lead: str, sections: Sequence[Section], signature: Row, headlines: Row | None = None) -> str:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"cell": _cell, "inline": _inline}
    return environment.from_string(Path(__file__).with_suffix(".html").read_text("utf-8")).render(
        title=title,
        lead=lead,
        sections=sections,
        headlines=headlines or {},
        version=__version__,
        signature=json.dumps(signature, indent=2, ensure_ascii=False),
        open_rows=_OPEN_ROWS,
    )


def _cell(row: Row, column: str) -> str:
    value = row[column]
    if isinstance(value, float) and (column in _PERCENTAGES or (column in ("low", "high") and _PERCENTAGES & set(row))):
        return f"{value:.1f}"
    return f"{value:,}" if type(value) is int else display(value, exact=column in ("cds", "eig", "share"))


def _inline(svg: str) -> str:
    """The drawing without what only a file of its own needs."""
    return re.sub(r' xmlns(:\w+)?="[^"]*"', "", svg[svg.index("<svg") :], count=2)
