"""The rows of a table as records, under its header or under the numbers of its columns."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat

from corsimtools.base.errors import CorsimError
from corsimtools.base.tables.headers import is_comment
from corsimtools.base.tables.sheets import Line, column_key, trimmed, usual_width
from corsimtools.text.formats.cells import is_prose
from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.records.fields import Record, text_name
from corsimtools.text.formats.records.header import header_place

_SAMPLE_ROWS = 60
_EVEN_SHARE = 0.8  # of the rows have the usual width, unless there are separators in the text


def row_records(file: CorpusFile, rows: Iterator[Line], is_delimited: bool = True) -> Iterator[Record]:
    """Unless the table `is_delimited`, as CSV is, a cell past the last heading is a note in the margin."""
    rows = (row for row in rows if any(map(str.strip, row.cells)) and not row.cells[0].startswith("```"))
    if not (head := list(islice(rows, _SAMPLE_ROWS))):
        return
    tidy = [Line(number, [cell.strip() for cell in trimmed(cells)]) for number, cells in head]
    if (at := header_place(tidy, file.options.text_field)) is None:
        first, width = _shape(head) if is_delimited else (0, max(len(row.cells) for row in tidy))
        header, names = None, _names([""] * width)
    else:
        header, first = head[at].cells, at + 1
        names = _names(_headings(head[at], head[first:]))
    file.account.leave_out("row", "above the table", first if at is None else at)
    ends_in_text = _ends_in_text(names, head[first:])
    for row in chain(head[first:], rows):
        cells = _fitted(row, len(names), ends_in_text, file.where) if is_delimited else row.cells
        if cells != header:  # tables that were joined with cat repeat it
            yield dict(zip(names, chain(cells, repeat("")), strict=False))


def _fitted(row: Line, width: int, ends_in_text: bool, where: str) -> list[str]:
    """The cells of a row whose text may have unquoted separators in it, or may stand alone without its number."""
    cells = row.cells
    if len(cells) > width and any(map(str.strip, cells[width:])):
        if not ends_in_text:
            raise CorsimError(f"{where}, row {row.number}: has more cells than the others; quote the text")
        return [*cells[: width - 1], " ".join(cells[width - 1 :])]
    if len(cells) == 1 < width and ends_in_text and is_prose(cells[0]):
        return [""] * (width - 1) + cells
    return cells


def _shape(rows: Sequence[Line]) -> tuple[int, int]:
    """The first row and the width of a table without a header."""
    first = next((at for at, row in enumerate(rows) if not is_comment(row)), 0)
    widths, width = [len(row.cells) for row in rows[first:]], usual_width(rows[first:])
    if widths.count(width) < _EVEN_SHARE * len(widths):
        return first, min(widths)
    is_titled = widths[0] == 1 < width
    return (first + 1 if is_titled else first), width


def _ends_in_text(names: list[str], rows: Sequence[Line]) -> bool:
    """Text in the last column may have separators in it unquoted. Anywhere else, it would shift the other cells."""
    if any(map(text_name, names)):
        return bool(text_name(names[-1]))
    last = len(names) - 1
    return sum(len("".join(row.cells[last:])) - len("".join(row.cells[:last])) for row in rows) > 0


def _headings(header: Line, below: Sequence[Line]) -> list[str]:
    headings = [cell.strip().removeprefix("# ") for cell in header.cells]
    has_row_names = all(len(row.cells) == len(headings) + 1 and row.cells[0].isdecimal() for row in below)
    if len(below) > 1 and has_row_names and column_key(headings[0]) != "id":
        return ["", *headings]  # as R writes a table
    return headings


def _names(headings: list[str]) -> list[str]:
    """A column without a heading of its own goes by its number."""
    names: dict[str, None] = {}
    for number, heading in enumerate(headings, 1):
        name = heading if heading and heading not in names else str(number)
        while name in names:
            name += "+"
        names[name] = None
    return list(names)
