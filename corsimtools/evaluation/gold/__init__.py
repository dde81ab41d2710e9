"""Word-similarity gold files: which rows are pairs, and which columns hold the words and the score."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.files.reading import read_small_text
from corsimtools.base.files.sources import PathLike, Source, label, name_sources
from corsimtools.base.tables.sheets import is_missing, parse_sheet, to_number
from corsimtools.evaluation.gold.columns import Sheet

_TAGGED = re.compile(r"(.+)[-_./#|](n|v|j|a|r|nn|vb|jj|rb|noun|verb|adj|adv)", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Gold:
    name: str
    pairs: list[tuple[str, str]]
    scores: np.ndarray
    score_column: str = ""

    def to_tsv(self) -> str:
        rows = (f"{a}\t{b}\t{score!r}\n" for (a, b), score in zip(self.pairs, self.scores.tolist(), strict=True))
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
    sheet = Sheet(parse_sheet(read_small_text(path), path), label(path), scored=scores is None)
    first, second = sheet.word_columns(word_columns)
    if scores is None:
        columns = sheet.score_columns(score_column, (first, second))
        values = [_mean([sheet.cell(line, column) for column in columns]) for line in sheet.lines]
        taken = sheet.describe(columns)
    else:
        values, taken = _separate_scores(scores, len(sheet.lines), label(path)), label(scores)
    pairs = [(sheet.cell(line, first), sheet.cell(line, second)) for line in sheet.lines]
    whole = [value is not None and all(pair) for pair, value in zip(pairs, values, strict=True)]
    if not any(whole):
        raise CorsimError(f"{label(path)}: no row has two words and a number in {taken}; try --score-column")
    remark(f"{label(path)}: {counted(sum(whole), 'pair')}, with the score from {taken}")
    if skipped := [line.number for line, kept in zip(sheet.lines, whole, strict=True) if not kept]:
        lines = ", ".join(map(str, skipped[:8])) + ", ..." * (len(skipped) > 8)
        remark(f"{label(path)}: skipped {counted(len(skipped), 'row')} without two words and a score (line {lines})")
    pairs = _untagged([pair for pair, kept in zip(pairs, whole, strict=True) if kept], label(path))
    return Gold(name, pairs, np.array([value for value, kept in zip(values, whole, strict=True) if kept]), taken)


def _mean(cells: list[str]) -> float | None:
    numbers = [number for cell in cells if (number := to_number(cell)) is not None]
    return sum(numbers) / len(numbers) if numbers else None


def _separate_scores(path: PathLike, pairs: int, pairs_file: str) -> list[float | None]:
    cells = [line.cells[-1] for line in parse_sheet(read_small_text(path), path, "\t")]
    if len(cells) == pairs + 1 and to_number(cells[0]) is None and not is_missing(cells[0]):
        cells = cells[1:]
    if len(cells) != pairs:
        raise CorsimError(
            f"{label(path)}: has {counted(len(cells), 'score')}, and {pairs_file} has {counted(pairs, 'pair')}"
        )
    return [to_number(cell) for cell in cells]


def _untagged(pairs: list[tuple[str, str]], where: str) -> list[tuple[str, str]]:
    """Take off part-of-speech suffixes such as `-n`, if nearly every word has one."""
    tags = Counter(match and match[2] for pair in pairs for match in map(_TAGGED.fullmatch, pair))
    if tags[None] > 0.1 * tags.total():
        return pairs
    remark(f"{where}: took part-of-speech suffixes off the words")
    words = [match[1] if (match := _TAGGED.fullmatch(word)) else word for pair in pairs for word in pair]
    return list(zip(words[::2], words[1::2], strict=True))
