"""One HTML file that needs no network, from sections of sentences, charts and tables."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import jinja2

from corsimtools import __version__
from corsimtools.base.tables.table import Row
from corsimtools.study.report.figures import Chart
from corsimtools.study.report.tables import shown_columns

_OPEN_ROWS = 16  # a longer table starts folded


@dataclass(frozen=True)
class Section:
    title: str
    sentences: Sequence[str]
    charts: Sequence[Chart] = ()
    tables: dict[str, list[Row]] = field(default_factory=dict)  # under their captions
    command: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)  # what its tables' columns mean, beyond MEANINGS


def render(
    title: str, lead: Sequence[str], sections: Sequence[Section], signature: Row, headlines: Row | None = None
) -> str:
    """`lead` is the paragraphs that answer the title."""
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"shown_columns": shown_columns, "inline": _inline}
    return environment.from_string(Path(__file__).with_suffix(".html").read_text("utf-8")).render(
        title=title,
        lead=lead,
        sections=sections,
        headlines=headlines or {},
        version=__version__,
        signature=json.dumps(signature, indent=2, ensure_ascii=False),
        open_rows=_OPEN_ROWS,
    )


def _inline(svg: str) -> str:
    """The drawing without what only a file of its own needs."""
    return re.sub(r' xmlns(:\w+)?="[^"]*"', "", svg[svg.index("<svg") :], count=2)
