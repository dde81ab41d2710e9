"""Finding a table's header, which may have titles and comments above it, or be missing."""

from collections.abc import Callable, Sequence

from corsimtools.base.tables.sheets import Line, has_number, usual_width

_DEPTH = 30  # rows in which the data must begin, comments apart
_MOST_HEADER_ROWS = 3  # more rows than this without a number are data
_WORDS_IN_A_NAME = 4
_CHARACTERS_IN_A_NAME = 40


def find_header(lines: Sequence[Line], is_known: Callable[[list[str]], bool] = lambda cells: False) -> int | None:
    """The header's place among the rows. It has no number, and no row of data comes before it.

    It is a row that the caller knows by its headings, or else the first of the widest.
    """
    top = _rows_above_the_data(lines)
    known = [at for at in top if is_known(lines[at].cells)]
    headers = known or [at for at in top if not _is_title(lines, at)]
    return max(headers, key=lambda at: (not is_comment(lines[at]), len(lines[at].cells)), default=None)


def is_comment(line: Line) -> bool:
    """A hashtag or a heading such as `#id` is no comment."""
    return line.cells[0].startswith(("# ", "##")) or line.cells == ["#"]


def are_names(cells: list[str]) -> bool:
    """Whether cells are short and unlike sentences, as headings are."""
    return not has_number(cells) and all(
        len(cell) <= _CHARACTERS_IN_A_NAME and len(cell.split()) <= _WORDS_IN_A_NAME and not cell.endswith((".", "!"))
        for cell in cells
    )


def _rows_above_the_data(lines: Sequence[Line]) -> list[int]:
    """The data begins at the first full row with a number. If none comes soon, it begins after the first full row."""
    top: list[int] = []
    full: list[int] = []
    comments = 0
    for at, line in enumerate(lines):
        if is_comment(line):
            comments += 1
        is_full = not is_comment(line) and not _is_title(lines, at)
        if is_full and has_number(line.cells):
            return top
        if is_full:
            full.append(at)
        if not has_number(line.cells):
            top.append(at)
        if len(full) > _MOST_HEADER_ROWS or at - comments > _DEPTH:
            break
    return [at for at in top if not full or at <= full[0]]


def _is_title(lines: Sequence[Line], at: int) -> bool:
    """A row narrower than those below, or a phrase set off from the headings by an empty line."""
    cells, below = lines[at].cells, lines[at + 1 : at + _DEPTH]
    if not below:
        return False
    width = usual_width(below)
    if len(cells) < width - 1 or len(cells) == 1 < width:  # a header may lack one name, as R's does
        return True
    set_off = below[0].number > lines[at].number + 1
    return set_off and are_names(below[0].cells) and _count_words(cells) > _count_words(below[0].cells) + 1


def _count_words(cells: list[str]) -> int:
    return sum(len(cell.split()) for cell in cells)
