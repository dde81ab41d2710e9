"""A Word document: a line for each paragraph, with tracked changes accepted, and without notes or page headers."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.reading import blocks_of, uncompressed
from corsimtools.text.documents import Document
from corsimtools.text.formats.account import Account
from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.markup.parsing import local_name, parse_into
from corsimtools.text.formats.zip import kind_of, open_member, opened

if TYPE_CHECKING:
    from zipfile import ZipFile

_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "nobreakhyphen": "-"}
# A <Fallback> repeats a text box for older programs, and <pPr> has tab stops.
_LEFT_OUT = {"del": "deletion", "movefrom": "", "rt": "ruby gloss", "fallback": "", "ppr": "", "rpr": "", "omath": ""}
_REFERENCES = {"footnotereference": "note", "endnotereference": "note", "commentreference": "comment"}
_PROPERTIES = {"creator": "author", "title": "title"}


def recognises(file: CorpusFile) -> bool:
    return kind_of(file) == "docx"


def read(file: CorpusFile) -> Iterator[Document]:
    file.refuse_text_field("a Word document")
    archive = opened(file)
    body = next((name for name in archive.namelist() if name in ("word/document.xml", "word/document2.xml")), None)
    if body is None:
        raise CorsimError(f"{file.where}: is not a Word document; leave out --format")
    properties = _Properties()
    if "docProps/core.xml" in archive.namelist():
        list(_parse(archive, "docProps/core.xml", properties, file.where))
    yield Document(file.name, properties.fields, _text(archive, body, file))


def _text(archive: "ZipFile", member: str, file: CorpusFile) -> Iterator[str]:
    body = _Body(file.account)
    for _ in _parse(archive, member, body, file.where):
        yield "".join(body.pieces)
        body.pieces.clear()


def _parse(archive: "ZipFile", member: str, target: object, where: str) -> Iterator[None]:
    with open_member(archive, archive.getinfo(member), where) as stream:
        yield from parse_into(target, blocks_of(uncompressed(stream, where)), where)


class _Body:
    """A target for the parser. python-docx would hold the whole tree, and miss tracked insertions and text boxes."""

    def __init__(self, account: Account) -> None:
        self.pieces: list[str] = []
        self._account, self._aside, self._in_text = account, 0, False
        self._is_hidden = False  # whether the run of text that is open is

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name = local_name(tag)
        if not self._aside and (noun := _LEFT_OUT.get(name) or _REFERENCES.get(name)):
            self._account.leave_out(noun)
        if self._aside or name in _LEFT_OUT:
            self._aside += 1
        elif name in _CHARACTERS:
            self.pieces.append(_CHARACTERS[name])
        elif name == "txbxcontent":
            self.pieces.append("\n")
        if name in ("r", "vanish"):
            self._is_hidden = name == "vanish" and {"0", "false", "off"}.isdisjoint(attributes.values())
        self._in_text = name == "t" and not self._aside and not self._is_hidden

    def data(self, text: str) -> None:
        if self._in_text:
            self.pieces.append(text)

    def end(self, tag: str) -> None:
        self._in_text = False
        if self._aside:
            self._aside -= 1
        elif local_name(tag) == "p":
            self.pieces.append("\n")

    def close(self) -> None:
        """The parser calls it."""


class _Properties:
    def __init__(self) -> None:
        self.fields: dict[str, str] = {}
        self._field: str | None = None

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._field = _PROPERTIES.get(local_name(tag))

    def data(self, text: str) -> None:
        if self._field:
            self.fields[self._field] = self.fields.get(self._field, "") + text

    def end(self, tag: str) -> None:
        self._field = None

    def close(self) -> None:
        """The parser calls it."""
