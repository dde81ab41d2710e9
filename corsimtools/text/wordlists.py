"""Lists of words, one a line, as people keep them: perhaps with a heading, ranks or counts."""

import re
from collections.abc import Sequence

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.sources import PathLike, label
from corsimtools.base.tables.sheets import column_key, parse_sheet, to_number
from corsimtools.base.tables.table import Table

_HEADINGS = {"word", "words", "target", "targets", "term", "token", "type", "lemma", "form"}


def format_word_list(words: Sequence[str]) -> str:
    """One a line, under a heading only if the first could be mistaken for one."""
    rows = Table("words", ("word",), [{"word": word} for word in words]).to_tsv()
    return rows if column_key(words[0]) in _HEADINGS else rows.removeprefix("word\n")


def parse_word_list(text: str, path: PathLike) -> list[str]:
    """The words as they are written, in order."""
    text = re.sub("(?m)^# .*", "", text)
    rows = [line.cells for line in parse_sheet(text, path, "\t;, ")]
    if (width := sorted(map(len, rows))[len(rows) // 2]) == 1:  # so a comma or a space is part of its word
        rows = [line.cells for line in parse_sheet(re.sub("(?m)[,;]+$", "", text), path, "\t")]
    while width > 1 and len(rows[0]) != width:  # a title
        rows.pop(0)
    for at, row in enumerate(rows[:4]):
        headings = [column for column, cell in enumerate(row) if column_key(cell) in _HEADINGS]
        numbers = any(to_number(cell) is not None for cell in row)
        if len(headings) == 1 and not numbers and (width > 1 or at == 0) and len(rows) > at + 1:
            return [row[headings[0]] for row in rows[at + 1 :] if len(row) > headings[0] and row[headings[0]]]
    if width == 1:
        return [next(filter(None, row)) for row in rows]
    words = [[cell for cell in row if cell and to_number(cell) is None] for row in rows]
    if len(rows) == 1 or all(len(found) <= 1 for found in words[1:]):
        listed = [word for found in words[len(rows) > 1 and len(words[0]) > 1 :] for word in found]
        if listed:
            return listed
    raise CorsimError(f"{label(path)}: is not a list of words; put one word on each line, or head its column 'word'")
