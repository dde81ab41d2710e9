"""Apostrophes, which are letters in some places and quotation marks in others.

Inside a word each kind becomes '. At its edge, one that is a letter becomes a modifier letter, which no later reading
can take for a quotation mark.
"""

import re
from collections.abc import Set

import regex

from corsimtools.text.spelling.alphabets import APOSTROPHE, OKINA

_SIGNS = "'\u2019\u2018`\u00b4\uff07\u055a\u05f3\u1fbd\u1fbf\u0384"  # with the Armenian, Hebrew and Greek ones
_MODIFIERS = f"{APOSTROPHE}{OKINA}\ua78c\ua78b"  # with the saltillo
_PRIMES = "\u02b9\u0374"  # an apostrophe only in Greek numerals
_ANY = f"[{_SIGNS}{_MODIFIERS}]"
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{_MODIFIERS}{_PRIMES}]]"
_GREEK, _HEBREW = r"[\p{Greek}&&\p{L}]\p{M}*", r"\p{WB=Hebrew_Letter}\p{M}*"
_GERSHAYIM, _DOUBLE_QUOTES = "\u05f4", '"\u201d'
# Greek and Hebrew letters, whose words may end in an apostrophe.
_ELIDING_SCRIPTS = "[\u0386-\u03ce\u1f00-\u1fbc\u1fc2-\u1ffc\u05b0-\u05ea]"

_OPENERS = {"\u2019": "\u2018", "'": "'`", "\u00b4": "`"}  # for each closing quotation mark
_SINGLE_QUOTES = "'`\u2018\u2019\u00b4"
_OPENS = rf"(?P<opens>(?<!{_LETTER}[{_SINGLE_QUOTES}]+)(?=\S))"
_CLOSES = rf"(?<=\S.)(?!{_LETTER}|{_ANY})"
_QUOTATION_MARK = f"(?V1)[{_SINGLE_QUOTES}](?:{_OPENS}|{_CLOSES})"
_LONGEST_QUOTATION = 500  # characters; marks that are further apart are not taken for a pair
_AFTER_GLOTTAL_STOP = regex.compile(r"[aeiouywāēīōū]", regex.IGNORECASE)


def edge_letter(alphabet: Set[str]) -> str | None:
    """The apostrophe that a language's words may start or end with."""
    return next((letter for letter in (OKINA, APOSTROPHE) if letter in alphabet), None)


def fold_apostrophes(text: str, alphabet: Set[str], word_chars: str) -> str:
    if "'" in word_chars:
        return re.sub(_ANY, "'", text)
    for char in _SIGNS[1:] + _MODIFIERS:
        if char in text:
            text = regex.sub(rf"(?V1){char}(?<={_LETTER}.)(?={_LETTER})", "'", text)
    if not text.isascii() and re.search(_ELIDING_SCRIPTS, text):
        text = _in_greek_and_hebrew(text)
    if letter := edge_letter(alphabet):
        final, initial = rf"(?<={_LETTER}.)(?<!\p{{N}}.)(?!{_LETTER})", rf"(?<!{_LETTER}.)(?={_LETTER})(?=\p{{L}})"
        text = regex.sub(f"(?V1){_ANY}(?:{final}|{initial})", letter, text)
    return text


def _in_greek_and_hebrew(text: str) -> str:
    """Elision, numerals and the geresh end a word, and the gershayim stands inside an acronym (UAX #29)."""
    quoted = rf"\p{{L}}{{2,}}[{_DOUBLE_QUOTES}](?!\p{{L}})"  # a quotation after a prefix is no acronym
    text = regex.sub(rf"(?:[{_DOUBLE_QUOTES}]|'')(?<={_HEBREW}(?:.|''))(?={_HEBREW})(?!{quoted})", _GERSHAYIM, text)
    final = rf"[{_SIGNS}{_MODIFIERS}{_PRIMES}](?<=(?:{_GREEK}|{_HEBREW}).)(?!{_LETTER})"
    initial = rf"{_ANY}(?<![\p{{L}}\p{{M}}\p{{N}}].)(?=[\p{{Greek}}&&\p{{Ll}}])"
    return regex.sub(f"(?V1){final}|{initial}", APOSTROPHE, text)


def without_quotation_marks(text: str) -> str:
    """Take out each pair of single quotation marks in a line, for text in which they could be mistaken for letters."""
    paired = _paired_marks(text)
    return " ".join(text[start + 1 : end] for start, end in zip([-1, *paired], [*paired, len(text)], strict=True))


def has_quotes_in_greek_or_hebrew(text: str) -> bool:
    """A search that starts with one fixed character is the quickest."""
    touching = f"(?:{_ELIDING_SCRIPTS}|(?<={_ELIDING_SCRIPTS}.))"
    return not text.isascii() and any(mark in text and re.search(mark + touching, text) for mark in _SINGLE_QUOTES)


def _paired_marks(text: str) -> list[int]:
    paired: list[int] = []
    opened: list[int] = []
    for mark in regex.finditer(_QUOTATION_MARK, text):
        if mark["opens"] is not None:
            opened.append(mark.start())
            continue
        earliest = max(0, mark.start() - _LONGEST_QUOTATION)
        earliest = max(earliest, text.rfind("\n", earliest, mark.start()))
        opened = [at for at in opened if at >= earliest]
        if candidates := [at for at in opened if text[at] in _OPENERS.get(mark[0], "")]:
            paired += max(candidates, key=lambda at: _likeness_to_quotation(text, at)), mark.start()
            opened = []
    return paired


def _likeness_to_quotation(text: str, at: int) -> tuple[bool, bool, int]:
    """A glottal stop stands before a vowel or a glide, and a quotation before a capital. Else the last one opens."""
    return not _AFTER_GLOTTAL_STOP.match(text[at + 1]), text[at + 1].isupper(), at
