"""JSON: an array of records, or an object that holds them."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from corsimtools.text.documents import Document
from corsimtools.text.formats.account import Account
from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.records.fields import text_name
from corsimtools.text.formats.records.json_lines import json_documents
from corsimtools.text.formats.records.json_values import JsonText

_OPENING = re.compile(r'(\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*\[\s*"|\[\s*"[^"\n]*"\s*,\s*"')
_ASSIGNMENT = re.compile(r"window\.YTD\.[\w.]+ = ")  # before the array, in the archive of a Twitter account
_ARRAY_LINES = re.compile(r"\[.*\]\s*\n\[")


def recognises(file: CorpusFile) -> bool:
    return bool(_OPENING.match(file.opening) or _ASSIGNMENT.match(file.opening))


def read(file: CorpusFile) -> Iterator[Document]:
    pieces = file.text()
    if assignment := _ASSIGNMENT.match(file.opening):
        pieces = chain([next(pieces).replace(assignment[0], "", 1)], pieces)
    return json_documents(file, _records(JsonText(pieces, file.where), file))


def _records(text: JsonText, file: CorpusFile) -> Iterator[Any]:
    is_first = True
    has_token_lists = file.opening.startswith('["') and bool(_ARRAY_LINES.match(file.opening))
    while text.peek():
        if not has_token_lists and text.take("["):
            yield from text.items()
        else:
            value = text.value()
            is_whole_file = is_first and not text.peek()
            yield from _within(value, file) if is_whole_file else [value]
        is_first = False


def _within(value: Any, file: CorpusFile) -> list[Any]:
    """The records of a file that is one object: in a list in it, under their ids, or in columns as pandas has them."""
    if not isinstance(value, dict) or not value:
        return [value]
    strings = [name for name, inner in value.items() if isinstance(inner, str)]
    if file.options.text_field in strings or any(map(text_name, strings)):
        return [value]
    if lists := [inner for inner in value.values() if isinstance(inner, list) and inner and isinstance(inner[0], dict)]:
        return _alike(lists, file.account)
    if len(strings) == len(value) > 1 and all(re.search(r"\d", name) for name in strings):
        return [{"id": name, "text": text} for name, text in value.items()]
    if not all(isinstance(inner, dict) for inner in value.values()):
        return [value]
    rows = next(iter(value.values()))
    if rows and all(row.isdecimal() for row in rows):
        return [{name: column.get(row) for name, column in value.items()} for row in rows]
    return [{"id": name, **record} for name, record in value.items()] if len(value) > 1 else [value]


def _alike(lists: list[list[Any]], account: Account) -> list[Any]:
    """The records of the longest list, and of any that only adds or lacks fields, as `test` may beside `train`."""
    fields = max(lists, key=len)[0].keys()
    alike = [records for records in lists if records[0].keys() <= fields or records[0].keys() >= fields]
    account.leave_out("list", "with other fields", len(lists) - len(alike))
    return list(chain.from_iterable(alike))
