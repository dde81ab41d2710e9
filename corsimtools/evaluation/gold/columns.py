"""Works out the layout of a gold file, or says what is ambiguous about it."""

import re
from itertools import takewhile

import numpy as np

from corsimtools.base.errors import CorsimError
from corsimtools.base.tables.sheets import Line, column_key, is_missing, to_number

_WORD = re.compile(r"(word|wort|w|term|lemma|concept|token|item|entry|phrase|mot|palabra)([12ab])?|(first|second)word")
_LABEL = re.compile(r"pos|tag|part.?of|type|class|categ|relation|domain|lang|source|note|comment|gloss|translat")
_SPREAD = re.compile(r"(?<![a-z])(sd|se|std\w*|stdev|dev\w*|var|variance|count|freq\w*|n|min|max|rank)(?![a-z])")
_SERIAL = re.compile(r"|(pair|row|item|q|s|sl|sr)?(id|no|nr|num|number|index|idx)|pair|row|unnamed:?0")
_MEAN = re.compile(r"mean|average|avg")
_SCORE = re.compile(r"sim|score|rating|gold|value|relatedness|rel$|human|judg|ws353|men$")
_RATER = re.compile(
    r"(?:annotator|annot|ann|rater|judge|subject|subj|sub|participant|coder|human|user|rating|score|[arsjp])?\d+"
)


