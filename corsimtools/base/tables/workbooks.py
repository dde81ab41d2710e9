"""The rows of an Excel workbook, with each cell as the text that a CSV export would have."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any

from corsimtools.base.files.reading import blaming
from corsimtools.base.tables.sheets import Line, as_cell

_BATCH_ROWS = 200


def worksheets(file: IO[bytes], where: str) -> Iterator[tuple[str, Iterator[Line]]]:
    """The name and the rows of each sheet that is not hidden. A formula gives its saved value."""
    import openpyxl

    with _quietly(where):
        workbook = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, _rows(sheet, where)


def _rows(sheet: Any, where: str) -> Iterator[Line]:
    sheet.reset_dimensions()  # some programs record the size wrongly, and rows would be lost
    rows = enumerate(sheet.iter_rows(values_only=True), 1)
    while True:
        with _quietly(where):
            batch = list(islice(rows, _BATCH_ROWS))
        if not batch:
            return
        for number, values in batch:
            yield Line(number, [as_cell(value) for value in values])


@contextmanager
def _quietly(where: str) -> Iterator[None]:
    """openpyxl warns of the styles and extensions that it would not save."""
    with blaming(where), warnings.catch_warnings(action="ignore"):
        yield
