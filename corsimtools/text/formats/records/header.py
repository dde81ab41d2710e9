"""Whether a table of text has a header, and where."""

from collections.abc import Iterator, Sequence

from corsimtools.base.tables.headers import are_names, find_header
from corsimtools.base.tables.sheets import Line, has_number, is_missing
from corsimtools.text.formats.cells import is_id, is_prose
from corsimtools.text.formats.records.fields import names_text, text_name

_TITLE_ROWS = 3


def header_place(rows: Sequence[Line], given: str | None) -> int | None:
    """The first row may just as well be data, and is if it looks like the rows below it."""
    at = find_header(rows, lambda cells: names_text(cells, given))
    if at is None:  # a header may have numbers among its names, such as years
        return next((at for at in range(min(len(rows), _TITLE_ROWS)) if _heads_prose(rows, at)), None)
    cells, below = rows[at].cells, rows[at + 1 :]
    if _heads_numbers(cells, below):
        return at
    columns = list(_columns(cells, below))
    if any(is_id(cell) and all(map(is_id, others)) for cell, others in columns):
        return None
    if names_text(cells, given):
        return at
    is_like_data = any(cell in others or _is_phrase(cell) for cell, others in columns)
    return at if are_names(cells) and not is_like_data else None


def _heads_numbers(cells: list[str], below: Sequence[Line]) -> bool:
    """Then it is a header even if its headings are whole questions, as in a survey."""
    if any(cell.endswith((".", "!")) and is_prose(cell) for cell in cells):
        return False
    columns = [column for column, cell in enumerate(cells) if not is_missing(cell)]
    return bool(below) and any(all(has_number(row.cells[column : column + 1]) for row in below) for column in columns)


def _heads_prose(rows: Sequence[Line], at: int) -> bool:
    columns = [column for column, cell in enumerate(rows[at].cells) if text_name(cell)]
    return any(is_prose(row.cells[column]) for row in rows[at + 1 :] for column in columns if column < len(row.cells))


def _columns(cells: list[str], below: Sequence[Line]) -> Iterator[tuple[str, list[str]]]:
    """Each of the cells with those under it, where there are both."""
    for column, cell in enumerate(cells):
        others = [row.cells[column] for row in below if column < len(row.cells) and row.cells != cells]
        if cell and others:
            yield cell, others


def _is_phrase(cell: str) -> bool:
    return len(cell.split()) > 2 and is_prose(cell)
