"""XML through lxml, a block at a time. Nothing outside the file is ever read, and libxml2 bounds entities."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain
from typing import Any

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.reading import BLOCK_BYTES
from corsimtools.text.formats.corpus_file import CorpusFile

_DECLARATION = re.compile(rb"(?:\xef\xbb\xbf)?(?:<\?xml[^>]*>)?")
_NAMED_ENTITY = re.compile(rb"&(?!amp;|lt;|gt;|quot;|apos;|#)")
_XML_ENTITIES = ("amp", "lt", "gt", "quot", "apos")
_SETTINGS = {"resolve_entities": "internal", "no_network": True, "load_dtd": True, "huge_tree": True}


@lru_cache(maxsize=1024)
def local_name(tag: str) -> str:
    """An element's or an attribute's name without its namespace, in lower case."""
    return tag.rpartition("}")[2].rpartition(":")[2].lower()


def parse_into(target: Any, blocks: Iterable[bytes], where: str, encoding: str | None = None) -> Iterator[None]:
    """Call the target's `start`, `data` and `end`, with a pause after each block. No tree is built."""
    from lxml import etree

    return _fed(etree.XMLParser(target=target, encoding=encoding, **_SETTINGS), blocks, where)


def is_well_formed(xml: bytes) -> bool:
    from lxml import etree

    try:
        etree.fromstring(xml, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError:
        return False
    return True


def elements(file: CorpusFile, *names: str) -> Iterator[Any]:
    """The elements of these names, each whole, and then forgotten."""
    from lxml import etree

    blocks, encoding = xml_blocks(file)
    tags = [f"{{*}}{name}" for name in names]
    parser = etree.XMLPullParser(tag=tags, encoding=encoding, remove_comments=True, remove_pis=True, **_SETTINGS)
    for _ in _fed(parser, blocks, file.where):
        for _, element in parser.read_events():
            yield element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]


def xml_blocks(file: CorpusFile, enclosed: bool = False) -> tuple[Iterator[bytes], str | None]:
    """The bytes for the parser, and their encoding unless the parser is to settle it. `enclosed` adds a root."""
    if enclosed:
        return _with_doctype(piece.encode() for piece in _enclosed(file.text())), "utf-8"
    if file.options.encoding or file.head.startswith((b"\xff\xfe", b"\xfe\xff")):
        return _with_doctype(piece.encode() for piece in file.text()), "utf-8"
    return _with_doctype(file.blocks()), None


def _enclosed(pieces: Iterator[str]) -> Iterator[str]:
    return chain(["<any>" + next(pieces, "")], pieces, ["</any>"])


def _with_doctype(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Many files use entities such as `&nbsp;` without a DTD. Any that may do so is given one, and so HTML's."""
    head = next(blocks, b"").lstrip()
    if b"<!DOCTYPE" not in head and (len(head) >= BLOCK_BYTES // 2 or _NAMED_ENTITY.search(head)):
        end = _DECLARATION.match(head).end()  # type: ignore[union-attr]
        head = head[:end] + b'<!DOCTYPE any SYSTEM "entities">' + head[end:]
    yield head
    yield from blocks


def _fed(parser: Any, blocks: Iterable[bytes], where: str) -> Iterator[None]:
    from lxml import etree

    parser.resolvers.add(_resolver())
    try:
        for block in blocks:
            parser.feed(block)
            _refuse_unknown_entities(parser, where)
            yield
        parser.close()
    except etree.XMLSyntaxError as error:
        cause = " ".join(error.msg.split())
        advice = "mend it, get a whole copy, or try --format text"
        if "encoding" in cause.lower():
            advice = "name its encoding with --encoding"
        raise CorsimError(f"{where}: the XML is damaged or cut off ({cause}); {advice}") from error
    _refuse_unknown_entities(parser, where)
    yield


def _refuse_unknown_entities(parser: Any, where: str) -> None:
    """In a file with a DTD, the parser only logs them, and their letters would be lost."""
    for error in parser.feed_error_log:
        if error.type_name == "WAR_UNDECLARED_ENTITY":
            raise CorsimError(f"{where}, line {error.line}: {error.message}; declare it in the file itself")


@cache
def _resolver() -> Any:
    """Whatever DTD a file names, it gets the entities of HTML, which are the ISO sets that DTDs draw on."""
    from html.entities import html5

    from lxml import etree

    def declaration(name: str, text: str) -> str:
        references = "".join(f"&#38;#{ord(character)};" for character in text)
        return f'<!ENTITY {name} "{references}">'

    entities = {name[:-1]: text for name, text in html5.items() if name.endswith(";")}
    dtd = "".join(declaration(name, text) for name, text in entities.items() if name not in _XML_ENTITIES)

    class Resolver(etree.Resolver):
        def resolve(self, url: str, public_id: str, context: Any) -> Any:
            return self.resolve_string(dtd, context)

    return Resolver()
