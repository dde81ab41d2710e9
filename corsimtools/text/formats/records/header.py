"""Whether a table of text has a header, and where."""

from collections.abc import Sequence

from corsimtools.base.tables.headers import are_names, find_header
from corsimtools.base.tables.sheets import Line, column_key, has_number, is_missing
from corsimtools.text.formats.cells import is_id, is_prose
from corsimtools.text.formats.records.fields import text_name

_TITLE_ROWS = 3


def header_place(rows: Sequence[Line], given: str | None) -> int | None:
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
    if any(cell.endswith((".", "!")) and is_prose(cell) for cell in cells):
        return False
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
        if is_id(cell) and all(map(is_id, others)):
            return True
        if not strictly and (cell in others or (len(cell.split()) > 2 and is_prose(cell))):
            return True
    return False
