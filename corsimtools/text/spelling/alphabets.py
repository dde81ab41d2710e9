"""What a language's alphabet changes in the rules. benchmarks/alphabets.py makes the table, from CLDR and others."""

import json
from functools import cache
from pathlib import Path

TABLE = Path(__file__).with_name("alphabets.json")

DOTLESS_I = "\u0131"
OKINA = "\u02bb"
APOSTROPHE = "\u02bc"  # the letter, not the punctuation mark
PERSIAN_YEH = "\u06cc"

# Letters, and the look-alikes that get typed for them. They count in a language whose alphabet has only the letter.
STAND_INS = {
    "\u0219": "\u015f",  # s and t with a comma, and with a cedilla
    "\u021b": "\u0163",
    "\u015f": "\u0219",
    "\u0323": "\u0329",  # a dot below, and a line
    "\u0111": "\u00f0",  # three letters whose capital is Đ
    "\u0256": "\u00f0 \u0111",
    "\u0259": "\u01dd \u04d9",  # schwa, turned e and Cyrillic schwa
    "\u01dd": "\u0259",
    "\u025b": "\u03b5",  # open e and Latin gamma, and Greek letters
    "\u0263": "\u03b3",
    "\u01c3": "!",  # clicks
    "\u01c1": "||",
    "\u01c0": "|",
    "\u01c2": "\u2260",
    "\ua789": ":",  # the colon as a letter
    "\u04cf": "\u0456 i l 1",  # the palochka of the Caucasus
    "\u04d9": "\u0259",  # Cyrillic and Latin ə, æ, ă, ĕ, ç and ÿ
    "\u04d5": "\u00e6",
    "\u04d1": "\u0103",
    "\u04d7": "\u0115",
    "\u04ab": "\u00e7",
    "\u04f3": "\u00ff",
    PERSIAN_YEH: "\u064a \u0649",  # Persian and Arabic yeh and kaf
    "\u064a": PERSIAN_YEH,
    "\u06a9": "\u0643",
    "\u0643": "\u06a9",
    "\u06c1": "\u0647",  # Urdu and Arabic heh
}


@cache
def alphabet_of(lang: str | None) -> frozenset[str]:
    """The language's special letters, and the scripts that it shares with a language that ICU has a dictionary for."""
    if lang is None:
        return frozenset()
    table = json.loads(TABLE.read_bytes())
    return frozenset(letter for letter, languages in table.items() if lang in languages.split())


def decides_word_breaks(lang: str | None) -> bool:
    """Whether clean text in the language is cut into other words when the language is not named."""
    return bool(alphabet_of(lang) - STAND_INS.keys() - {DOTLESS_I})
