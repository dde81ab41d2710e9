"""Bibles in XML (OSIS, USX, USFX, Zefania, CES and their like), which are read as USFM is."""

import re
from collections.abc import Iterator, Mapping
from string import digits

from corsimtools.text.documents import Document
from corsimtools.text.formats.annotated.usfm import PERIPHERAL_BOOKS, added_by_editors
from corsimtools.text.formats.corpus_file import CorpusFile, Start
from corsimtools.text.formats.markup.lines import Lines
from corsimtools.text.formats.markup.parsing import local_name, parse_into, xml_blocks
from corsimtools.text.formats.markup.selection import Selection

_ROOTS = ("osis", "usx", "usfx", "xmlbible")
_ROOTS_OF_OTHER_TEXTS_TOO = ("bible", "cesdoc")
_VERSE_TAG = re.compile(r"""<(?:verse|vers|v)\s|<seg [^<>]*type=["']verse""", re.IGNORECASE)
_BOOKS = ("book", "biblebook", "b")
_CHAPTERS = ("chapter", "c")
_VERSES = ("verse", "vers", "v")
_LABELS = ("osisID", "code", "bname", "name", "bnumber", "cnumber", "number", "n", "id")  # the most telling first
_PARAGRAPHS = ("p", "para", "l", "lb", "br", "optbreak", "item", "cell")
_LEFT_OUT = {
    **dict.fromkeys(("title", "caption", "speaker"), ("heading", "")),
    **dict.fromkeys(("note", "remark", "rdg", "sidebar", "colophon"), ("note", "")),
    **dict.fromkeys(("header", "cesheader", "information"), ("header", "")),
    **dict.fromkeys(("introduction", "prolog", "glossary"), ("editor's section", "")),
    "xref": ("cross-reference", ""),
    "figure": ("figure", ""),
}


def recognises(file: CorpusFile) -> bool:
    return file.root in _ROOTS or (file.root in _ROOTS_OF_OTHER_TEXTS_TOO and bool(_VERSE_TAG.search(file.opening)))


def read(file: CorpusFile) -> Iterator[Document]:
    return file.documents(_Verses(file).stream())


class _Verses:
    """A target for the parser. A chapter or a verse may be an element, or only a mark where it starts."""

    def __init__(self, file: CorpusFile) -> None:
        self._file, self._lines, self._selection = file, Lines(), Selection(file)
        self._book = file.name
        self._depth = self._aside = 0
        self._is_scripture = False

    def stream(self) -> Iterator[str | Start]:
        blocks, encoding = xml_blocks(self._file)
        for _ in parse_into(self, blocks, self._file.where, encoding):
            yield from self._lines.take()
        self._lines.end_line()
        yield from self._lines.pieces
        self._selection.check()

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        if self._aside:
            self._aside += 1
            return
        name = local_name(tag)
        role = _role(name, attributes)
        if kind := _left_out_as(name, role, attributes):
            self._file.account.leave_out(*kind)
            self._aside = 1
            return
        self._divide(role, attributes)
        if name in _PARAGRAPHS or (role == "q" and self._file.root == "usfx"):
            self._lines.end_word()
        if self._is_scripture:
            if role == "w" and not self._selection.takes_text:
                self._lines.end_word()
            self._selection.start(role, attributes, self._depth, self._lines)

    def data(self, text: str) -> None:
        if self._is_scripture and not self._aside and self._selection.takes_text:
            self._lines.add(text)

    def end(self, tag: str) -> None:
        if self._aside:
            self._aside -= 1
        elif local_name(tag) in _PARAGRAPHS:
            self._lines.end_word()
        self._selection.end(self._depth, self._lines)
        self._depth -= 1

    def close(self) -> None:
        """The parser calls it."""

    def _divide(self, role: str, attributes: Mapping[str, str]) -> None:
        label = next((attributes[key] for key in _LABELS if key in attributes), "").rpartition(".")[2]
        if "eID" in attributes or not (label or role in _VERSES):
            return
        if role in _BOOKS:
            self._book, self._is_scripture = label, False
            self._lines.start_document(Start(label, {"book": label}))
        elif role in _CHAPTERS:
            self._lines.start_document(Start(f"{self._book} {label}", {"book": self._book, "chapter": label}))
        elif role in _VERSES and "eid" not in attributes:
            self._lines.end_line()
        if role in _CHAPTERS or role in _VERSES:
            self._is_scripture = not PERIPHERAL_BOOKS.fullmatch(self._book)


def _left_out_as(name: str, role: str, attributes: Mapping[str, str]) -> tuple[str, str] | None:
    """The title of a psalm is scripture."""
    if attributes.get("type") == "psalm" or (name == "title" and attributes.get("canonical") == "true"):
        return None
    return _LEFT_OUT.get(role) or _LEFT_OUT.get(name) or added_by_editors(role)


def _role(name: str, attributes: Mapping[str, str]) -> str:
    """A general element has its role in an attribute, which in USX and USFX is a marker of USFM."""
    if name in ("div", "seg"):
        return attributes.get("type", name)
    marker = attributes.get("style", name) if name in ("para", "char") else attributes.get("sfm", name)
    return marker.rstrip(digits)
