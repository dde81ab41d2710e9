"""Word-similarity gold files: which rows are pairs, and which columns hold the words and the score."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.files.sources import PathLike, Source, label, name_sources
from corsimtools.base.tables.reading import parse_sheet, read_sheet_text
from corsimtools.base.tables.sheets import is_missing, to_number
from corsimtools.base.tables.table import escape
from corsimtools.evaluation.gold.columns import find_score_columns, find_word_columns
from corsimtools.evaluation.gold.sheet import Sheet

_TAGGED = re.compile(r"(.+)[-_./#|](n|v|j|a|r|nn|vb|jj|rb|noun|verb|adj|adv)", re.IGNORECASE)
_UNTAGGED_SHARE = 0.1  # the most words without a suffix that a tagged file has
_LINES_NAMED = 8

Pairs = list[tuple[str, str]]


@dataclass(frozen=True, eq=False, repr=False)
class Gold:
    name: str
    pairs: Pairs
    scores: np.ndarray
    score_column: str = ""
    tags: Pairs | None = None  # the part-of-speech suffixes that were taken off the words; "" where one had none

    def __repr__(self) -> str:
        return f"<Gold {self.name}: {counted(len(self.pairs), 'pair')}>"

    def to_tsv(self) -> str:
        rows = []
        for at, (pair, score) in enumerate(zip(self.pairs, self.scores.tolist(), strict=True)):
            tags = self.tags[at] if self.tags else ("", "")
            first, second = (f"{word}-{tag}" if tag else word for word, tag in zip(pair, tags, strict=True))
            rows.append(f"{escape(first)}\t{escape(second)}\t{score!r}\n")
        return "word1\tword2\tscore\n" + "".join(rows)


def all_entries(golds: Sequence[Gold]) -> list[str]:
    """Each word or phrase of the files, once."""
    return list(dict.fromkeys(entry for gold in golds for pair in gold.pairs for entry in pair))


def read_gold(
    source: PathLike | Source,
    score_column: str | None = None,
    word_columns: str | None = None,
    scores: PathLike | None = None,
) -> Gold:
    """Read word pairs and their scores. Columns are named, or numbered from 1; `scores` is a file of one a line."""
    name, path = name_sources([source])[0]
    sheet = Sheet(parse_sheet(read_sheet_text(path), path), label(path), scored=scores is None)
    first, second = find_word_columns(sheet, word_columns)
    if scores is None:
        columns = find_score_columns(sheet, score_column, (first, second))
        values = [_mean([sheet.cell(line, column) for column in columns]) for line in sheet.lines]
        taken = sheet.describe(columns)
    else:
        values, taken = _separate_scores(scores, len(sheet.lines), label(path)), label(scores)
    pairs, kept, skipped = [], [], []
    for line, value in zip(sheet.lines, values, strict=True):
        pair = sheet.cell(line, first), sheet.cell(line, second)
        if value is None or not all(pair):
            skipped.append(line.number)
        else:
            pairs.append(pair)
            kept.append(value)
    if not pairs:
        raise CorsimError(f"{label(path)}: no row has two words and a number in {taken}; try --score-column")
    remark(f"{label(path)}: {counted(len(pairs), 'pair')}, with the score from {taken}")
    _remark_on_skipped(skipped, label(path))
    pairs, tags = _split_off_tags(pairs, label(path))
    return Gold(name, pairs, np.array(kept), taken, tags)


def _remark_on_skipped(numbers: list[int], where: str) -> None:
    if numbers:
        lines = ", ".join(map(str, numbers[:_LINES_NAMED]))
        if len(numbers) > _LINES_NAMED:
            lines += ", ..."
        remark(f"{where}: skipped {counted(len(numbers), 'row')} without two words and a score (line {lines})")


def _mean(cells: list[str]) -> float | None:
    numbers = [number for cell in cells if (number := to_number(cell)) is not None]
    return sum(numbers) / len(numbers) if numbers else None


def _separate_scores(path: PathLike, pairs: int, pairs_file: str) -> list[float | None]:
    cells = [line.cells[-1] for line in parse_sheet(read_sheet_text(path), path, "\t")]
    if len(cells) == pairs + 1 and to_number(cells[0]) is None and not is_missing(cells[0]):
        cells = cells[1:]
    if len(cells) != pairs:
        raise CorsimError(
            f"{label(path)}: has {counted(len(cells), 'score')}, and {pairs_file} has {counted(pairs, 'pair')}"
        )
    return [to_number(cell) for cell in cells]


def _split_off_tags(pairs: Pairs, where: str) -> tuple[Pairs, Pairs | None]:
    """Take off part-of-speech suffixes such as `-n`, if nearly every word has one."""
    parts = [(_word_and_tag(first), _word_and_tag(second)) for first, second in pairs]
    tags = [(first[1], second[1]) for first, second in parts]
    if sum(pair.count("") for pair in tags) > _UNTAGGED_SHARE * 2 * len(pairs):
        return pairs, None
    remark(f"{where}: took part-of-speech suffixes off the words")
    return [(first[0], second[0]) for first, second in parts], tags


def _word_and_tag(entry: str) -> tuple[str, str]:
    match = _TAGGED.fullmatch(entry)
    return (match[1], match[2]) if match else (entry, "")
