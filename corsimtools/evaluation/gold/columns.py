"""Works out which columns of a gold file hold the words and the score, or says what is ambiguous."""

import re

import numpy as np

from corsimtools.base.errors import CorsimError
from corsimtools.base.tables.sheets import column_key, to_number
from corsimtools.evaluation.gold.sheet import WORD_HEADING, Sheet

_LABEL = re.compile(r"pos|tag|part.?of|type|class|categ|relation|domain|lang|source|note|comment|gloss|translat")
_PART_OF_SPEECH = re.compile(r"pos\d?|partofspeech")
_SPREAD = re.compile(r"(?<![a-z])(sd|se|std\w*|stdev|dev\w*|var|variance|count|freq\w*|n|min|max|rank)(?![a-z])")
_SERIAL = re.compile(r"|(pair|row|item|q|s|sl|sr)?(id|no|nr|num|number|index|idx)|pair|row|unnamed:?0")
_MEAN = re.compile(r"mean|average|avg")
_PLAIN_MEAN = re.compile(r"(mean|average|avg)(score)?")
_SCORE = re.compile(r"sim|score|rating|gold|value|relatedness|rel$|human|judg|ws353|men$")
_RATER = re.compile(
    r"(?:annotator|annot|ann|rater|judge|subject|subj|sub|participant|coder|human|user|rating|score|[arsjp])?\d+"
)
_RANGE = re.compile(r"(\d{1,6})(?:-(\d{1,6}))?")
_STRAY_SHARE = 0.1  # a column with fewer cells than this share of the fullest holds notes
_TAG_SHARE = 0.25  # a column with fewer values than this share of the most varied holds tags or classes
_WITHIN_RATINGS = 0.9  # the share of rows in which a summary must lie between the lowest and the highest rating


def find_word_columns(sheet: Sheet, given: str | None) -> tuple[int, int]:
    columns = _named(sheet, given, "--word-columns") if given else _likely_words(sheet)
    if len(columns) != 2:
        raise sheet.ambiguous("cannot tell which two columns hold the words", "--word-columns, as in 1,2")
    return columns[0], columns[1]


def find_score_columns(sheet: Sheet, given: str | None, words: tuple[int, int]) -> list[int]:
    """The score's column, or the raters' columns that it is the mean of."""
    if given:
        return _named(sheet, given, "--score-column")
    numeric = [column for column in sheet.numeric if column not in words]
    columns = [column for column in numeric if not _is_serial(sheet, column, words)]
    columns = columns or [column for column in numeric if column > words[1]]
    if not columns:
        raise sheet.ambiguous(
            "has no column of scores", "--scores FILE if they are in a second file, or --score-column"
        )
    _refuse_split_decimals(sheet, columns)
    fullest = max(len(sheet.cells(column)) for column in columns)
    columns = [column for column in columns if len(sheet.cells(column)) > _STRAY_SHARE * fullest]
    if len(columns) == 1:
        return columns
    by_name = _by_name(sheet, columns) if sheet.header else []
    if chosen := by_name or _by_values(sheet, columns):
        return chosen
    raise sheet.ambiguous("more than one column could be the score", "--score-column")


def _likely_words(sheet: Sheet) -> list[int]:
    filled = [column for column in range(sheet.width) if 2 * len(sheet.cells(column)) > len(sheet.lines)]
    texts = [column for column in filled if column not in sheet.numeric]
    texts = [column for column in texts if not _PART_OF_SPEECH.fullmatch(sheet.key(column))]
    named = [column for column in texts if WORD_HEADING.fullmatch(sheet.key(column))]
    if len(named) == 2:
        return named
    if len(texts) > 2:
        texts = [column for column in texts if not _LABEL.search(sheet.key(column)) and not _is_id(sheet, column)]
    if len(texts) > 2:
        values = {column: len(set(sheet.cells(column))) for column in texts}
        texts = [column for column in texts if values[column] > _TAG_SHARE * max(values.values())]
    return texts


