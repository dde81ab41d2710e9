"""Word breaks in scripts that are written without spaces."""

import re

# Thai, Lao, Myanmar, Khmer, kana and Han, without their digits and punctuation.
_LETTERS = (
    "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ecd\u0edc-\u0edf\u1000-\u103f\u1050-\u108f\u1780-\u17d3\u17d7\u17dc\u17dd"
    "\u3005-\u3007\u3041-\u309a\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff\u3400-\u4dbf\u4e00-\u9fff"
    "\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"
)
_RUN = re.compile(f"([{_LETTERS}]+)")


def has_unspaced_script(text: str) -> bool:
    return not text.isascii() and _RUN.search(text) is not None


def segment(text: str) -> str:
    """Put spaces around each word of such a script, as ICU's dictionaries find them."""
    from icu4py.breakers import WordBreaker

    parts = _RUN.split(text)
    if len(parts) > 1:
        parts[1::2] = (" " + " ".join(WordBreaker("\n".join(parts[1::2]), "und")) + " ").split("\n")
    return "".join(parts)
