"""Charts as SVG. Their text stays text, so that a browser shapes any script with its own fonts."""

import io
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

Series = Mapping[str, Sequence[tuple[Any, ...]]]  # each point is x, y, and perhaps the ends of an interval
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#444444")  # safe for colour blindness
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "corsimtools",
    "text.parse_math": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "axes.unicode_minus": False,
}


@dataclass(frozen=True)
class Chart:
    name: str  # of its file
    title: str
    svg: str


def lines(name: str, title: str, series: Series, x: str, y: str, joined: bool = True) -> Chart:
    """A line for each series, with a band where points have intervals; or, if not joined, only the points."""

    def draw(axes: Any) -> None:
        handles = []
        for points, colour, marker in zip(series.values(), cycle(_COLOURS), cycle("osD^v<>Ph")):
            xs, ys, *interval = np.array(sorted(points, key=lambda point: point[0]), float).T
            handles += axes.plot(xs, ys, color=colour, marker=marker, markersize=4.5, linestyle="-" if joined else "")
            if interval:
                axes.fill_between(xs, *interval, color=colour, alpha=0.12, linewidth=0)
        axes.set(xlabel=x, ylabel=y)
        axes.grid(axis="y", color="#e6e6e6")
        if axes.get_xlim()[1] > 1000:
            axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        if len(series) > 1:
            axes.legend(handles, list(series), loc="upper left", bbox_to_anchor=(1, 1), ncols=1 + len(series) // 16)

    return _chart(name, title, draw)


def heat_map(name: str, title: str, labels: Sequence[str], values: np.ndarray) -> Chart:
    def draw(axes: Any) -> None:
        axes.pcolormesh(values, cmap="Blues", edgecolors="white", linewidth=1)
        places = np.arange(len(labels)) + 0.5
        axes.set_xticks(places, labels, rotation=30 * (len(labels) > 4), ha="right" if len(labels) > 4 else "center")
        axes.set_yticks(places, labels)
        axes.invert_yaxis()
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        dark = np.nanmin(values) + 0.6 * (np.nanmax(values) - np.nanmin(values))
        for (row, column), value in np.ndenumerate(values if len(labels) <= 12 else np.zeros((0, 0))):
            colour = "white" if value > dark else "black"
            axes.text(
                column + 0.5,
                row + 0.5,
                f"{value:.2f}" if value == value else "",
                ha="center",
                va="center",
                color=colour,
            )

    return _chart(name, title, draw)


def _chart(name: str, title: str, draw: Callable[[Any], None]) -> Chart:
    with _styled():
        figure = Figure(figsize=(4.6, 3.1))
        draw(figure.add_subplot())
        text = io.StringIO()
        metadata = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        figure.savefig(text, format="svg", bbox_inches="tight", pad_inches=0.15, metadata=metadata)
    return Chart(name, title, text.getvalue())


@contextmanager
def _styled() -> Iterator[None]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # of glyphs that Matplotlib's font lacks, and never draws here
        yield