def _by_name(sheet: Sheet, columns: list[int]) -> list[int]:
    columns = [column for column in columns if not _SPREAD.search(sheet.name(column).lower())] or columns
    raters = [column for column in columns if _RATER.fullmatch(sheet.key(column))]
    if len(raters) == 1:
        raters = []
    others = [column for column in columns if column not in raters]
    if len(others) == 1 and not raters:
        return others
    scores = [column for column in others if _SCORE.search(sheet.key(column)) and _is_graded(sheet, column)]
    means = [column for column in others if _MEAN.search(sheet.key(column))]
    plain_means = [column for column in means if _PLAIN_MEAN.fullmatch(sheet.key(column))]
    plain_scores = [column for column in scores if sheet.key(column) in ("score", "simlex999")]
    unrivalled_means = means if set(scores) <= set(means) else []
    for found in (plain_means, unrivalled_means, plain_scores, scores):
        if len(found) == 1:
            return found
    return raters if not scores and not means and len(others) < len(raters) else []


def _by_values(sheet: Sheet, columns: list[int]) -> list[int]:
    """Raters give whole or half points. One column of finer values, within their range, is their summary."""
    values = np.array([[to_number(sheet.cell(line, column)) for column in columns] for line in sheet.lines], float)
    fine = (values * 2 % 1 > 0).any(axis=0)
    if fine.sum() != 1 or len(columns) < 3:
        return []
    summary, ratings = values[:, fine][:, 0], values[:, ~fine]
    inside = (np.fmin.reduce(ratings, axis=1) <= summary) & (summary <= np.fmax.reduce(ratings, axis=1))
    return [columns[int(np.argmax(fine))]] if inside.mean() > _WITHIN_RATINGS else []


def _refuse_split_decimals(sheet: Sheet, columns: list[int]) -> None:
    """`rye,oat,7,5` under a header of three: the decimal comma has been taken for a separator."""
    last_two = [sheet.width - 2, sheet.width - 1]
    if len(sheet.header) != sheet.width - 1 or columns[-2:] != last_two:
        return
    if all(cell.lstrip("-").isdigit() for column in last_two for cell in sheet.cells(column)):
        line = next(line for line in sheet.lines if len(line.cells) > len(sheet.header))
        raise CorsimError(
            f"{sheet.where}, line {line.number}: has more cells than the header; is a decimal comma unquoted?"
        )


def _is_graded(sheet: Sheet, column: int) -> bool:
    """Whether it has more than the two values of a yes or a no, if there are rows enough."""
    return len(set(sheet.cells(column))) > min(2, len(sheet.lines) - 2)


def _is_id(sheet: Sheet, column: int) -> bool:
    return sheet.key(column) == "id" or all(re.search(r"\d", cell) for cell in sheet.cells(column))


def _is_serial(sheet: Sheet, column: int, words: tuple[int, int]) -> bool:
    if sheet.name(column) and _SERIAL.fullmatch(sheet.key(column)):
        return True
    return column < words[0] and sheet.counts_rows(column) and not _SCORE.search(sheet.key(column))


def _named(sheet: Sheet, given: str, option: str) -> list[int]:
    """The columns that the user gave: names, numbers and ranges, between commas."""
    keys = [sheet.key(column) for column in range(sheet.width)]
    if column_key(given) in keys and not re.fullmatch(r"[\d,-]+", given):
        return [keys.index(column_key(given))]
    columns: list[int] = []
    for part in given.split(","):
        span = _RANGE.fullmatch(part.strip())
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (0, 0)
        if 0 < first <= last <= sheet.width:
            columns += range(first - 1, last)
        elif column_key(part) and column_key(part) in keys:
            columns.append(keys.index(column_key(part)))
        else:
            raise sheet.ambiguous(f"has no column '{part}'", option)
    return columns
