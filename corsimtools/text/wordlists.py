"""Lists of words, one a line, as people keep them: perhaps with a heading, ranks or counts."""

import re
from collections.abc import Sequence

from corsimtools.base.errors import CorsimError, remark
from corsimtools.base.files.sources import PathLike, label
from corsimtools.base.tables.headers import find_header
from corsimtools.base.tables.reading import parse_sheet
from corsimtools.base.tables.sheets import Line, column_key, has_number, to_number, usual_width
from corsimtools.base.tables.table import Table

_HEADINGS = ("word", "words", "target", "targets", "term", "token", "form", "lemma", "type")  # the likeliest first
_ROUNDING = 0.99  # rounded shares may add up to a little more than their total
_TOTAL = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)


def format_word_list(words: Sequence[str]) -> str:
    """One a line, under a heading only if the first could be mistaken for one."""
    rows = Table("words", ("word",), [{"word": word} for word in words]).to_tsv()
    return rows if _starts_with_a_heading(words) else rows.removeprefix("word\n")


def parse_word_list(text: str, path: PathLike) -> list[str]:
    """The words as they are written, in order."""
    text = re.sub("(?m)^# .*", "", text)
    lines = parse_sheet(text, path, "\t;, ")
    if usual_width(lines) > 1:
        return _column_of_words(_without_total(lines, label(path)), label(path))
    lines = parse_sheet(re.sub("(?m)(?<![,;])[,;]+$", "", text), path, "\t")  # a comma or a space is part of its word
    words = [next(filter(None, line.cells)) for line in lines]
    if not _starts_with_a_heading(words):
        return words
    remark(f"{label(path)}: took its first line, '{words[0]}', for a heading")
    return words[1:]


def _starts_with_a_heading(words: Sequence[str]) -> bool:
    """`form` and `type` are words like any other, unless they alone are written with a capital."""
    if len(words) < 2 or column_key(words[0]) not in _HEADINGS:
        return False
    stands_out = not words[0].islower() and all(word == word.lower() for word in words[1:])
    return stands_out or words[0].lower() in ("word", "words")


def _without_total(lines: list[Line], where: str) -> list[Line]:
    """`total` is a word like any other, unless it comes last with a count that is no less than those above together."""
    *above, last = lines
    if len(above) < 2 or not any(map(_TOTAL.fullmatch, last.cells)):
        return lines
    for column, cell in enumerate(last.cells):
        counts = [to_number(line.cells[column]) or 0 for line in above if column < len(line.cells)]
        total = to_number(cell) or 0
        is_rank = counts[-2:] == [total - 2, total - 1]
        if not is_rank and 0 < _ROUNDING * sum(counts) <= total:
            remark(f"{where}: took its last row for a total, and left it out")
            return above
    return lines


def _column_of_words(lines: list[Line], where: str) -> list[str]:
    at = find_header(lines, _heads_words) if len(lines) > 1 else None
    if at is not None and _heads_words(lines[at].cells):
        keys = [column_key(cell) for cell in lines[at].cells]
        column = next(keys.index(heading) for heading in _HEADINGS if heading in keys)
        words = [line.cells[column] for line in lines[at + 1 :] if len(line.cells) > column and line.cells[column]]
        if not words:
            raise CorsimError(f"{where}: has no words under '{lines[at].cells[column]}'")
        return words
    width = usual_width(lines)
    first = next(at for at, line in enumerate(lines) if len(line.cells) == width)  # after any title
    rows = [[cell for cell in line.cells if cell and to_number(cell) is None] for line in lines[first:]]
    if len(rows) > 1 and not has_number(lines[first].cells):  # headings of its own
        rows = rows[1:]
    elif len(rows) == 1:  # a list on one line
        rows = [[word] for word in rows[0]]
    if max(map(len, rows), default=0) != 1:
        raise CorsimError(f"{where}: is not a list of words; put one word on each line, or head its column 'word'")
    return [row[0] for row in rows if row]


def _heads_words(cells: list[str]) -> bool:
    return len(cells) > 1 and any(column_key(cell) in _HEADINGS for cell in cells)
