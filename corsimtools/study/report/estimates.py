"""Estimates with intervals: which are clearly ahead, and how they read in a sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from corsimtools.base.tables.table import Row
from corsimtools.study.report.wording import name_of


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


def with_interval(row: Row, column: str) -> tuple[float, float | None, float | None]:
    """A column's value and the ends of its interval, which are `COLUMN_low` and `COLUMN_high`, or `low` and `high`."""
    prefix = f"{column}_" if f"{column}_low" in row else ""
    return row[column], row.get(f"{prefix}low"), row.get(f"{prefix}high")


def estimates(rows: Sequence[Row], column: str, by: str | None = None) -> list[Estimate]:
    """Those of a column, highest first. They are named by the column `by`, or else by their corpus or corpora."""
    known = [row for row in rows if row[column] is not None]
    found = [Estimate(row[by] if by else name_of(row), *with_interval(row, column)) for row in known]
    return sorted(found, key=lambda estimate: -estimate.value)


def leaders(ranked: Sequence[Estimate]) -> list[Estimate]:
    """The highest, and every other that it is not clearly above. There is a winner only if this is one."""
    return [ranked[0], *(other for other in ranked[1:] if not ranked[0].is_above(other))]
