"""Charts as SVG. Their text stays text, so that a browser shapes any script with its own fonts."""

import io
import textwrap
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator

from corsimtools.study.report.wording import isolated

Series = Mapping[str, Sequence[tuple[Any, ...]]]  # the points of each series, under its name
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#444444")  # safe for colour blindness
_MARKERS = "osD^v<>Ph"
_GRID = "#e0e0e0"
_STRIPE = "#f5f7f9"
_LEGEND_COLUMNS = 3
_SIZE = (4.4, 2.6)  # of the plot without its labels, in inches
_LINE_HEIGHT = 0.17  # of a line of text, in inches
_CELL = (0.62, 0.42)  # of a heat map, with room for a value above its margin
_LABEL_WIDTH = 28  # characters on a line of a name
_LABEL_LINES = 2
_DARK_CELL = 0.55  # of a heat map's range; white text reads better above it
_ABBREVIATED = 1000  # an axis that goes past this is labelled 10k, 1M and so on
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "corsimtools",
    "text.parse_math": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "legend.frameon": False,
    "axes.unicode_minus": False,
}


@dataclass(frozen=True)
class Chart:
    name: str  # of its file
    title: str
    svg: str


def lines(name: str, title: str, series: Series, x: str, y: str, joined: bool = True) -> Chart:
    """A line for each series or, if not joined, only its points.

    A point is (x, y), perhaps followed by the ends of y's interval, and then by those of x's. An end may be None.
    """
    with _axes(*_SIZE) as axes:
        handles = []
        for points, colour, marker in zip(series.values(), cycle(_COLOURS), cycle(_MARKERS)):
            xs, ys, *ends = np.array(sorted(points, key=lambda point: point[0]), float).T
            handles += axes.plot(xs, ys, color=colour, marker=marker, markersize=4.5, linestyle="-" if joined else "")
            if ends:
                axes.vlines(xs, *ends[:2], color=colour, linewidth=1, alpha=0.5)
            if ends and joined:
                axes.fill_between(xs, *ends[:2], color=colour, alpha=0.1, linewidth=0)
            if ends[2:]:
                axes.hlines(ys, *ends[2:], color=colour, linewidth=1, alpha=0.5)
        axes.set(xlabel=x, ylabel=y)
        axes.grid(axis="y", color=_GRID)
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        if axes.get_xlim()[1] > _ABBREVIATED:
            axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        if len(series) > 1:
            axes.legend(handles, map(_label, series), loc="upper left", bbox_to_anchor=(1, 1))
        return Chart(name, title, _svg(axes))


def dots(name: str, title: str, series: Series, x: str) -> Chart:
    """A row for each label, with a dot and its interval from each series. A point is (label, value, low, high)."""
    labels = list(dict.fromkeys(point[0] for points in series.values() for point in points))
    row_height = _LINE_HEIGHT * max(_LABEL_LINES, 0.8 * len(series))
    offsets = np.linspace(-0.4, 0.4, len(series) + 2)[1:-1]
    with _axes(_SIZE[0] - 1, row_height * len(labels)) as axes:
        handles = []
        for points, offset, colour, marker in zip(series.values(), offsets, cycle(_COLOURS), cycle(_MARKERS)):
            places = [labels.index(point[0]) + offset for point in points]
            values, lows, highs = np.array([point[1:] for point in points], float).T
            handles += axes.plot(values, places, color=colour, marker=marker, markersize=4.5, linestyle="")
            axes.hlines(places, lows, highs, color=colour, linewidth=1.4)
        axes.set_yticks(range(len(labels)), map(_label, labels))
        axes.set(xlabel=x, ylim=(len(labels) - 0.5, -0.5))
        for row in range(0, len(labels), 2):
            axes.axhspan(row - 0.5, row + 0.5, color=_STRIPE, zorder=0)
        axes.grid(axis="x", color=_GRID)
        if len(series) > 1:
            axes.legend(handles, map(_label, series), loc="lower left", bbox_to_anchor=(0, 1), ncols=_LEGEND_COLUMNS)
        return Chart(name, title, _svg(axes))


def heat_map(name: str, title: str, labels: Sequence[str], values: np.ndarray, margins: np.ndarray) -> Chart:
    """A square table of values, each above its margin of error. Columns are numbered, since names would collide."""
    with _axes(_CELL[0] * len(labels), _CELL[1] * len(labels)) as axes:
        mesh = axes.pcolormesh(values, cmap="Blues", edgecolors="white", linewidth=1)
        places = np.arange(len(labels)) + 0.5
        axes.set_xticks(places, [str(number) for number in range(1, len(labels) + 1)])
        axes.set_yticks(places, [_label(label, f" ({number})") for number, label in enumerate(labels, 1)])
        axes.invert_yaxis()
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        for row, column in np.argwhere(np.isfinite(values)):
            value, margin = values[row, column], margins[row, column]
            text = f"{value:.3f}\n±{margin:.3f}" if np.isfinite(margin) else f"{value:.3f}"
            colour = "white" if mesh.norm(value) > _DARK_CELL else "black"
            axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", color=colour, fontsize=8)
        return Chart(name, title, _svg(axes))


def _label(name: str, ending: str = "") -> str:
    """A name on at most two lines, which it may choose itself."""
    wrapped = name.split("\n") if "\n" in name else textwrap.wrap(name, _LABEL_WIDTH)
    first, *rest = wrapped or [name]
    parts = [first, " ".join(rest)] if rest else [first]
    return "\n".join(isolated(_shortened(part)) for part in parts) + ending


def _shortened(text: str) -> str:
    """A long line loses its middle, since names that are alike differ at an end."""
    half = _LABEL_WIDTH // 2
    return text if len(text) <= _LABEL_WIDTH + 1 else f"{text[:half]}…{text[-half:]}"


@contextmanager
def _axes(width: float, height: float) -> Iterator[Any]:
    """Axes of this size. The picture grows around them to hold their labels."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # of glyphs that Matplotlib's font lacks, and never draws here
        yield Figure(figsize=(width, height)).add_axes((0, 0, 1, 1))


def _svg(axes: Any) -> str:
    text = io.StringIO()
    metadata = dict.fromkeys(("Date", "Creator", "Format", "Type"))
    axes.figure.savefig(text, format="svg", bbox_inches="tight", pad_inches=0.15, metadata=metadata)
    return text.getvalue()