class Sheet:
    """A gold file's rows of data, and its header if it has one. Titles and comments are set aside."""

    def __init__(self, lines: list[Line], where: str, scored: bool) -> None:
        self.where = where
        numeric = any(_has_number(line) for line in lines)
        above = list(takewhile(lambda line: not _is_data(line, numeric), lines))
        self.lines = [line for line in lines[len(above) :] if not _is_comment(line)]
        if not self.lines or (scored and not numeric and len(self.lines[0].cells) < 2):
            raise CorsimError(
                f"{where}: has no rows of two words and a score; give a file such as `rye<TAB>oat<TAB>7.5`"
            )
        usual = sorted(len(line.cells) for line in self.lines)[len(self.lines) // 2]
        while len(self.lines) > 1 and len(self.lines[0].cells) < min(3, usual):  # a title with a number in it
            self.lines.pop(0)
        if len(self.lines) > 1 and _heads_raters(self.lines[0]):
            above.append(self.lines.pop(0))
        self.width = max(len(line.cells) for line in self.lines)
        headers = [line.cells for line in above if min(usual, 3) <= len(line.cells) <= self.width + 2]
        self.header = next((line.cells for line in above if _names_words(line)), headers[-1] if headers else [])
        self.lines = [line for line in self.lines if line.cells != self.header]
        if len(self.header) == self.width - 1 == usual - 1 and self._counts_rows(0):  # R's row names have no heading
            self.header = ["", *self.header]
        self.numeric = [column for column in range(self.width) if self._is_numeric(column)]

    @staticmethod
    def cell(line: Line, column: int) -> str:
        return line.cells[column] if column < len(line.cells) else ""

    def name(self, column: int) -> str:
        return self.header[column].lstrip("# ") if column < len(self.header) else ""

    def describe(self, columns: list[int]) -> str:
        names = [f"{column + 1} ({self.name(column)})" if self.name(column) else str(column + 1) for column in columns]
        return f"column {names[0]}" if len(names) == 1 else f"the mean of columns {names[0]} to {names[-1]}"

    def word_columns(self, given: str | None) -> tuple[int, int]:
        columns = self._chosen(given, "--word-columns") if given else self._likely_words()
        if len(columns) != 2:
            raise self._ambiguous("cannot tell which two columns hold the words", "--word-columns, as in 1,2")
        return columns[0], columns[1]

    def score_columns(self, given: str | None, words: tuple[int, int]) -> list[int]:
        """The score's column, or the raters' columns that it is the mean of."""
        if given:
            return self._chosen(given, "--score-column")
        columns = [column for column in self.numeric if column not in words]
        columns = [column for column in columns if not self._is_serial(column, words)] or [
            c for c in columns if c > words[1]
        ]
        if not columns:
            raise self._ambiguous(
                "has no column of scores", "--scores FILE if they are in a second file, or --score-column"
            )
        self._refuse_split_decimals(columns)
        fullest = max(len(self._cells(column)) for column in columns)
        columns = [column for column in columns if 10 * len(self._cells(column)) > fullest]  # not stray notes
        if len(columns) == 1:
            return columns
        if (chosen := self._by_name(columns) if self.header else None) or (chosen := self._by_values(columns)):
            return chosen
        raise self._ambiguous("more than one column could be the score", "--score-column")

    def _likely_words(self) -> list[int]:
        texts = [c for c in range(self.width) if c not in self.numeric and 2 * len(self._cells(c)) > len(self.lines)]
        texts = [column for column in texts if not re.fullmatch(r"pos\d?|partofspeech", column_key(self.name(column)))]
        if len(texts) > 2 and len(named := [c for c in texts if _WORD.fullmatch(column_key(self.name(c)))]) == 2:
            return named
        if len(texts) > 2:
            texts = [c for c in texts if not (_LABEL.search(column_key(self.name(c))) or self._is_id(c))]
        if len(texts) > 2:  # tags and classes have few values
            most = max(len(set(self._cells(column))) for column in texts)
            texts = [column for column in texts if len(set(self._cells(column))) > most / 4]
        return texts

    def _by_name(self, columns: list[int]) -> list[int] | None:
        columns = [c for c in columns if not _SPREAD.search(self.name(c).lower())] or columns
        keys = {column: column_key(self.name(column)) for column in columns}
        raters = [column for column in columns if _RATER.fullmatch(keys[column])]
        others = [column for column in columns if column not in raters or len(raters) == 1]
        scores = [
            c for c in others if _SCORE.search(keys[c]) and len(set(self._cells(c))) > min(2, len(self.lines) - 2)
        ]
        means = [column for column in others if _MEAN.search(keys[column])]
        plain_means = [column for column in means if re.fullmatch(r"(mean|average|avg)(score)?", keys[column])]
        plain_scores = [column for column in scores if keys[column] in ("score", "simlex999")]
        for found in (others, plain_means, means if not set(scores) - set(means) else [], plain_scores, scores):
            if len(found) == 1 and (found is not others or len(raters) < 2):
                return found
        return raters if len(raters) > 1 and not (scores or means) and len(others) < len(raters) else None

    def _by_values(self, columns: list[int]) -> list[int] | None:
        """Raters give whole or half points. One column of finer values, within their range, is their summary."""
        values = np.array([[to_number(self.cell(line, c)) for c in columns] for line in self.lines], float)
        coarse = ~(values * 2 % 1 > 0).any(axis=0)
        if coarse.sum() < 2 or (~coarse).sum() != 1:
            return None
        summary, ratings = values[:, ~coarse][:, 0], values[:, coarse]
        inside = (np.fmin.reduce(ratings, axis=1) <= summary) & (summary <= np.fmax.reduce(ratings, axis=1))
        return [columns[int(np.argmin(coarse))]] if inside.mean() > 0.9 else None

    def _refuse_split_decimals(self, columns: list[int]) -> None:
        """`rye,oat,7,5` under a header of three: the decimal comma has been taken for a separator."""
        if self.header and len(self.header) == self.width - 1 and columns[-2:] == [self.width - 2, self.width - 1]:
            line = next(line for line in self.lines if len(line.cells) > len(self.header))
            if all(cell.lstrip("-").isdigit() for column in columns[-2:] for cell in self._cells(column)):
                raise CorsimError(
                    f"{self.where}, line {line.number}: has more cells than the header; is a decimal comma unquoted?"
                )

    def _cells(self, column: int) -> list[str]:
        return [cell for line in self.lines if (cell := self.cell(line, column))]

    def _is_numeric(self, column: int) -> bool:
        cells = [cell for cell in self._cells(column) if not is_missing(cell)]
        return 2 * sum(to_number(cell) is not None for cell in cells) > len(cells)

    def _counts_rows(self, column: int) -> bool:
        numbers = [to_number(cell) for cell in self._cells(column)]
        return (
            None not in numbers
            and all(n % 1 == 0 for n in numbers if n)
            and numbers == sorted(set(numbers), key=lambda n: n or 0)
        )

    def _is_id(self, column: int) -> bool:
        return all(re.search(r"\d", cell) for cell in self._cells(column)) or column_key(self.name(column)) == "id"

    def _is_serial(self, column: int, words: tuple[int, int]) -> bool:
        if self.name(column) and _SERIAL.fullmatch(column_key(self.name(column))):
            return True
        return column < words[0] and self._counts_rows(column) and not _SCORE.search(column_key(self.name(column)))

    def _chosen(self, given: str, flag: str) -> list[int]:
        keys = [column_key(self.name(column)) for column in range(self.width)]
        if column_key(given) in keys and not re.fullmatch(r"[\d,-]+", given):
            return [keys.index(column_key(given))]
        columns: list[int] = []
        for part in given.split(","):
            if (span := re.fullmatch(r"(\d{1,6})(?:-(\d{1,6}))?", part.strip())) and 0 < int(span[1]) <= int(
                span[2] or span[1]
            ) <= self.width:
                columns += range(int(span[1]) - 1, int(span[2] or span[1]))
            elif column_key(part) and column_key(part) in keys:
                columns.append(keys.index(column_key(part)))
            else:
                raise self._ambiguous(f"has no column '{part}'", flag)
        return columns

    def _ambiguous(self, problem: str, option: str) -> CorsimError:
        names = (self.name(column) or self.cell(self.lines[0], column) for column in range(min(self.width, 30)))
        found = ", ".join(f"{number} ({name[:30]})" for number, name in enumerate(names, 1))
        return CorsimError(f"{self.where}: {problem}. Its columns are {found}; give {option}")


def _has_number(line: Line) -> bool:
    return len(line.cells) > 2 and any(to_number(cell) is not None for cell in line.cells)


def _is_comment(line: Line) -> bool:
    return line.cells[0].startswith("#") and (not _has_number(line) or line.cells[0][1:2] in ("", " "))


def _names_words(line: Line) -> bool:
    return sum(bool((m := _WORD.fullmatch(column_key(cell))) and (m[2] or m[3])) for cell in line.cells) >= 2


def _is_data(line: Line, numeric: bool) -> bool:
    if _is_comment(line) or len(line.cells) < 2 or (_names_words(line) and not _has_number(line)):
        return False
    return _has_number(line) or not numeric


def _heads_raters(line: Line) -> bool:
    """A header has numbers in it when raters are headed 1, 2, 3."""
    numbers = [number for cell in line.cells if (number := to_number(cell)) is not None]
    counted_up = len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))
    return counted_up and (len(numbers) > 4 or _names_words(line)) or _names_words(line) and numbers == [1, 2]
