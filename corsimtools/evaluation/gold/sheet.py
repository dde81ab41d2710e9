"""A gold file's rows: which are titles or comments, which is the header, and which are data."""

import re
from itertools import takewhile

from corsimtools.base.errors import CorsimError
from corsimtools.base.tables.headers import find_header
from corsimtools.base.tables.sheets import Line, column_key, has_number, is_missing, to_number, usual_width

WORD_HEADING = re.compile(
    r"(word|wort|w|term|lemma|concept|token|item|entry|phrase|mot|palabra)([12ab])?|(first|second)word"
)
_PAIR_AND_SCORE = 3  # cells
_UNLIKELY_RATINGS = 5  # no row of ratings runs 1, 2, 3, 4, 5
_COLUMNS_LISTED = 30
_CHARACTERS_SHOWN = 30


class Sheet:
    """A gold file's rows of data, and its header if it has one. Titles and comments are set aside."""

    def __init__(self, lines: list[Line], where: str, scored: bool) -> None:
        self.where = where
        above, self.lines = _split_at_the_data(lines, where, scored)
        self.header = _header(above, self.lines)
        self.width = max(len(line.cells) for line in self.lines)
        self.lines = [line for line in self.lines if line.cells != self.header] or self.lines
        if len(self.header) == self.width - 1 == usual_width(self.lines) - 1 and self.counts_rows(0):
            self.header = ["", *self.header]  # R's row names have no heading
        self.numeric = [column for column in range(self.width) if self._is_numeric(column)]

    @staticmethod
    def cell(line: Line, column: int) -> str:
        return line.cells[column] if column < len(line.cells) else ""

    def cells(self, column: int) -> list[str]:
        """Those that are not empty."""
        return [cell for line in self.lines if (cell := self.cell(line, column))]

    def name(self, column: int) -> str:
        return self.header[column].lstrip("# ") if column < len(self.header) else ""

    def key(self, column: int) -> str:
        return column_key(self.name(column))

    def describe(self, columns: list[int]) -> str:
        names = [f"{column + 1} ({self.name(column)})" if self.name(column) else str(column + 1) for column in columns]
        return f"column {names[0]}" if len(names) == 1 else f"the mean of columns {names[0]} to {names[-1]}"

    def counts_rows(self, column: int) -> bool:
        """Whether the column has rising whole numbers."""
        numbers = [to_number(cell) for cell in self.cells(column)]
        whole = [number for number in numbers if number is not None and number.is_integer()]
        return numbers == sorted(set(whole))

    def ambiguous(self, problem: str, option: str) -> CorsimError:
        columns = range(min(self.width, _COLUMNS_LISTED))
        names = (self.name(column) or self.cell(self.lines[0], column) for column in columns)
        found = ", ".join(f"{number} ({name[:_CHARACTERS_SHOWN]})" for number, name in enumerate(names, 1))
        return CorsimError(f"{self.where}: {problem}. Its columns are {found}; give {option}")

    def _is_numeric(self, column: int) -> bool:
        cells = [cell for cell in self.cells(column) if not is_missing(cell)]
        return 2 * sum(to_number(cell) is not None for cell in cells) > len(cells)


def _split_at_the_data(lines: list[Line], where: str, scored: bool) -> tuple[list[Line], list[Line]]:
    numeric = any(map(_has_score, lines))
    above = list(takewhile(lambda line: not _is_data(line, numeric), lines))
    data = [line for line in lines[len(above) :] if not _is_comment(line)]
    if not data or (scored and not numeric and len(data[0].cells) < 2):
        raise CorsimError(f"{where}: has no rows of two words and a score; give a file such as `rye<TAB>oat<TAB>7.5`")
    width = min(_PAIR_AND_SCORE, usual_width(data))
    first = next(at for at, line in enumerate(data) if len(line.cells) >= width)  # a title may have a number in it
    if len(data) > first + 1 and _heads_raters(data[first].cells):
        return [*above, data[first]], data[first + 1 :]
    return above, data[first:]


def _header(above: list[Line], data: list[Line]) -> list[str]:
    if above and _heads_raters(above[-1].cells):
        return above[-1].cells
    widest = max(len(line.cells) for line in data)
    fitting = [line for line in above if len(line.cells) <= widest + 2 or _names_words(line.cells)]  # not sentences
    at = find_header([*fitting, *data], _names_words)
    return fitting[at].cells if at is not None and at < len(fitting) else []


def _has_score(line: Line) -> bool:
    return len(line.cells) >= _PAIR_AND_SCORE and has_number(line.cells)


def _is_comment(line: Line) -> bool:
    """A row with a score may begin with a hashtag."""
    return line.cells[0].startswith("#") and (not _has_score(line) or line.cells[0][1:2] in ("", " "))


def _names_words(cells: list[str]) -> bool:
    """Whether two headings are such as `word1` and `word2`."""
    matches = (WORD_HEADING.fullmatch(column_key(cell)) for cell in cells)
    return sum(bool(match[2] or match[3]) for match in matches if match) >= 2


def _is_data(line: Line, numeric: bool) -> bool:
    if _is_comment(line) or len(line.cells) < 2 or (_names_words(line.cells) and not _has_score(line)):
        return False
    return _has_score(line) or not numeric


def _heads_raters(cells: list[str]) -> bool:
    """A header has numbers in it when raters are headed 1, 2, 3."""
    numbers = [number for cell in cells if (number := to_number(cell)) is not None]
    counts_up = numbers == list(range(1, len(numbers) + 1))
    return counts_up and len(numbers) >= (2 if _names_words(cells) else _UNLIKELY_RATINGS)
