"""The documents of an XML file, with the fields that their attributes, headers and elements give them."""

from collections.abc import Mapping
from typing import NamedTuple

from corsimtools.text.formats.corpus_file import CorpusFile, Start
from corsimtools.text.formats.markup.lines import Lines
from corsimtools.text.formats.markup.parsing import local_name
from corsimtools.text.formats.markup.rules import Rules
from corsimtools.text.formats.markup.tei_header import TeiHeader
from corsimtools.text.formats.records.documents import LONGEST_FIELD


class _OpenDocument(NamedTuple):
    depth: int
    id: str
    fields: dict[str, str]


class Outline:
    def __init__(self, file: CorpusFile, rules: Rules, lines: Lines) -> None:
        self._name, self._account, self._rules, self._lines = file.name, file.account, rules, lines
        self._count = 0
        self._open = [_OpenDocument(0, file.name, {})]
        self._holder = ""  # the last <TEI> or <group> to start, which says what a <text> is
        self._header: TeiHeader | None = None
        self._field: tuple[str, list[str]] | None = None
        self._resume()

    def start(self, name: str, attributes: Mapping[str, str], depth: int) -> None:
        if name in self._rules.documents:
            self._start_document(name, {local_name(key): value for key, value in attributes.items()}, depth)
        if name in ("group", "tei", "tei.2"):
            self._holder = name

    def end(self, depth: int) -> None:
        if depth == self._open[-1].depth:
            self._open.pop()
            self._resume()

    def takes_as_fields(self, name: str, among_text: bool) -> bool:
        """If so, it gets the events inside the element, through the three methods below."""
        if name == "teiheader":
            self._header = TeiHeader()
        elif name in self._rules.fields and not among_text:
            self._field = name, []
            if self._rules.documents:  # a page's title is no part of its text, but such an element might have been
                self._account.leave_out(f"<{name}> element", "of metadata")
        return self._header is not None or self._field is not None

    def start_aside(self, name: str, attributes: Mapping[str, str]) -> None:
        if self._header:
            self._header.start(name, attributes)

    def data_aside(self, text: str) -> None:
        if self._header:
            self._header.data(text)
        elif self._field:
            self._field[1].append(text)

    def end_aside(self, is_last: bool) -> None:
        fields = self._open[-1].fields
        if self._header and not is_last:
            self._header.end()
        elif self._header:
            fields |= self._header.fields()
            self._header = None
        elif self._field and is_last:
            name, pieces = self._field
            fields[name] = " ".join("".join(pieces).split())[:LONGEST_FIELD]
            self._field = None

    def _start_document(self, name: str, attributes: dict[str, str], depth: int) -> None:
        outer = self._open[-1].fields
        if name == "text" and self._holder.startswith("tei"):  # the body of the document that is open
            outer |= {key: value for key, value in attributes.items() if key not in outer and key != "id"}
        elif self._is_own_document(name, attributes):
            self._count += 1
            own_id = attributes.pop("id", "") if depth > 1 else self._name
            self._open.append(_OpenDocument(depth, own_id or f"{self._name}:{self._count}", outer | attributes))
            self._resume()

    def _resume(self) -> None:
        """The text that follows belongs to the innermost document."""
        self._lines.start_document(Start(self._open[-1].id, self._open[-1].fields))

    def _is_own_document(self, name: str, attributes: dict[str, str]) -> bool:
        """Inside a document, an <item> may be part of a list, and a <text> its body."""
        if len(self._open) == 1 or name in ("doc", "tei", "tei.2") or self._holder == "group":
            return True
        return name != "page" and "id" in attributes
