"""The running text inside each kind of corpus file. Markup and field names never become words."""

import re
from collections.abc import Callable
from itertools import chain

from corsimtools.base.errors import CorsimError, unknown
from corsimtools.base.files.reading import split_lines
from corsimtools.base.files.sources import extension, label
from corsimtools.text.formats import records
from corsimtools.text.formats.records import HEAD_LINES, Pieces


def running_text(pieces: Pieces, path: str, layout: str | None, field: str | None) -> Pieces:
    """The text of a file whose layout is given, or else told from its first lines."""
    head = next(pieces, "")
    layout = layout or _recognise(head.lstrip(), path, field)
    if layout not in LAYOUTS:
        raise unknown("--format", layout, LAYOUTS)
    return LAYOUTS[layout](chain([head], pieces), path, field)


def _recognise(head: str, path: str, field: str | None) -> str:
    lines = [line for line in head.split("\n", HEAD_LINES)[:HEAD_LINES] if line.strip()]
    data = [line for line in lines if not line.startswith("#")]
    if re.match(r"(<\?xml[^>]*>\s*)?<mediawiki\b", head):
        return "mediawiki"
    if re.match(r"<(\?xml|!doctype|html\b|doc\b|tei\b)", head, re.IGNORECASE) or extension(path) in (".xml", ".html"):
        return "xml"
    if re.match(r'\[\s*\{\s*"', head):
        return "json"
    if re.match(r'\{"[^"\n]*"\s*:|\{ +"[^"\n]*"\s*:', head) or extension(path) in (".jsonl", ".ndjson"):
        return "jsonl"
    if extension(path) == ".json":
        return "json"
    if extension(path) in (".conllu", ".conll") or (data and re.fullmatch(r"1(-\d+)?(\t[^\t]+){9}", data[0])):
        return "conllu"
    if field or records.starts_a_table(lines):
        return "csv"
    if lines and sum(bool(re.fullmatch(r"\d+\t[^\t]+\s*", line)) for line in lines) > 0.8 * len(lines):
        return "numbered"
    return "csv" if extension(path) in (".csv", ".tsv") else "text"


def _numbered(pieces: Pieces, path: str, field: str | None) -> Pieces:
    return (re.sub(r"^\d+\t", "", line) + "\n" for line in split_lines(pieces, path))


def _conllu(pieces: Pieces, path: str, field: str | None) -> Pieces:
    """Each sentence's words as they were written: a contraction, not the parts that the treebank splits it into."""
    from conllu.exceptions import ParseException
    from conllu.parser import parse_id_value

    covered = 0
    for number, line in enumerate(split_lines(pieces, path), 1):
        if not line.strip():
            covered = 0
            yield "\n"
        elif not line.startswith("#"):
            cells = line.split("\t")
            try:
                index = parse_id_value(cells[0]) if len(cells) == 10 else None
            except ParseException:
                index = None
            if index is None:
                raise CorsimError(f"{label(path)}, line {number}: is not a CoNLL-U row of ten cells, or is cut off")
            if (isinstance(index, int) and index > covered) or (isinstance(index, tuple) and index[1] == "-"):
                covered = index if isinstance(index, int) else index[2]
                yield cells[1] + " "


def _mediawiki(pieces: Pieces, path: str, field: str | None) -> Pieces:
    from corsimtools.text.formats.markup import wiki_articles

    return wiki_articles(pieces, path)


def _xml(pieces: Pieces, path: str, field: str | None) -> Pieces:
    from corsimtools.text.formats.markup import without_tags

    return without_tags(pieces, path)


LAYOUTS: dict[str, Callable[[Pieces, str, str | None], Pieces]] = {
    "text": lambda pieces, path, field: pieces,
    "csv": records.table_text,
    "jsonl": records.json_lines_text,
    "json": records.json_text,
    "numbered": _numbered,
    "conllu": _conllu,
    "mediawiki": _mediawiki,
    "xml": _xml,
}
