"""CoNLL-U and CoNLL-U Plus: a line for each sentence, and a document for each `newdoc`."""

import re
from collections.abc import Iterator
from itertools import groupby

from corsimtools.base.errors import CorsimError
from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile, Start
from corsimtools.text.formats.scraps import plain_lemma, without_bracket_codes

_COLUMNS = ["id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"]
_FIRST_ROW = re.compile(r"(1|1-\d+|0\.1)(\t[^\t]+){5}\t(\d+|_)(\t[^\t]+){3}\s*")
_DECLARATION = re.compile(r"#\s*global\.columns\s*=\s*(.*)")
_ID = re.compile(r"\d{1,9}([.-])(\d{1,9})")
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
    for is_sentence, group in groupby(enumerate(file.lines(), 1), lambda numbered: bool(numbered[1].strip())):
        if not is_sentence:
            continue
        comments, values = _sentence(group, names, name, file.where)
        if newdoc := next(filter(None, map(_NEWDOC.fullmatch, comments)), None):
            documents += 1
            yield Start((newdoc[1] or "").strip() or f"{file.name}:{documents}", _fields(comments))
        if words := [value for value in values if value != "_"]:
            file.account.choose(f"the column '{name}'", "word", len(words))
            yield without_bracket_codes(" ".join(words)) + "\n"
        found, missing = found + len(words), missing + len(values) - len(words)
    if missing and not found:
        raise CorsimError(f"{file.where}: its column '{name}' is empty; name another with --text-field")
    file.account.leave_out("word", f"with no {name}", missing)


def _sentence(lines: Iterator[tuple[int, str]], names: list[str], name: str, where: str) -> tuple[list[str], list[str]]:
    """Its comments and its values. A contraction's form is as it was written; its parts have the lemmas and tags."""
    comments, values = [], []
    column, covered = names.index(name), 0
    form = names.index("form") if "form" in names else column
    for number, line in lines:
        cells = line.rstrip("\t ").split("\t")
        index = cells[0] if names[0] == "id" else "1"
        if line.startswith("#") and (names[0] == "id" or len(cells) != len(names)):
            comments.append(line)
        elif len(cells) == len(names) and index.isdecimal():
            if covered:
                covered -= 1
            else:
                values.append(plain_lemma(cells[column], cells[form]) if name == "lemma" else cells[column])
        elif len(cells) != len(names) or not (span := _ID.fullmatch(index)):
            raise CorsimError(f"{where}, line {number}: is not a CoNLL-U row of {len(names)} cells, or is cut off")
        elif span[1] == "-" and name == "form" and cells[column] != "_":
            covered = max(0, int(span[2]) - int(index.partition("-")[0]) + 1)
            values.append(cells[column])
    return comments, values


def _fields(comments: list[str]) -> dict[str, str]:
    """After `sent_id`, a comment such as `speaker` is about that sentence, unless it is marked as the document's."""
    fields, in_sentence = {}, False
    for match in filter(None, map(_DOCUMENT_FIELD.fullmatch, comments)):
        mark, name, value = match.groups()
        in_sentence = in_sentence or name == "sent_id"
        if name != "id" and (mark or not (in_sentence or name.startswith(_OF_A_SENTENCE))):
            fields[name] = value.strip()
    return fields
