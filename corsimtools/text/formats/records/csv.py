"""CSV and TSV, in any dialect, with a header or without."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from corsimtools.base.errors import CorsimError
from corsimtools.base.tables.separators import SAMPLE_LINES, QuoteError, find_separator, split_rows
from corsimtools.base.tables.sheets import column_key
from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.records.documents import record_documents
from corsimtools.text.formats.records.fields import is_code, text_name
from corsimtools.text.formats.records.rows import row_records

_SEPARATORS = "\t,;|"
_HEADING = re.compile(r'"?([\w.:#-]*( [\w.-]+)?)"?')  # with no space before it, as a word after a comma has
_TITLE_LINES = 4
_EVEN_SHARE = 0.9  # of the lines, which a table has as many tabs in as in its first
_FEWEST_ROWS = 5  # before the same number of tabs on every line is taken for more than chance
_EXCEL_NOTE = re.compile(r"(?i)sep=(.)")


def recognises(file: CorpusFile) -> bool:
    return bool(_headed_by(file)) or _has_even_tabs(file.first_lines) or _has_ids(file.first_lines)


def read(file: CorpusFile) -> Iterator[Document]:
    lines = file.lines()
    head = list(islice(lines, SAMPLE_LINES if len(file.first_lines) > _TITLE_LINES else _TITLE_LINES * 4))
    if head and (note := _EXCEL_NOTE.fullmatch(head[0])) and note[1] in _SEPARATORS:
        head[0], separator = "", note[1]
    else:
        separator = _headed_by(file) or _separator_of(head)
    try:
        yield from record_documents(file, row_records(file, split_rows(chain(head, lines), separator)), "column")
    except QuoteError as error:
        problem = "a quote is out of place, or the file is cut off"
        raise CorsimError(f"{file.where}, line {error.args[0]}: {problem}") from error


def _separator_of(head: list[str]) -> str:
    """A table of one column has commas only in its text."""
    first = next(filter(str.strip, head), "").strip(' "')
    if not text_name(first):
        return find_separator(head, _SEPARATORS)
    return "," if any(line.startswith('"') for line in head) else "\t"


def _headed_by(file: CorpusFile) -> str | None:
    """The separator of a header of short names, one of them for text, over a row of as many cells."""
    lines, given = file.first_lines[: _TITLE_LINES + 1], column_key(file.options.text_field or "") or None
    for header, row in zip(lines, lines[1:], strict=False):
        for separator in _SEPARATORS:
            if not 0 < header.count(separator) <= row.count(separator) and not (separator in header and '"' in row):
                continue
            names = [_HEADING.fullmatch(cell) for cell in header.split(separator)]
            if all(names) and any(text_name(name[1]) or column_key(name[1]) == given for name in names if name):
                return separator
    return None


def _has_even_tabs(lines: list[str]) -> bool:
    """Tabs that indent a line or trail after it part no cells."""
    tabs = Counter(line.strip().count("\t") for line in lines)
    if not lines or tabs[0] > (1 - _EVEN_SHARE) * len(lines):
        return False
    if all(is_code(line.partition("\t")[0]) and not line.startswith("\t") for line in lines):
        return True
    return len(lines) >= _FEWEST_ROWS and max(tabs.values()) >= _EVEN_SHARE * len(lines)


def _has_ids(lines: list[str]) -> bool:
    """Such as `7,"Rye is ripe."` or `LJ001-0001|Rye is ripe.` on every line, perhaps under a header."""
    starts = [re.match(r'"?([\w.-]*\d)"?([,;|])[^\s\d]', line[:100], re.ASCII) for line in lines[1:]]
    ids = {start[1] for start in starts if start}
    return len(starts) >= _FEWEST_ROWS and len(ids) == len(starts) and len({s[2] for s in starts if s}) == 1
