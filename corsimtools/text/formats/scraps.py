"""The HTML that is left in scraped text, and the codes that annotators put in tokens."""

import re

_ENTITY = re.compile(r"&(?:amp;){0,3}(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31});")
_TAG = re.compile(
    r"</?(?:(br|p|div|li|ul|ol|h[1-6]|hr|t[dhr]|table|img|blockquote)|a|b|i|u|em|strong|span|font|su[bp]|wbr"
    r"|templatestyles|nowiki|ref)(?:\s[^<>]{0,999}+|/)?>",
    re.IGNORECASE,
)
_BRACKET_CODE = re.compile(r"-[LR][RSC]B-")
_COMPOUND_MARK = re.compile(r"(?<=[^\W\d_])[#_=|](?=[^\W\d_])")


def without_entities(text: str) -> str:
    """Only whole entities are decoded: `html.unescape` would also take `&copy` out of an address."""
    return _ENTITY.sub(_character, text) if "&" in text else text


def without_html(text: str) -> str:
    if "<" in text:
        text = _TAG.sub(lambda tag: "\n" if tag[1] else "", text)
    return without_entities(text)


def without_bracket_codes(tokens: str) -> str:
    """The Penn Treebank, and many a tagger after it, writes a bracket as `-LRB-`."""
    return _BRACKET_CODE.sub("", tokens)


def plain_lemma(lemma: str, word: str = "") -> str:
    """The first of a set such as Korp's `|ko|ka|`, without the marks between a compound's parts, as in `kesä#loma`."""
    if lemma.isalpha():
        return lemma
    if lemma.startswith("|") and lemma.endswith("|"):
        lemma = lemma[1:].partition("|")[0]
    is_one_word = word.replace("-", "").isalpha()
    return _COMPOUND_MARK.sub("", lemma) if is_one_word else lemma


def _character(entity: re.Match[str]) -> str:
    from html import entities, unescape

    name = entity[1]
    return unescape(f"&{name};") if name.startswith("#") else entities.html5.get(f"{name};", entity[0])
