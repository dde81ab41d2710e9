"""CoNLL-U and CoNLL-U Plus: a line for each sentence, and a document for each `newdoc`."""

import re
from collections.abc import Iterator

from corsimtools.base.errors import CorsimError
from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile, Start
from corsimtools.text.formats.scraps import plain_lemma, without_bracket_codes

_COLUMNS = ["id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"]
_FIRST_ROW = re.compile(r"(1|1-\d+|0\.1)(\t[^\t]+){5}\t(\d+|_)(\t[^\t]+){3}\s*")
_DECLARATION = re.compile(r"#\s*global\.columns\s*=\s*(.*)")
_ID = re.compile(r"\d{1,9}[.-]\d{1,9}")  # of a contraction or an empty node
_NEWDOC = re.compile(r"#\s*newdoc(?:[ _]id\s*=?(.*))?\s*")
_DOCUMENT_FIELD = re.compile(r"#\s*(meta::|newdoc[ _]|doc[._])?([\w.-]+)\s*=(.*)")
_OF_A_SENTENCE = ("sent", "text", "newpar", "global", "s_", "translit")  # how their comments' names begin


def recognises(file: CorpusFile) -> bool:
    first_row = next((line for line in file.first_lines if not line.startswith("#")), "")
    return bool(_DECLARATION.match(file.opening) or _FIRST_ROW.fullmatch(first_row))


def read(file: CorpusFile) -> Iterator[Document]:
    declared = _DECLARATION.match(file.opening)
    names = declared[1].lower().split() if declared else _COLUMNS
    return file.documents(_stream(file, names, file.field_among("column", names, default="form")))


def _stream(file: CorpusFile, names: list[str], name: str) -> Iterator[str | Start]:
    documents = found = missing = 0
    for paragraph in file.paragraphs():
        comments, rows = _sentence(paragraph, names, file.where)
        if newdoc := next(filter(None, map(_NEWDOC.fullmatch, comments)), None):
            documents += 1
            yield Start((newdoc[1] or "").strip() or f"{file.name}:{documents}", _fields(comments))
        values = _values(rows, names, name)
        if words := [value for value in values if value != "_"]:
            file.account.choose(f"the column '{name}'", "word", len(words))
            yield without_bracket_codes(" ".join(words)) + "\n"
        found += len(words)
        missing += len(values) - len(words)
    if missing and not found:
        raise CorsimError(f"{file.where}: its column '{name}' is empty; name another with --text-field")
    file.account.leave_out("word", f"with no {name}", missing)


def _sentence(lines: list[tuple[int, str]], names: list[str], where: str) -> tuple[list[str], list[list[str]]]:
    """Its comments and its rows. Where the first column is no id, a row may begin with the word `#`."""
    comments, rows = [], []
    has_ids = names[0] == "id"
    for number, line in lines:
        cells = line.rstrip("\t ").split("\t")
        if len(cells) == len(names) and (not has_ids or cells[0].isdecimal() or _ID.fullmatch(cells[0])):
            rows.append(cells)
        elif line.startswith("#"):
            comments.append(line)
        else:
            raise CorsimError(f"{where}, line {number}: is not a CoNLL-U row of {len(names)} cells, or is cut off")
    return comments, rows


def _values(rows: list[list[str]], names: list[str], name: str) -> list[str]:
    """A contraction's form is as it was written; its parts have the lemmas and tags."""
    column = names.index(name)
    if names[0] == "id":
        rows = list(_as_written(rows, column)) if name == "form" else [row for row in rows if row[0].isdecimal()]
    if name != "lemma":
        return [row[column] for row in rows]
    form = names.index("form") if "form" in names else column
    return [plain_lemma(row[column], row[form]) for row in rows]


def _as_written(rows: list[list[str]], form: int) -> Iterator[list[str]]:
    """A contraction such as `1-2` stands for its parts. An empty node such as `3.1` was never written."""
    covered = 0
    for row in rows:
        if not row[0].isdecimal():
            first, is_contraction, last = row[0].partition("-")
            if is_contraction and row[form] != "_":
                covered = int(last) - int(first) + 1
                yield row
        elif covered > 0:
            covered -= 1
        else:
            yield row


def _fields(comments: list[str]) -> dict[str, str]:
    """After `sent_id`, a comment such as `speaker` is about that sentence, unless it is marked as the document's."""
    fields, in_sentence = {}, False
    for match in filter(None, map(_DOCUMENT_FIELD.fullmatch, comments)):
        mark, name, value = match.groups()
        in_sentence = in_sentence or name == "sent_id"
        if name != "id" and (mark or not (in_sentence or name.startswith(_OF_A_SENTENCE))):
            fields[name] = value.strip()
    return fields
