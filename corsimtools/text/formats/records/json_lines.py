"""JSON Lines: one record after another, though a record may take several lines."""

import re
from collections.abc import Iterator
from typing import Any

from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.records.documents import record_documents
from corsimtools.text.formats.records.json_values import JsonText, without_surrogates
from corsimtools.text.formats.records.nested import flattened

_RECORD = re.compile(r'\{ *("[^"\n]*" *:.*)?\}\s*')


def recognises(file: CorpusFile) -> bool:
    """If the first line is not a whole record, the reader of JSON takes the file."""
    return len(file.first_lines) > 1 and all(map(_RECORD.fullmatch, file.first_lines[:2]))


def read(file: CorpusFile) -> Iterator[Document]:
    return json_documents(file, _values(JsonText(file.text(), file.where)))


def json_documents(file: CorpusFile, values: Iterator[Any]) -> Iterator[Document]:
    return record_documents(file, (without_surrogates(flattened(value)) for value in values), "field")


def _values(text: JsonText) -> Iterator[Any]:
    while text.peek():
        yield text.value()
        text.take(",")
