"""Correlations between two columns: in each group, or pooled over groups."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np

from corsimtools.base.errors import CorsimError, counted, remark, unknown, wrong_type
from corsimtools.base.revisions import revisions
from corsimtools.base.statistics import (
    UNDEFINED,
    correlation_interval,
    fisher_z,
    jackknife_interval,
    pearson,
    spearman,
    t_test,
)
from corsimtools.base.tables.table import Row, Table, grouped
from corsimtools.evaluation.joining import Join, rows_of, text_tables

_ROUNDING = 1e-12  # of a column's largest value; a smaller difference from a mean is an error of arithmetic


def correlate(
    tables: Any, x: str, y: str, by: Sequence[str] = (), within: str | None = None, on: Sequence[str] = ()
) -> Table:
    """A row for each group. The p-value and the interval are Pearson's.

    `tables` is a Table, a data frame, a list of rows or a path; or a list of these, which are joined.
    With `within`, x and y are first centred in each of that column's groups, and the interval resamples whole groups.
    """
    by, on = ([names] if isinstance(names, str) else names for names in (by, on))
    labels = [*by, within] if within else list(by)
    given = rows_of(tables)
    rows = _joined_rows(Join(text_tables(tables), on), x, y, labels) if given is None else given
    known = _with_both(rows, x, y, labels)
    results = []
    for key, members in grouped(known, lambda row: tuple(row[name] for name in by)).items():
        points = np.array([(row[x], row[y]) for row in members], float)
        result = _pooled(points, [row[within] for row in members]) if within else _plain(points)
        results.append(dict(zip(by, key, strict=True)) | result)
    settings = {"x": x, "y": y, "within": within, "revisions": revisions("correlate")}
    return Table("correlation", tuple(by), results, settings)


def _joined_rows(join: Join, x: str, y: str, labels: list[str]) -> list[Row]:
    columns: dict[str, Sequence[Any]] = {name: join.cells(join.column(name)) for name in labels}
    columns |= {name: join.numbers(join.column(name)) for name in (x, y)}
    rows = [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
    whole = sum(row[x] is not None and row[y] is not None for row in rows)
    if whole < len(rows):
        remark(f"left out {counted(len(rows) - whole, 'row')} with no value for {x} or {y}")
    if whole < 2:
        raise CorsimError(f"only {counted(whole, 'row')} has both {x} and {y}; a correlation needs at least 3")
    return rows


def _with_both(rows: list[Row], x: str, y: str, labels: list[str]) -> list[Row]:
    for row in rows:
        if missing := [name for name in (x, y, *labels) if name not in row]:
            raise unknown("column", missing[0], map(str, row))
        if wrong := [name for name in (x, y) if row[name] is not None and not isinstance(row[name], Real)]:
            raise wrong_type(row[wrong[0]], f"numbers in the column '{wrong[0]}'")
    return [row for row in rows if all(row[name] is not None and math.isfinite(row[name]) for name in (x, y))]


def _plain(points: np.ndarray, means: int = 1) -> Row:
    """`means` is how many means were taken out. With no freedom left, a correlation is 1 whatever the data."""
    df = len(points) - means - 1
    r, rho = (pearson(*points.T), spearman(*points.T)) if df > 0 else (None, None)
    p = None if r is None else _p_value(r, df)
    low, high = correlation_interval(r, len(points))
    return {"pearson": r, "spearman": rho, "n": len(points), "p": p, "low": low, "high": high}


def _p_value(r: float, df: int) -> float:
    return 0.0 if abs(r) == 1 else t_test(r * math.sqrt(df / (1 - r * r)), df)


def _pooled(points: np.ndarray, labels: list[Any]) -> Row:
    _, group, sizes = np.unique(np.array(labels, str), return_inverse=True, return_counts=True)
    means = np.stack([np.bincount(group, column) / sizes for column in points.T], axis=1)
    informative = sizes[group] > 1
    centred, group = (points - means[group])[informative], group[informative]
    centred[np.abs(centred) < _ROUNDING * np.abs(points).max(axis=0)] = 0
    numbers = np.unique(group)
    result = _plain(centred, len(numbers))
    left_out = _without_each_group(centred, group)[numbers]
    low, high = UNDEFINED
    if result["pearson"] is not None and len(numbers) > 2 and not np.isnan(left_out).any():
        bounds = jackknife_interval(float(fisher_z(result["pearson"])), [fisher_z(left_out)])
        low, high = np.tanh(np.array(bounds)).tolist()
    return result | {"low": low, "high": high, "groups": len(numbers)}


def _without_each_group(centred: np.ndarray, group: np.ndarray) -> np.ndarray:
    """Pearson's r with each group left out, or NaN. Every group's means are 0, so sums of products are enough."""
    x, y = centred.T
    xy, xx, yy = (_sum_of_the_others(np.bincount(group, product)) for product in (x * y, x * x, y * y))
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.clip(xy / np.sqrt(xx) / np.sqrt(yy), -1, 1)


def _sum_of_the_others(values: np.ndarray) -> np.ndarray:
    """Those before and those after, since taking a large value from the total would leave only rounding error."""
    padded = np.concatenate([[0], values, [0]])
    return np.cumsum(padded)[:-2] + np.cumsum(padded[::-1])[::-1][2:]
