"""Prose out of MediaWiki dumps, XML and HTML."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from xml.etree import ElementTree

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.files.sources import label

_WIKI_NON_PROSE = {"ref", "references", "table", "gallery", "math", "source", "syntaxhighlight", "timeline"}
_NON_PROSE = {"script", "style", "head", "teiheader"}
_INLINE = {"a", "b", "i", "u", "em", "strong", "span", "hi", "sub", "sup", "small", "emph", "name", "w"}


def wiki_articles(pieces: Iterator[str], path: str) -> Iterator[str]:
    """The last revision of each article. Redirects, talk pages and the other namespaces are left out."""
    namespaces, others = {"file", "image", "category", "media"}, 0
    for element in _elements(pieces, path):
        tag = element.tag.rpartition("}")[2]
        if tag == "namespace" and element.text:
            namespaces.add(element.text.casefold())
        elif tag == "page":
            texts = [text.text or "" for text in element.iterfind("{*}revision/{*}text")]
            redirect = element.find("{*}redirect") is not None or (texts and texts[-1][:9].upper() == "#REDIRECT")
            if texts and not redirect and element.findtext("{*}ns", "0").strip() == "0":
                yield _wiki_prose(texts[-1], namespaces) + "\n"
            else:
                others += 1
            element.clear()
    if others:
        remark(f"{label(path)}: left out {counted(others, 'page')} of redirects and other namespaces")


def _elements(pieces: Iterator[str], path: str) -> Iterator[ElementTree.Element]:
    parser: ElementTree.XMLPullParser = ElementTree.XMLPullParser()
    try:
        for number, piece in enumerate(pieces):
            parser.feed(piece if number else piece.lstrip())
            yield from (event[-1] for event in parser.read_events() if isinstance(event[-1], ElementTree.Element))
        parser.close()
    except ElementTree.ParseError as error:
        raise CorsimError(f"{label(path)}: the dump is damaged or cut off ({error}); get a whole copy") from error


def _wiki_prose(wikitext: str, namespaces: set[str]) -> str:
    import mwparserfromhell

    code = mwparserfromhell.parse(wikitext, skip_style_tags=True)
    for link in code.filter_wikilinks():
        prefix, colon, _ = str(link.title).lstrip(":").partition(":")
        picture = re.search(r"\.(jpe?g|png|svg|gif|ogg|tiff?)\s*$", str(link.title), re.IGNORECASE)
        other_language = link.text is None and re.fullmatch("[a-z]{2,3}(-[a-z-]+)?", prefix)
        if colon and (prefix.strip().casefold() in namespaces or picture or other_language):
            link.title, link.text = "", None
    for tag in code.filter_tags():
        if str(tag.tag).strip().lower() in _WIKI_NON_PROSE or tag.self_closing:
            tag.self_closing, tag.tag, tag.contents = False, "span", " "
    return re.sub(r"__[^\W_]+__|'{2,}", "", code.strip_code())


def without_tags(pieces: Iterator[str], path: str) -> Iterator[str]:
    parser = _TextParser()
    try:
        for piece in pieces:
            parser.feed(piece)
            yield "".join(parser.text)
            parser.text.clear()
        parser.close()
    except AssertionError as error:  # which is how html.parser says so
        raise CorsimError(f"{label(path)}, line {parser.getpos()[0]}: the markup is damaged ({error})") from error
    yield "".join(parser.text)


class _TextParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.text: list[str] = []
        self.hidden_in: str | None = None

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == "body" or (self.hidden_in is None and tag in _NON_PROSE):
            self.hidden_in = None if tag == "body" else tag
        self._break(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag == self.hidden_in:
            self.hidden_in = None
        self._break(tag)

    def handle_data(self, data: str) -> None:
        if self.hidden_in is None:
            self.text.append(data)

    def unknown_decl(self, data: str) -> None:
        if data.startswith("CDATA["):
            self.handle_data(data.removeprefix("CDATA["))

    def _break(self, tag: str) -> None:
        self.text.append(" " if tag == "w" else "" if tag in _INLINE else "\n")
