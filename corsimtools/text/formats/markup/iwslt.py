"""IWSLT's talks: a sentence on each line, among lines of metadata such as `<talkid>7</talkid>`."""

import re
from collections.abc import Iterator

from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile, Start
from corsimtools.text.formats.markup import xml
from corsimtools.text.formats.markup.rules import XML
from corsimtools.text.formats.scraps import without_entities

_METADATA = ("url", "keywords", "speaker", "talkid", "title", "description", "reviewer", "translator")
_ELEMENT = re.compile(rf"\s*<({'|'.join(_METADATA)})\b[^<>]*>(.*?)(?:</\1>)?\s*")
_WRAPPER = re.compile(r"\s*</?doc\b[^<>]*>\s*")


def recognises(file: CorpusFile) -> bool:
    return file.root in (*_METADATA, "doc", "mteval") and "</talkid>" in file.opening


def read(file: CorpusFile) -> Iterator[Document]:
    if file.root == "mteval":  # the development and test sets are whole XML
        return xml.read(file, XML._replace(fields=XML.fields.union(_METADATA)))
    file.refuse_text_field("a file of IWSLT's talks")
    return file.documents(_stream(file))


def _stream(file: CorpusFile) -> Iterator[str | Start]:
    """A talk's fields come before its text, except for the credits of its translation, which are no fields."""
    fields: dict[str, str] = {}
    for line in file.lines():
        if element := _ELEMENT.fullmatch(line):
            file.account.leave_out("line", "of metadata")
            if element[1] not in ("reviewer", "translator"):
                fields[element[1]] = without_entities(element[2].strip())
        elif line.strip() and not _WRAPPER.fullmatch(line):
            if fields:
                yield Start(fields.pop("talkid", file.name), fields)
                fields = {}
            yield without_entities(line) + "\n"
