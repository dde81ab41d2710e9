"""The rows of a table as records, under its header or under the numbers of its columns."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat

from corsimtools.base.errors import CorsimError
from corsimtools.base.tables.headers import are_names, find_header, is_comment
from corsimtools.base.tables.sheets import Line, column_key, has_number, is_missing, trimmed, usual_width
from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.records.fields import Record, is_code, is_prose, text_name

_SAMPLE_ROWS = 60
_TITLE_ROWS = 3


def row_records(file: CorpusFile, rows: Iterator[Line], is_delimited: bool = True) -> Iterator[Record]:
    """Unless the table `is_delimited`, as CSV is, a cell past the last heading is a note in the margin."""
    rows = (row for row in rows if any(map(str.strip, row.cells)))
    head = list(islice(rows, _SAMPLE_ROWS))
    if not head:
        return
    tidy = [Line(number, [cell.strip() for cell in trimmed(cells)]) for number, cells in head]
    at = _header_place(tidy, file.options.text_field)
    if at is None:
        header, first = None, next((at for at, row in enumerate(tidy) if _is_full(row, tidy)), 0)
        names = _names([""] * (usual_width(head) if is_delimited else max(len(row.cells) for row in tidy)))
    else:
        header, first = head[at].cells, at + 1
        names = _names(_headings(head[at], head[first:]))
    file.account.leave_out("row", "above the table", first if at is None else at)
    for row in chain(head[first:], rows):
        if row.cells != header:  # tables that were joined with cat repeat it
            is_long = is_delimited and len(row.cells) > len(names)
            cells = _fitted(row, names, file) if is_long else row.cells
            yield dict(zip(names, chain(cells, repeat("")), strict=False))


def _header_place(rows: Sequence[Line], given: str | None) -> int | None:
    """The first row may just as well be data, and is if it looks like the rows below it."""

    def names_text(cells: list[str]) -> bool:
        is_given = given is not None and column_key(given) in map(column_key, cells)
        return is_given or any(map(text_name, cells))

    at = find_header(rows, names_text)
    if at is None:  # a header may have numbers among its names, such as years
        return next((at for at in range(min(len(rows), _TITLE_ROWS)) if _heads_prose(rows, at)), None)
    cells, below = rows[at].cells, rows[at + 1 :]
    if names_text(cells) and not _is_like_data(cells, below, strictly=True):
        return at
    if _heads_numbers(cells, below):
        return at
    return at if are_names(cells) and not _is_like_data(cells, below, strictly=False) else None


def _heads_numbers(cells: list[str], below: Sequence[Line]) -> bool:
    """Then it is a header even if its headings are whole questions, as in a survey."""
    columns = [column for column, cell in enumerate(cells) if not is_missing(cell)]
    return bool(below) and any(all(has_number(row.cells[column : column + 1]) for row in below) for column in columns)


def _heads_prose(rows: Sequence[Line], at: int) -> bool:
    columns = [column for column, cell in enumerate(rows[at].cells) if text_name(cell)]
    return any(is_prose(row.cells[column]) for row in rows[at + 1 :] for column in columns if column < len(row.cells))


def _is_like_data(cells: list[str], below: Sequence[Line], strictly: bool) -> bool:
    """A heading is no id above ids and no value of its own column; nor, unless `strictly`, a phrase above phrases."""
    for column, cell in enumerate(cells):
        others = [row.cells[column] for row in below if column < len(row.cells) and row.cells != cells]
        if not cell or not others:
            continue
        if (
            _has_digit(cell)
            and is_code(cell)
            and all(_has_digit(other) and not has_number([other]) for other in others)
        ):
            return True
        if not strictly and (cell in others or (len(cell.split()) > 2 and is_prose(cell))):
            return True
    return False


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _is_full(row: Line, rows: Sequence[Line]) -> bool:
    return not is_comment(row) and len(row.cells) >= min(2, usual_width(rows))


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


def _fitted(row: Line, names: list[str], file: CorpusFile) -> list[str]:
    """Text in the last column may have separators in it unquoted. Anywhere else, it would shift the other cells."""
    cells, last = trimmed(row.cells), len(names) - 1
    if len(cells) <= len(names):
        return cells
    if any(map(text_name, names[:last])) and not text_name(names[last]):
        raise CorsimError(f"{file.where}, row {row.number}: has more cells than the header; quote the text")
    return [*cells[:last], " ".join(cells[last:])]
