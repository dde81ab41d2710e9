"""Word breaks in scripts that are written without spaces."""

import re
from collections.abc import Set
from itertools import filterfalse

import regex

# The language of ICU's dictionary for each script that other languages use too.
DICTIONARIES = {"Thai": "tha", "Laoo": "lao", "Mymr": "mya", "Khmr": "khm", "Kana": "jpn", "Hira": "jpn"}
_LONGEST_WORD = 30  # characters. A longer run is a clause, which even another language's dictionary does better to cut

# Thai, Lao, Khmer, Myanmar, kana and Han, without their digits and punctuation. `re` finds ranges several times as
# fast as `regex` finds scripts.
_LETTERS = (
    "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ecd\u0edc-\u0edf\u1780-\u17d3\u17d7\u17dc\u17dd"
    "\u1000-\u103f\u104c-\u108f\u109a-\u109f\ua9e0-\ua9ef\ua9fa-\ua9fe\uaa60-\uaa7f"
    "\u3041-\u309a\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff\uff66-\uff9f"
    "\u2f00-\u2fd5\u3005-\u3007\u3038-\u303a\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
)
_RUN = re.compile(f"([{_LETTERS}]+)")


def has_unspaced_script(text: str) -> bool:
    return not text.isascii() and _RUN.search(text) is not None


def segment(text: str, alphabet: Set[str]) -> str:
    """Put spaces around each word of such a script, as ICU's dictionaries find them.

    A language that only shares the script of a dictionary keeps its own spaces.
    """
    from icu4py.breakers import WordBreaker

    parts = _RUN.split(text)
    runs = list(dict.fromkeys(parts[1::2]))
    if own_scripts := "".join(rf"\p{{scx={script}}}" for script in sorted(DICTIONARIES.keys() & alphabet)):
        runs = list(filterfalse(regex.compile(f"[{own_scripts}]{{1,{_LONGEST_WORD}}}").fullmatch, runs))
    spaced = " ".join(WordBreaker("\n".join(runs), "und"))
    segmented = dict(zip(runs, f" {spaced} ".split("\n"), strict=False))
    parts[1::2] = map(segmented.get, parts[1::2], parts[1::2])
    return "".join(parts)
