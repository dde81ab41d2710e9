"""The HTML that is left in scraped text."""

import re

_ENTITY = re.compile(r"&(?:amp;){0,3}(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31});")
_TAG = re.compile(
    r"</?(?:(br|p|div|li|ul|ol|h[1-6]|hr|t[dhr]|table|img|blockquote)|a|b|i|u|em|strong|span|font|su[bp]|wbr)"
    r"(?:\s[^<>]{0,999}+|/)?>",
    re.IGNORECASE,
)


def without_entities(text: str) -> str:
    """Only whole entities are decoded: `html.unescape` would also take `&copy` out of an address."""
    return _ENTITY.sub(_character, text) if "&" in text else text


def without_html(text: str) -> str:
    if "<" in text:
        text = _TAG.sub(lambda tag: "\n" if tag[1] else "", text)
    return without_entities(text)


def _character(entity: re.Match[str]) -> str:
    from html import entities, unescape

    name = entity[1]
    return unescape(f"&{name};") if name.startswith("#") else entities.html5.get(f"{name};", entity[0])
