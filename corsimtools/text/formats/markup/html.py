"""A web page, which is one document: the text that a browser would show, without its menus."""

import re
from collections.abc import Iterator
from typing import Any

import webencodings

from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile, Start
from corsimtools.text.formats.gutenberg import without_boilerplate
from corsimtools.text.formats.markup.rules import HTML

_ROOTS = ("html", "head", "body", "meta")
_PARTS = ("div", "h1", "h2", "section", "table", "title")  # with which a scraped part of a page may open
_DOCTYPE = re.compile(r"<!doctype html", re.IGNORECASE)
_CHARSET = re.compile(
    rb"""<!--.*?(?:-->|\Z)|<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=\s*["']?([\w:.-]+)""", re.I | re.DOTALL
)
_CHARSET_BYTES = 1 << 14  # browsers look in the first 1,024, and then again as they parse the head


def recognises(file: CorpusFile) -> bool:
    if file.root in _ROOTS and (file.root == "html" or file.extension != ".xml"):
        return True
    if file.root in _PARTS and file.extension != ".xml" and file.opening.rstrip().endswith(">"):
        return "tei-c.org" not in file.opening
    return bool(_DOCTYPE.match(file.opening)) or (bool(file.root) and file.extension in (".html", ".htm", ".xhtml"))


def read(file: CorpusFile) -> Iterator[Document]:
    for document in file.documents(_stream(file)):
        yield document._replace(text=without_boilerplate(document.text, file.account))


def _stream(file: CorpusFile) -> Iterator[str | Start]:
    from corsimtools.text.formats.markup.running_text import RunningText
    from corsimtools.text.formats.markup.selection import Selection

    selection = Selection(file)
    text = RunningText(file, HTML, selection)
    yield from text.stream(_parse_into(text, file))
    selection.check()


def _parse_into(target: Any, file: CorpusFile) -> Iterator[None]:
    from lxml import etree

    parser = etree.HTMLParser(target=target, encoding="utf-8", no_network=True, huge_tree=True)
    for piece in file.text(_declared_encoding(file.head)):
        parser.feed(piece.encode())
        yield
    parser.close()


def _declared_encoding(head: bytes) -> str | None:
    """By the rules of browsers, for which ISO-8859-1 is windows-1252. libxml2 would take UTF-8 for Latin-1."""
    labels = (match[1].decode() for match in _CHARSET.finditer(head[:_CHARSET_BYTES]) if match[1])
    encoding = next(filter(None, map(webencodings.lookup, labels)), None)
    return encoding.name if encoding and not encoding.name.startswith("utf-") else None
