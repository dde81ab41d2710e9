"""The prose of a wiki page, in a few passes that each take linear time.

mwparserfromhell is not used: it takes quadratic time over tags and brackets that are never closed, overflows the stack
on a long line of equals signs, and reads an indented table as text.
"""

import re
from collections.abc import Collection

from corsimtools.text.formats.scraps import without_entities

# A dump lists its namespaces, but not their aliases, nor those that it takes over from a larger language.
UNSHOWN_PREFIXES = (
    *("file", "image", "media", "category", "datei", "bild", "kategorie", "fichier", "catégorie", "archivo", "imagen"),
    *("categoría", "arquivo", "imagem", "categoria", "berkas", "kategori", "файл", "изображение", "категория", "ملف"),
    *("صورة", "تصنيف", "رده", "चित्र", "श्रेणी", "文件", "檔案", "图像", "分类", "分類", "画像", "カテゴリ", "분류"),
)
_NOT_PROSE = "ref references table gallery math chem ce source syntaxhighlight timeline score imagemap graph mapframe"
_NOT_PROSE += " templatedata inputbox hiero includeonly rt style"
_TAG = re.compile(r"<!--|<(/?)([a-zA-Z][a-zA-Z0-9]*+)(?:\s[^<>]*+|/)?>")
_CLOSERS = {name: re.compile(rf"</{name}\s*>", re.IGNORECASE) for name in (*_NOT_PROSE.split(), "nowiki")}
_CLOSERS["comment"] = re.compile(r"-->|\Z")
_BREAKS = ("br", "p", "div", "li", "hr", "blockquote", "poem", "center", "dd", "dt", "td", "tr")
_BRACKET = re.compile(r"\{\{|\}\}|\[\[|\]\]|^[:\s]{0,9}?\{\||^ *\|\}(?!\})", re.MULTILINE)
_CLOSED_BY = {"}}": "{{", "]]": "[[", "|}": "{|"}
_DEEPEST = 40  # brackets within brackets, as MediaWiki allows
_WEB_LINK = re.compile(r"(?<!\[)\[(?:[a-z]+:)?//[^\s\[\]]*+((?>(?:[^\[\]\n]++|\[\[[^\[\]\n]*+\]\])*))\]?")
_LINE_MARKS = re.compile(r"^(?:[=*#:;]+|-{4,}) *|(?<!=)=++ *$", re.MULTILINE)  # of headings, lists and rules
_PICTURE = re.compile(r"\.(jpe?g|png|svg|gif|og[gv]|webm|webp|tiff?|pdf)\s*$", re.IGNORECASE)
_PREFIXED = re.compile(r"[^\s\d:]+:\S")
_SWITCH = re.compile(r"(?:__|＿＿)[^\s_＿]{1,40}+(?:_[^\s_＿]{1,40}+){0,5}(?:__|＿＿)|'{2,}")
_VARIANTS = re.compile(r"-\{(?:\w\|)?(?:[a-z-]{2,8}:([^;{}]*+)[^{}]*+|([^{}]*+))\}-")  # Chinese and Serbian scripts


def wiki_prose(wikitext: str, unshown: Collection[str]) -> str:
    """`unshown` has the prefixes of links that show no words."""
    text = _without_brackets(_WEB_LINK.sub(r"\1", _without_tags(wikitext)), unshown)
    text = _LINE_MARKS.sub("", _SWITCH.sub("", text))
    text = _VARIANTS.sub(lambda match: match[1] or match[2] or "", text)
    return "\n".join(filter(str.strip, without_entities(text).split("\n")))


def _shown_of_link(link: str, unshown: Collection[str]) -> str:
    """A link with a prefix and no label is a category under an alias, or the page in another language."""
    title, bar, label = link.partition("|")
    prefix, colon, _ = title.strip().partition(":")
    is_bare = not bar and bool(_PREFIXED.match(title.lstrip(": ")))
    is_file_or_category = bool(prefix) and (prefix.strip().casefold() in unshown or bool(_PICTURE.search(title)))
    return "" if colon and (is_bare or is_file_or_category) else label or title


def _without_tags(text: str) -> str:
    kept, place = [], 0
    unclosed: set[str] = set()
    while tag := _TAG.search(text, place):
        name = (tag[2] or "comment").lower()
        kept += [text[place : tag.start()], "\n" if name in _BREAKS else ""]
        place = tag.end()
        if name in _CLOSERS and name not in unclosed and not tag[1] and not tag[0].endswith("/>"):
            if closer := _CLOSERS[name].search(text, place):
                kept.append(re.sub(r"[\[\]{}]", " ", text[place : closer.start()]) if name == "nowiki" else "")
                place = closer.end()
            else:
                unclosed.add(name)
    return "".join([*kept, text[place:]])


def _without_brackets(text: str, unshown: Collection[str]) -> str:
    """Templates and tables go, and links leave their words. A table that is never closed runs to the end."""
    kept: list[str] = []
    opened: list[tuple[str, int]] = []  # each bracket, and its place in `kept`
    place = 0
    for bracket in _BRACKET.finditer(text):
        kept.append(text[place : bracket.start()])
        place, sign = bracket.end(), bracket[0][-2:]
        if sign not in _CLOSED_BY:
            opened = [*opened[-_DEEPEST:], (sign, len(kept))]
            continue
        partner = next((at for at in reversed(range(len(opened))) if opened[at][0] == _CLOSED_BY[sign]), None)
        if partner is not None:
            start, opened = opened[partner][1], opened[:partner]
            kept[start:] = [_shown_of_link("".join(kept[start:]), unshown)] if sign == "]]" else []
    end = next((start for sign, start in opened if sign == "{|"), None)
    return "".join([*kept, text[place:]] if end is None else kept[:end])
