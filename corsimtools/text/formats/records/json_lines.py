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
    records = (record for value in values for record in _on_page(value))
    return record_documents(file, (without_surrogates(flattened(record)) for record in records), "field")


def _on_page(value: Any) -> list[Any]:
    """The records on a page of results from Twitter or Reddit. Any other value is itself a record."""
    posts = value.get("data") if isinstance(value, dict) and "text" not in value else None
    if isinstance(posts, dict) and value.get("kind") == "Listing":
        return [child.get("data") for child in posts.get("children") or [] if isinstance(child, dict)]
    is_page = isinstance(posts, list) and all(isinstance(post, dict) and "text" in post for post in posts)
    return posts if posts and is_page else [value]


def _values(text: JsonText) -> Iterator[Any]:
    while text.peek():
        yield text.value()
        text.take(",")
