"""Tables whose columns have names."""

from collections import Counter

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.sources import PathLike, label
from corsimtools.base.tables.headers import find_header, is_comment
from corsimtools.base.tables.reading import parse_sheet, read_sheet_text
from corsimtools.base.tables.sheets import Line, column_key


def read_headed_table(path: PathLike) -> tuple[list[str], list[list[str]]]:
    """The headings and the rows, each as wide as the header, of a table that may have no numbers."""
    header, lines = read_headed_lines(path, numeric=False)
    return header, [line.cells for line in lines]


def read_headed_lines(path: PathLike, numeric: bool) -> tuple[list[str], list[Line]]:
    """The same, with each row's line number. The table may be in any dialect, or .xlsx, and under a title."""
    text, where = read_sheet_text(path), label(path)
    if text.lstrip().startswith(("{", "[{", "[\n")):
        raise CorsimError(f"{where}: is JSON, not a table; give CSV, TSV or .xlsx, such as a result without --json")
    separators = "\t;,| " if numeric else "\t;,|"
    lines = [line for line in parse_sheet(text, path, separators, numeric) if not is_comment(line)]
    at = find_header(lines)
    if at is None or at + 1 == len(lines) or len(lines[at].cells) < 2:
        raise CorsimError(f"{where}: needs a header that names two or more columns, and rows under it")
    header = lines[at].cells
    if twice := [key for key, count in Counter(map(column_key, header)).items() if key and count > 1]:
        raise CorsimError(f"{where}, line {lines[at].number}: two columns are named '{twice[0]}'; rename one")
    rows = [line for line in lines[at + 1 :] if line.cells != header]  # tables that were joined with cat repeat it
    return header, [_filled(row, len(header), where) for row in rows]


def _filled(row: Line, width: int, where: str) -> Line:
    if len(row.cells) > width:
        raise CorsimError(
            f"{where}, line {row.number}: has {len(row.cells)} cells under {width} headings; is a separator unquoted?"
        )
    return Line(row.number, row.cells + [""] * (width - len(row.cells)))
