"""A translation memory: one language's side, with a document for each unit."""

from collections.abc import Iterator
from typing import Any

from corsimtools.base.errors import CorsimError
from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile, listing
from corsimtools.text.formats.languages import is_language
from corsimtools.text.formats.markup.parsing import elements
from corsimtools.text.formats.scraps import without_html

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_CODES = ("{*}bpt", "{*}ept", "{*}it", "{*}ph", "{*}ut")  # they hold the formatting of the translated file


def recognises(file: CorpusFile) -> bool:
    return file.root == "tmx"


def read(file: CorpusFile) -> Iterator[Document]:
    wanted = _plain_tag(file.options.text_field or file.options.lang or "")
    seen: dict[str, None] = {}
    found = False
    for number, unit in enumerate(elements(file, "tu"), 1):
        sides = {_language(side): side for side in unit.iterchildren("{*}tuv")}
        seen |= dict.fromkeys(sides)
        if not wanted and len(seen) > 1:
            raise CorsimError(f"{file.where}: has several languages; give --lang one of: {listing(seen)}")
        matching = (tag for tag in sides if not wanted or is_language(tag, wanted))
        language = wanted if wanted in sides else next(matching, None)
        file.account.leave_out("segment", "in other languages", len(sides.keys() - {language}))
        if language is not None:
            found = True
            file.account.choose(f"the side '{language}'", "unit")
            yield Document(unit.get("tuid") or f"{file.name}:{number}", _fields(unit), [_text(sides[language])])
    if seen and not found:
        raise CorsimError(f"{file.where}: has no text in '{wanted}'; give --text-field one of: {listing(seen)}")


def _language(side: Any) -> str:
    return _plain_tag(side.get(_XML_LANG) or side.get("lang", ""))


def _plain_tag(tag: str) -> str:
    return tag.lower().replace("_", "-")


def _fields(unit: Any) -> dict[str, str]:
    fields = {name: value for name, value in unit.attrib.items() if name != "tuid"}
    return fields | {prop.get("type", "prop"): prop.text or "" for prop in unit.iterchildren("{*}prop")}


def _text(side: Any) -> str:
    for code in list(side.iter(*_CODES)):
        code.clear(keep_tail=True)
        code.text = " " if code.tag.endswith("ph") else ""  # a placeholder stands for a break, a picture or a name
    text = "".join(piece for segment in side.iterchildren("{*}seg") for piece in segment.itertext())
    return " ".join(without_html(text).split()) + "\n"
