"""The text field of corpora that are tables or JSON records."""

import csv
import html
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.files.config import parse_json
from corsimtools.base.files.reading import MAX_LINE, split_lines
from corsimtools.base.files.sources import label
from corsimtools.base.tables.sheets import column_key

Pieces = Iterator[str]
TEXT_FIELDS = ("text", "content", "body", "sentence", "article", "tweet", "review", "comment", "fulltext")
HEAD_LINES = 30
_TAG = re.compile(
    r"</?(?:(br|p|div|li|ul|ol|h[1-6]|hr|t[dhr]|table|img)|a|b|i|u|em|strong|span|font)\b[^<>]{0,999}>", re.I
)
_SEPARATORS = "\t,;|"


def starts_a_table(lines: list[str]) -> bool:
    """A header of short names with a text field among them, over a row of as many cells."""
    if not (header := _find_header(lines[:4], None)):
        return False
    at, separator, _ = header
    names, *rows = islice(csv.reader(lines[at:], delimiter=separator), 2)
    short = all(re.fullmatch(r"[\w.:-]*( [\w.-]+)?", name) for name in names)
    return short and len(names) > 1 and bool(rows) and (len(rows[0]) == len(names) or '"' in lines[at + 1])


def table_text(pieces: Pieces, path: str, field: str | None) -> Pieces:
    lines = split_lines(pieces, path)
    head = list(islice(lines, HEAD_LINES))
    if not (header := _find_header(head, field)):
        raise _no_text_field(label(path), next(filter(str.strip, head), "nothing"), field)
    at, separator, column = header
    csv.field_size_limit(MAX_LINE)
    body = (line + "\n" for line in chain(head[at:], lines))
    rows = (
        _tab_rows(body)
        if separator == "\t"
        else csv.reader(body, delimiter=separator, skipinitialspace=True, strict=True)
    )
    empty, number = 0, at
    try:
        names, number = next(rows), at + 1
        for number, row in enumerate(rows, at + 2):
            if any(row[len(names) :]) and column < len(names) - 1:
                raise CorsimError(f"{label(path)}, row {number}: has more cells than the header; quote the text")
            text = " ".join(row[column:]) if column == len(names) - 1 else "".join(row[column : column + 1])
            empty += any(row) and not text
            if row != names:
                yield _plain(text) + "\n"
    except csv.Error as error:
        raise CorsimError(
            f"{label(path)}, row {number + 1}: a quote is out of place, or the file is cut off"
        ) from error
    _remark_empty(path, empty)


def json_lines_text(pieces: Pieces, path: str, field: str | None) -> Pieces:
    lines = ((f"{label(path)}, line {n}", line) for n, line in enumerate(split_lines(pieces, path), 1) if line.strip())
    return _records(((where, parse_json(line, where)) for where, line in lines), path, field)


def json_text(pieces: Pieces, path: str, field: str | None) -> Pieces:
    text = "".join(islice(pieces, 1024))
    if any(pieces):
        raise CorsimError(f"{label(path)}: is too large for one JSON document; save it as JSON Lines")
    document = parse_json(text, label(path))
    records = document if isinstance(document, list) else [document]
    return _records(((f"{label(path)}, item {n}", record) for n, record in enumerate(records, 1)), path, field)


def _text_field(names: list[str], field: str | None) -> str | None:
    keys = {column_key(name): name for name in reversed(names)}
    return next((keys[key] for key in ([column_key(field)] if field else TEXT_FIELDS) if key in keys), None)


def _find_header(lines: list[str], field: str | None) -> tuple[int, str, int] | None:
    """The header's line, its separator, and the column of the text."""
    for at, line in enumerate(lines):
        for separator in sorted(_SEPARATORS, key=line.count, reverse=True):
            names = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])
            if (name := _text_field(names, field)) is not None:
                return at, separator, names.index(name)
    return None


def _no_text_field(where: str, names: str, field: str | None) -> CorsimError:
    return CorsimError(
        f"{where}: no field is named '{field or 'text'}' among: {names[:200]}; "
        "name the right one with --text-field, or read the file as it stands with --format text"
    )


def _tab_rows(lines: Pieces) -> Iterator[list[str]]:
    """Rows of TSV, whose writers may or may not quote. A quote counts only where it closes at the end of a cell."""
    waiting: list[str] = []
    while line := (waiting.pop(0) if waiting else next(lines, "")):
        taken = [line]

        def following(taken: list[str] = taken) -> Pieces:
            yield taken[0]
            while len(taken) < 1000 and (more := waiting.pop(0) if waiting else next(lines, "")):
                taken.append(more)
                yield more

        try:
            yield next(csv.reader(following(), delimiter="\t", strict=True), [])
        except csv.Error:
            waiting[:0] = taken[1:]
            yield line.rstrip("\n").split("\t")


def _records(records: Iterator[tuple[str, Any]], path: str, field: str | None) -> Pieces:
    name, empty = None, 0
    for where, record in records:
        if isinstance(record, dict):
            if name is None and (name := _text_field(list(record), field)) is None:
                raise _no_text_field(where, ", ".join(record), field)
            record = record.get(name)
        if isinstance(record, list) and all(isinstance(part, str) for part in record):
            record = (" " if all(" " not in part for part in record) else "\n").join(record)  # tokens, or sentences
        if isinstance(record, dict | list):
            raise CorsimError(f"{where}: its field '{name}' is not text; name another with --text-field")
        empty += not record
        yield _plain(str(record or "")).encode(errors="surrogatepass").decode(errors="replace") + "\n"
    _remark_empty(path, empty)


def _plain(text: str) -> str:
    """Scraped fields often keep some HTML."""
    if "<" in text:
        text = _TAG.sub(lambda tag: "\n" if tag[1] else "", text)
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def _remark_empty(path: str, rows: int) -> None:
    if rows:
        remark(f"{label(path)}: {counted(rows, 'record')} had no text")
