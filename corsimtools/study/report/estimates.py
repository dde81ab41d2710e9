"""Estimates with intervals: which are clearly ahead, and how they read in a sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from corsimtools.base.errors import counted
from corsimtools.base.tables.table import Row
from corsimtools.study.report.figures import isolated

_MOST_LISTED = 5  # names in a sentence


class Estimate(NamedTuple):
    name: str
    value: float
    low: float | None
    high: float | None

    def text(self, style: str, unit: str = "") -> str:
        """`12.5% (11.0 to 14.1)`."""
        interval = "" if self.low is None else f" ({self.low:{style}} to {self.high:{style}})"
        return f"{self.value:{style}}{unit}{interval}"

    def is_above(self, other: "Estimate") -> bool:
        """Without intervals, nothing is clearly above anything."""
        return self.low is not None and other.high is not None and self.low > other.high


def estimates(rows: Sequence[Row], column: str, by: str | None = None) -> list[Estimate]:
    """Those of a column, highest first. They are named by the column `by`, or else by their corpus or corpora."""
    found = []
    for row in rows:
        low, high = (row.get(f"{column}_{end}", row.get(end)) for end in ("low", "high"))
        if row[column] is not None:
            found.append(Estimate(row[by] if by else name_of(row), row[column], low, high))
    return sorted(found, key=lambda estimate: -estimate.value)


def leaders(ranked: Sequence[Estimate]) -> list[Estimate]:
    """The highest, and every other that it is not clearly above. There is a winner only if this is one."""
    return [ranked[0], *(other for other in ranked[1:] if not ranked[0].is_above(other))]


def name_of(row: Row) -> str:
    """A corpus's name, or a pair's."""
    return " – ".join(isolated(row[key]) for key in ("corpus", "a", "b") if key in row)


def targets_of(rows: Sequence[Row]) -> str:
    """`1,000 target words`, or `830 to 1,000 target words` if the rows differ."""
    fewest, most = (end(row["targets"] for row in rows) for end in (min, max))
    return counted(most, "target word") if fewest == most else f"{fewest:,} to {most:,} target words"


def in_words(names: Sequence[str]) -> str:
    """`a, b and c`, or `a, b, c, d and 5 others`."""
    if len(names) > _MOST_LISTED:
        names = [*names[: _MOST_LISTED - 1], f"{len(names) - _MOST_LISTED + 1} others"]
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
