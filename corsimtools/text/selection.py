"""Choosing documents by their fields (--where), and giving them fields from a table (--metadata)."""

import operator
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.files.sources import PathLike, label
from corsimtools.base.tables.sheets import column_key
from corsimtools.text.documents import Document
from corsimtools.text.fields import field_named, no_such_field, order, ordinal, value_key

_OPERATORS = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "==": operator.eq,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}
_CONDITION = re.compile(rf"\s*([^<>=!]+?)\s*({'|'.join(_OPERATORS)})\s*(['\"]?)(?![<>=])(.+?)\3\s*")
_EXTENSIONS = re.compile(r"(\.[a-z]{2}[a-z0-9]{0,4}){1,2}$")
_ID_HEADINGS = ("file", "filename", "path", "id", "docid", "document", "doc", "textid")


class _Condition:
    def __init__(self, text: str) -> None:
        if not (match := _CONDITION.fullmatch(text)):
            raise CorsimError(f"--where {text}: is not a condition; write it in quotes, as 'year<1900' or 'party=Whig'")
        self.name, self._compare, self._value = match[1], _OPERATORS[match[2]], match[4]
        self._ordinal = ordinal(self._value, self.name)
        self._orders = "<" in match[2] or ">" in match[2]
        self._field = self.name  # as the documents spell it, once one of them has it
        if self._orders and self._ordinal is None:
            raise CorsimError(f"--where {text}: < and > compare numbers, or dates written as 1900-12-31")

    def holds(self, document: Document) -> bool | None:
        """None if the document has no value to compare."""
        fields = {"id": document.id, **document.fields}
        if self._field not in fields:
            self._field = field_named(self.name, fields) or self._field
        if not (value := fields.get(self._field, "").strip()):
            return None
        if self._ordinal is not None and (own := ordinal(value, self.name)) is not None:
            sign = order(own, self._ordinal)
            return None if sign is None else bool(self._compare(sign, 0))
        return None if self._orders else bool(self._compare(value_key(value), value_key(self._value)))


def where(documents: Iterable[Document], conditions: Sequence[str], corpus: str) -> Iterator[Document]:
    """The documents that meet every condition."""
    parsed = [_Condition(condition) for condition in conditions]
    known = {"id": None}
    read = selected = undecided = 0
    for document in documents:
        known.update(dict.fromkeys(document.fields))
        answers = [condition.holds(document) for condition in parsed]
        read += 1
        if all(answers):
            selected += 1
            yield document
        elif False not in answers:
            undecided += 1
    for condition in parsed:
        if field_named(condition.name, known) is None:
            raise no_such_field(condition.name, known, "--where", corpus)
    lacking = f" ({undecided:,} had no value to compare)" if undecided else ""
    outcome = f"{corpus}: --where selects {selected:,} of {counted(read, 'document')}{lacking}"
    if not selected:
        raise CorsimError(f"{outcome}; `corsim inspect` shows the fields and their values")
    remark(outcome)


def with_metadata(documents: Iterable[Document], table: PathLike, corpus: str) -> Iterator[Document]:
    """Each document with the cells of its row as fields. A row names it by its id, or by the file that it is in."""
    rows, column = _rows_by_id(table)
    read = matched = 0
    for document in documents:
        names = filter(None, (document.id, document.fields.get("id"), document.fields.get("file")))
        row = next((rows[key] for name in names for key in _names_of(name) if key in rows), None)
        read += 1
        if row is not None:
            matched += 1
        yield document._replace(fields={**document.fields, **(row or {})})
    if read and not matched:
        raise CorsimError(
            f"{label(table)}: its column '{column}' names no document of {corpus}, such as '{document.id}'; "
            "head the column that does 'file' or 'id'"
        )
    if matched < read:
        remark(f"{corpus}: {read - matched:,} of {counted(read, 'document')} have no row in {label(table)}")


def _rows_by_id(table: PathLike) -> tuple[dict[str, dict[str, str]], str]:
    """The rows under each name of their document that no other row has, and the heading of the column of ids."""
    from corsimtools.base.tables.headed import read_headed_table

    header, lines = read_headed_table(table)
    keys = [column_key(heading) for heading in header]
    column = next((keys.index(key) for key in _ID_HEADINGS if key in keys), 0)
    rows: dict[str, dict[str, str]] = {}
    for cells in lines:
        if cells[column]:
            row = dict(zip(header, cells, strict=True))
            if rows.setdefault(_names_of(cells[column])[0], row) != row:
                raise CorsimError(f"{label(table)}: two rows are for '{cells[column]}'; keep one")
    shorter: dict[str, list[dict[str, str]]] = {}
    for key, row in rows.items():
        for name in _names_of(key)[1:]:
            shorter.setdefault(name, []).append(row)
    return {name: found[0] for name, found in shorter.items() if len(found) == 1} | rows, header[column]


def _names_of(document_id: str) -> list[str]:
    """The id; and, if it is a path, the path and the file's name, with and without their extensions."""
    path = PurePosixPath(value_key(document_id).replace("\\", "/"))
    bare = _EXTENSIONS.sub("", str(path))
    return list(dict.fromkeys([str(path), bare, path.name, PurePosixPath(bare).name]))
