"""Finding a table's separator, and splitting its lines into cells."""

import csv
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from corsimtools.base.files.reading import MAX_LINE
from corsimtools.base.tables.sheets import Line, has_number

SAMPLE_LINES = 300
_NEARLY_AS_GOOD = 0.8  # of the best separator's share of rows; titles and damaged rows fit no separator

Rows = list[list[str]]


class QuoteError(Exception):
    """A quote is out of place in the row that starts on the line `args[0]`, or the table is cut off there."""


def find_separator(lines: Sequence[str], separators: str, numeric: bool = False) -> str:
    """The one that splits most of the first lines, and most evenly. Of those that do as well, it is the first.

    In a `numeric` table, what counts most is setting numbers apart.
    """
    rows = (line for line in lines if line.strip() and not line.startswith(("# ", "```")))
    sample = list(islice(rows, SAMPLE_LINES))
    splits = {separator: _sample_rows(sample, separator) for separator in separators}
    tests = (_with_numbers, _split) if numeric else (_split, _of_one_width)
    for test in tests:
        splits = _best(splits, test)
    return next(iter(splits))


def split_rows(lines: Iterable[str], separator: str, quoted: bool = True) -> Iterator[Line]:
    """Each row with the number of its first line. The lines have no ends."""
    csv.field_size_limit(MAX_LINE)
    if separator == "\t":
        return _tab_rows(enumerate(lines, 1))
    return _csv_rows(lines, separator, quoted)


def _sample_rows(sample: list[str], separator: str) -> Rows:
    """The sample may end inside a quoted cell, so quotes are not checked."""
    csv.field_size_limit(MAX_LINE)
    if separator == "\t":
        return [line.cells for line in split_rows(sample, separator)]
    return list(csv.reader(sample, delimiter=separator, skipinitialspace=True))


def _best(splits: dict[str, Rows], test: Callable[[Rows], int]) -> dict[str, Rows]:
    shares = {separator: test(rows) / max(1, len(rows)) for separator, rows in splits.items()}
    enough = _NEARLY_AS_GOOD * max(shares.values())
    return {separator: rows for separator, rows in splits.items() if shares[separator] >= enough}


def _with_numbers(rows: Rows) -> int:
    return sum(len(cells) > 1 and has_number([cell.strip() for cell in cells]) for cells in rows)


def _split(rows: Rows) -> int:
    return sum(len(cells) > 1 for cells in rows)


def _of_one_width(rows: Rows) -> int:
    return max(Counter(len(cells) for cells in rows if len(cells) > 1).values(), default=0)


def _csv_rows(lines: Iterable[str], separator: str, quoted: bool) -> Iterator[Line]:
    ended = (line + "\n" for line in lines)
    quote = '"' if quoted else None
    reader = csv.reader(ended, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            yield Line(number, cells)
            number = reader.line_num + 1
    except csv.Error as error:
        raise QuoteError(number) from error


def _tab_rows(lines: Iterator[tuple[int, str]]) -> Iterator[Line]:
    """TSV's writers may or may not quote, so a quote that does not close where it should is part of the text."""
    unread: list[tuple[int, str]] = []  # lines that were looked at and put back, the next one last
    tabs = 0  # in the row before

    def next_line() -> tuple[int, str] | None:
        return unread.pop() if unread else next(lines, None)

    for number, line in iter(next_line, None):
        cells = line.split("\t")
        if line.startswith('"') or '\t"' in line:
            taken: list[tuple[int, str]] = []
            following = _continuation(iter(next_line, None), taken, len(cells) - 1 if len(cells) > tabs else None)
            try:
                cells = next(csv.reader(chain([line + "\n"], following), delimiter="\t", strict=True))
            except csv.Error:
                unread += reversed(taken)
        if line:
            tabs = len(cells) - 1
        yield Line(number, cells)


def _continuation(lines: Iterator[tuple[int, str]], taken: list[tuple[int, str]], tabs: int | None) -> Iterator[str]:
    """The lines that a quoted cell may run over. If it opens in a whole row, the next whole row is not one of them."""
    for number, line in lines:
        taken.append((number, line))
        if tabs is not None and line.count("\t") >= tabs:
            return
        yield line + "\n"
