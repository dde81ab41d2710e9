"""What the elements of TEI, of HTML and of other XML do to running text. Names are in lower case."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Ending(Enum):
    """What ends at an element's tags."""

    NOTHING = auto()
    WORD = auto()
    LINE = auto()
    PERHAPS_LINE = auto()  # unless text follows the element


class Rules(NamedTuple):
    lines: frozenset[str]  # each is a line, however its source is wrapped
    blocks: frozenset[str]  # each starts and ends a line
    spaced: frozenset[str]  # each starts and ends a word
    left_out: Mapping[str, str]  # under the noun that counts them; those without one are no text to anyone
    documents: frozenset[str] = frozenset()
    fields: frozenset[str] = frozenset()  # which hold a field of their document, where they are not part of a line
    inline: frozenset[str] | None = None  # if given, any other element is a block unless it stands among text
    has_escaped_html: bool = False  # as feeds and exports do

    def ending(self, name: str, parent: str, among_text: bool, in_line: bool) -> Ending:
        if name in self.spaced:
            return Ending.WORD
        if among_text and name in (self.inline or ()):
            return Ending.NOTHING
        if name in self.lines or name in self.blocks or name in self.documents:
            return Ending.LINE
        if self.inline is None or name in self.inline or among_text or parent in CHOICES:
            return Ending.NOTHING
        is_part_of_a_speech = name == "seg" and parent == "u"
        return Ending.PERHAPS_LINE if is_part_of_a_speech or not in_line else Ending.NOTHING


TOKENS = _names("w tok token word pc")
# Of the alternatives in a <choice> or an <app>, the reader takes the first that is not one of these.
SECOND_CHOICES = _names("sic orig abbr am rdg rdggrp")
CHOICES = _names("choice app")

_EDITORIAL = {
    **dict.fromkeys(("note", "footnote", "witdetail", "notegrp"), "note"),
    **dict.fromkeys(("del", "surplus"), "deletion"),
    **dict.fromkeys(("rt", "rtc"), "ruby gloss"),
    "speaker": "speaker's name",
    "stage": "stage direction",
    "fw": "page heading",
    "rp": "",
}
_TEI_LEFT_OUT = {
    **_EDITORIAL,
    **dict.fromkeys(("desc", "figdesc"), "description"),
    **dict.fromkeys(("castlist", "listperson", "listbibl", "listwit", "listapp"), "editor's list"),
    **dict.fromkeys(("listorg", "listplace", "listevent", "taxonomy"), "editor's list"),
    "titlepage": "title page",
    "formula": "formula",
    **dict.fromkeys(("standoff", "facsimile", "index", "interpgrp", "spangrp", "linkgrp", "fs", "timeline"), ""),
    **dict.fromkeys(("binaryobject", "metamark", "certainty"), ""),
}

TEI = Rules(
    lines=_names("p l s ab u head item row trailer byline dateline salute signed line entry"),
    blocks=_names(
        "text body front back div div0 div1 div2 div3 div4 div5 div6 div7 lg sp list table figure opener closer "
        "epigraph argument postscript floatingtext stage note speaker castitem post"
    ),
    spaced=TOKENS | _names("cell label gap space pause vocal incident kinesic forename surname addrline"),
    left_out=_TEI_LEFT_OUT,
    documents=_names("tei tei.2 text"),
    inline=_names("hi c g rs name choice app supplied unclear add"),
)

HTML = Rules(
    lines=_names("html"),
    blocks=_names(
        "p div br hr h1 h2 h3 h4 h5 h6 li ul ol dl dt dd table tr caption blockquote pre section article aside main "
        "header footer nav figure figcaption address center form fieldset legend details summary body title"
    ),
    spaced=_names("td th img button input label"),
    left_out={
        **dict.fromkeys(("script", "style", "template", "noscript", "svg", "math", "iframe", "noframes", "rp"), ""),
        **dict.fromkeys(("nav", "select"), "menu"),
        "rt": "ruby gloss",
        "del": "deletion",
    },
    fields=_names("title"),
)

XML = Rules(
    lines=_names("p l s ab u head sentence para verse"),
    blocks=_names("br div"),
    spaced=TOKENS | _names("cell td th gap time"),
    left_out={
        **_EDITORIAL,
        **dict.fromkeys(("script", "style"), ""),
        **dict.fromkeys(("header", "cesheader", "idsheader", "meta", "metadata", "front-matter"), "header"),
    },
    documents=_names("doc document text article record post item entry page review tweet story tei"),
    fields=_names(
        "id docno docid url link guid date pubdate year author creator source category genre topic lang language"
    ),
    inline=_names("a b i u s em strong span font hi emph sub sup small wbr"),
    has_escaped_html=True,
)
