"""CSV and TSV, in any dialect, with a header or without."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from corsimtools.base.errors import CorsimError
from corsimtools.base.tables.separators import SAMPLE_LINES, QuoteError, find_separator, split_rows
from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.records.documents import record_documents
from corsimtools.text.formats.records.fields import names_text, text_name
from corsimtools.text.formats.records.rows import row_records
from corsimtools.text.formats.records.tokens import headed_as_tokens

_SEPARATORS = "\t,;|"
_HEADING = re.compile(r'"?([\w.:#-]+( [\w.#-]+)?|)"?')  # with no space before it, as a word after a comma has
_SPACED_HEADER = re.compile(r"(\w+[,;] )*text([,;] \w+)*")
_ID_AND_TAB = re.compile(r"[^\t]{0,30}\d[.:]?\t|[!-~]*\d[!-~]*\t")
_ID_AND_SEPARATOR = re.compile(r'"?([\w.-]*\d)"?([,;|])[^\s\d]', re.ASCII)
_HALF_LINES = re.compile(r"([^\t]{1,60} [^\t ]{0,30}[^\W\d][,;]?) *+\t++ *+([^\t]++)\s*+")
_TITLE_LINES = 4
_TOP_LINES = 10
_EVEN_SHARE = 0.9  # of the lines, which a table has as many tabs in as in its first
_FEWEST_ROWS = 5  # before the same number of tabs on every line is taken for more than chance
_LONGEST_ID = 100
_EXCEL_NOTE = re.compile(r"(?i)sep=(.)")


def recognises(file: CorpusFile) -> bool:
    fewest_rows = 1 if file.options.text_field else _FEWEST_ROWS
    return bool(_headed_by(file)) or _has_even_tabs(file.first_lines, fewest_rows) or _has_ids(file.first_lines)


def read(file: CorpusFile) -> Iterator[Document]:
    lines = file.lines()
    head = list(islice(lines, min(SAMPLE_LINES, len(file.first_lines) + _TITLE_LINES)))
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
    """The separator of a header near the top, over rows of as many cells."""
    top = file.opening.split("\n", _TOP_LINES)[:_TOP_LINES]  # the last may be a long row's start
    lines = list(filter(str.strip, top))
    for at, header in enumerate(lines[:_TITLE_LINES], 1):
        for separator in filter(header.__contains__, _SEPARATORS):
            if _is_header(header, separator, file.options.text_field) and _may_fit(lines[at:], header, separator):
                return separator
    return None


def _may_fit(rows: list[str], header: str, separator: str) -> bool:
    """A quoted cell may run over any number of lines."""
    full = sum(row.count(separator) >= header.count(separator) for row in rows)
    return bool(rows) and (2 * full >= len(rows) or any('"' in row for row in rows))


def _is_header(line: str, separator: str, given: str | None) -> bool:
    """Short names, one of them for text."""
    if _SPACED_HEADER.fullmatch(line):
        return True
    cells = line.split(separator)
    if not all(map(_HEADING.fullmatch, cells)):
        return False
    names = [cell.strip('"') for cell in cells]
    return names_text(names, given) or headed_as_tokens(names) is not None


def _has_even_tabs(lines: list[str], fewest_rows: int) -> bool:
    """Tabs that indent a line or trail after it part no cells."""
    tabs = Counter(line.strip().count("\t") for line in lines)
    if not lines or tabs[0] > (1 - _EVEN_SHARE) * len(lines):
        return False
    if all(_ID_AND_TAB.match(line, 0, _LONGEST_ID) for line in lines):
        return True
    return len(lines) >= fewest_rows and max(tabs.values()) >= _EVEN_SHARE * len(lines) and not _is_verse(lines)


def _is_verse(lines: list[str]) -> bool:
    """With a tab at the caesura, after which the sentence goes on in lower case."""
    halves = [match.groups() for match in map(_HALF_LINES.fullmatch, lines) if match]
    openings = {first for first, second in halves if second[0].islower()}
    return 2 * len(openings) > len(lines) and any(first[0].isupper() for first in openings)


def _has_ids(lines: list[str]) -> bool:
    """Such as `7,"Rye is ripe."` or `LJ001-0001|Rye is ripe.` on every line, perhaps under a header."""
    rows = lines[1:]
    starts = [start for row in rows if (start := _ID_AND_SEPARATOR.match(row, 0, _LONGEST_ID))]
    ids, separators = {start[1] for start in starts}, {start[2] for start in starts}
    return len(rows) >= _FEWEST_ROWS and len(ids) == len(rows) and len(separators) == 1
