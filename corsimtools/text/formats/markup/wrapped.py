"""Text between <doc> tags, as from WikiExtractor, Europarl and crawlers. It looks like XML, and seldom is."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from corsimtools.base.errors import CorsimError
from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile, Start
from corsimtools.text.formats.markup.loose_tags import attributes_of
from corsimtools.text.formats.markup.rules import XML
from corsimtools.text.formats.scraps import without_entities, without_html

if TYPE_CHECKING:
    from corsimtools.text.formats.markup.selection import Selection

_LINES = ("s", "p", "seg")
_TAGGED_SHARE = 0.8  # of the lines, in a file that has no <doc> but a tag around each sentence
_COLLECTIONS = ("corpus", "docs", "documents", "root", "refset", "srcset")
_OPENING = re.compile(rf"<CHAPTER ID=|<text\s[^<>]*=|<({'|'.join(_COLLECTIONS)})\b[^<>]*>\s*<doc[\s>]")
_TAG = re.compile(r"""</?([a-zA-Z][\w:.-]*+)(?>(?:\s++[\w:.-]++=(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++))*)\s*+/?>""")
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)(\w{1,31};)?")
_WIKI_SCRAPS = re.compile(r"Section::::|BULLET::::|\b(?:formula|codice)_\d+|__[A-Z]+__")  # as WikiExtractor leaves
_LONGEST_PART = 1 << 22  # characters of a document that are parsed together


def recognises(file: CorpusFile) -> bool:
    if file.root in _LINES and file.extension != ".xml":
        lines = [line.strip() for line in file.first_lines]
        return sum(line[0] == "<" and line[-1] == ">" and "</" in line for line in lines) > _TAGGED_SHARE * len(lines)
    if file.opening.startswith("<?xml"):
        return file.root == "doc" and bool(re.search(r"</doc>\s*<doc[ >]", file.opening)) and _is_flat(file.opening)
    return file.root == "doc" or bool(_OPENING.match(file.opening))


def read(file: CorpusFile) -> Iterator[Document]:
    return file.documents(_stream(file))


def _is_flat(text: str) -> bool:
    """Whether no <doc> is the root of the others."""
    return text.find("</doc>") < text.find("<doc", text.find("<doc") + 1)


def _stream(file: CorpusFile) -> Iterator[str | Start]:
    from corsimtools.text.formats.markup.selection import Selection

    selection = Selection(file)
    fields: dict[str, str] = {}
    for part in _parts(file):
        if isinstance(part, Start):
            fields = dict(part.fields)
            yield Start(part.id, fields)
        elif "?curid=" in fields.get("url", "") and "<" not in part and selection.takes_text:
            yield _WIKI_SCRAPS.sub("", without_html(without_entities(part)))
        elif "<" in part:
            yield _without_markup(part, fields, file, selection)
        elif selection.takes_text:
            yield without_entities(part)
    selection.check()


def _parts(file: CorpusFile) -> Iterator[str | Start]:
    """The start of each document, and its content: whole, unless it is very long."""
    name = "text" if file.root == "text" else "doc"
    wrapper = re.compile(rf"""<(/?){name}(?=[\s>])((?>(?:="[^"]*+"|[^<>])*))>""", re.IGNORECASE)
    lines: list[str] = []
    size, count, open_id = 0, 0, None
    for line in chain(_whole(file), [""]):
        *tagged, last = wrapper.split(line) if "<" in line else [line]
        for before, closes, attributes in zip(tagged[::3], tagged[1::3], tagged[2::3], strict=True):
            yield "\n".join([*lines, before]).strip("\n") + "\n"
            lines, size, open_id = [], 0, None
            fields = attributes_of(attributes)
            if not closes:
                count += 1
                open_id = fields.pop("id", "") or f"{file.name}:{count}"
            yield Start(open_id or file.name, fields)
        lines.append(last)
        size += len(last) + 1
        if size > _LONGEST_PART or (open_id is None and last.rstrip().endswith(">")):
            yield "\n".join(lines) + "\n"
            lines, size = [], 0
    if open_id is not None:
        raise CorsimError(f"{file.where}: is cut off in the document '{open_id}'; get a whole copy")
    yield "\n".join(lines)


def _whole(file: CorpusFile) -> Iterator[str]:
    """The lines of a file, which must close any element that it puts around the documents."""
    last = ""
    for line in file.lines():
        last = line if line.strip() else last
        yield line
    if file.root in _COLLECTIONS and f"</{file.root}>" not in last:
        raise CorsimError(f"{file.where}: is cut off before its </{file.root}>; get a whole copy")


def _without_markup(content: str, fields: dict[str, str], file: CorpusFile, selection: "Selection") -> str:
    """Content that is well formed is read as XML is. From any other, only the tags are taken."""
    from corsimtools.text.formats.markup.parsing import is_well_formed, parse_into
    from corsimtools.text.formats.markup.running_text import RunningText

    content = re.sub(r"\A\s*<\?xml[^>]*>", "", content)
    xml = f"<text>{_BARE_AMPERSAND.sub(_escaped, content)}</text>".encode()
    if not is_well_formed(xml):
        return without_entities(_TAG.sub(_gap, content)) if selection.takes_text else ""
    text = RunningText(file, XML, selection)
    pieces = list(text.stream(parse_into(text, [xml], file.where)))
    for start in pieces:
        if isinstance(start, Start):
            fields |= start.fields
    return "".join(piece for piece in pieces if isinstance(piece, str))


def _escaped(ampersand: re.Match[str]) -> str:
    return without_entities(ampersand[0]).replace("&", "&amp;").replace("<", "&lt;")


def _gap(tag: re.Match[str]) -> str:
    name = tag[1].lower()
    if name in XML.lines or name in XML.blocks:
        return "\n"
    return "" if name in (XML.inline or ()) else " "
