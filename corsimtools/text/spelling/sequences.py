"""Sequences that show the same letters as another sequence, where Unicode's normal forms leave them apart.

Most are from the Unicode Standard's "do not use" tables (DoNotEmit.txt), which no library carries.
"""

import re
from functools import cache

import regex

NON_JOINER, JOINER = "\u200c", "\u200d"

# In Brahmic scripts, a vowel letter typed as another letter and a sign: `0905 093E>0906` is अ and ा for आ.
_SEQUENCES = {
    "Devanagari": "0905 0946>0904, 0905 093E>0906, 0930 094D 0907>0908, 0909 0941>090A, 090F 0945>090D, "
    "090F 0946>090E, 090F 0947>0910, 0905 0949>0911, 0906 0945>0911, 0905 094A>0912, 0906 0946>0912, 0905 094B>0913, "
    "0906 0947>0913, 0905 094C>0914, 0906 0948>0914, 0905 0945>0972, 0905 093A>0973, 0905 093B>0974, 0906 093A>0974, "
    "0905 094F>0975, 0905 0956>0976, 0905 0957>0977, 093E 0945>0949, 093E 0947>094B, 093E 0948>094C, 094D 093E>, "
    "0953>0300, 0954>0301",
    "Marathi and Nepali eyelash ra": "0930 094D 200D 092F>0931 094D 092F, 0930 094D 200D 0939>0931 094D 0939",
    "Bengali": "0985 09BE>0986, 098B 09C3>09E0, 098C 09E2>09E1, 09A4 09CD 200D>09CE, 09B0 200C 09CD>09B0 200D 09CD",
    "Gurmukhi": "0A05 0A3E>0A06, 0A72 0A3F>0A07, 0A72 0A40>0A08, 0A73 0A41>0A09, 0A73 0A42>0A0A, 0A72 0A47>0A0F, "
    "0A05 0A48>0A10, 0A73 0A4B>0A13, 0A05 0A4C>0A14",
    "Gujarati": "0A85 0ABE>0A86, 0A85 0AC5>0A8D, 0A85 0AC7>0A8F, 0A85 0AC8>0A90, 0A85 0AC9>0A91, 0A85 0ACB>0A93, "
    "0A85 0ACC>0A94, 0A86 0AC5>0A91, 0A86 0AC7>0A93, 0A86 0AC8>0A94, 0AC5 0ABE>0AC9, 0ABE 0AC5>0AC9, 0ABE 0AC7>0ACB, "
    "0ABE 0AC8>0ACC",
    "Oriya": "0B05 0B3E>0B06, 0B0F 0B57>0B10, 0B13 0B57>0B14",
    "Tamil": "0B85 0BC2>0B86, 0BB8 0BCD 0BB0 0BC0>0BB6 0BCD 0BB0 0BC0",
    "Telugu": "0C12 0C55>0C13, 0C12 0C4C>0C14, 0C3F 0C55>0C40, 0C46 0C55>0C47, 0C4A 0C55>0C4B",
    "Kannada": "0C89 0CBE>0C8A, 0C92 0CCC>0C94, 0C8B 0CBE>0CE0",
    "Malayalam": "0D07 0D57>0D08, 0D09 0D57>0D0A, 0D0E 0D46>0D10, 0D12 0D3E>0D13, 0D12 0D57>0D14, 0D46 0D46>0D48",
    "Malayalam chillus": "0D23 0D4D 200D>0D7A, 0D28 0D4D 200D>0D7B, 0D30 0D4D 200D>0D7C, 0D32 0D4D 200D>0D7D, "
    "0D33 0D4D 200D>0D7E, 0D15 0D4D 200D>0D7F, 0D7B 0D4D 0D31>0D28 0D4D 0D31",
    "Sinhala": "0D85 0DCF>0D86, 0D85 0DD0>0D87, 0D85 0DD1>0D88, 0D8B 0DDF>0D8C, 0D8D 0DD8>0D8E, 0D8F 0DDF>0D90, "
    "0D91 0DCA>0D92, 0D91 0DD9>0D93, 0D94 0DDF>0D96, 0DD9 0DD9>0DDB",
    "Tirhuta": "11481 114B0>11482, 114AA 114B5>11489, 114AA 114B6>1148A, 1148B 114BA>1148C, 1148D 114BA>1148E",
    "Thai": "0E4D 0E32>0E33, 0E40 0E40>0E41",
    "Lao": "0ECD 0EB2>0EB3, 0EC0 0EC0>0EC1, 0EAB 0E99>0EDC, 0EAB 0EA1>0EDD",
    "Khmer": "17A3>17A2, 17A4>17A2 17B6, 17C1 17B8>17BE, 17C1 17B6>17C4",
    "Arabic": "0649 0654>0626, 06CC 0654>0626, 0673>0627 065F, 06C0>0647 0654",
}

_TONES = "\u0e48\u0e49\u0e4a\u0e4b\u0ec8\u0ec9\u0eca\u0ecb"  # Thai and Lao
# Thai fonts keep lowered and shifted marks in the private use area, and PDFs give those codes as text.
_THAI_GLYPHS = "".join(map(chr, range(0xF700, 0xF71B)))
_THAI_FROM_GLYPHS = str.maketrans(
    _THAI_GLYPHS,
    "\u0e10\u0e34\u0e35\u0e36\u0e37\u0e48\u0e49\u0e4a\u0e4b\u0e4c\u0e48\u0e49\u0e4a\u0e4b\u0e4c\u0e0d"
    "\u0e31\u0e4d\u0e47\u0e48\u0e49\u0e4a\u0e4b\u0e4c\u0e38\u0e39\u0e3a",
)
# Typists put a colon for the visarga. Inside a word it follows a consonant or a short vowel. At the end of a word it
# is mostly punctuation, so it counts only after the stems of the common words that end in a visarga.
_VISARGA_STEMS = (
    "अत|पुन|प्राय|नम|छ|स्वत|प्रात|अंत|अन्त|शनै|क्रमश|अक्षरश|शब्दश|अंशत|अंतत|अन्तत|मुख्यत|सामान्यत|संभवत|सम्भवत|"
    "वस्तुत|मूलत|विशेषत|पूर्णत|फलत|साधारणत|प्रथमत|परिणामत|प्रधानत|स्पष्टत|स्वभावत|साधारणपणत|अधिकांशत|व्यक्तिश"
)
# A joiner stays only where it changes the letters: between two that would join in Arabic script and the like, beside
# Sinhala's virama, and in Bengali's ra with ya-phala.
_IDLE_JOINERS = (
    r"\u200c(?:(?<![\p{jt=D}\p{jt=L}]\p{jt=T}*.)|(?![\u200c\u200d]*[\p{jt=D}\p{jt=R}]))"
    r"|\u200d(?<!\u0dca.)(?!\u0dca)(?!(?<=\u09b0.)\u09cd)"
)
# Each pattern is tried only on text that has one of the characters before it.
_PATTERNS = (
    (NON_JOINER + JOINER, _IDLE_JOINERS, ""),
    (":", ":(?<=[\u0915-\u0939\u093f\u0941].)(?=[\u0905-\u0939])", "\u0903"),
    (":", ":(?<=[\u0a95-\u0ab9\u0abf\u0ac1].)(?=[\u0a85-\u0ab9])", "\u0a83"),
    (":", f":(?<=[\u0915-\u0948].)(?<=(?<![\u0900-\u0963])(?:{_VISARGA_STEMS}).)", "\u0903"),
    ("\u0384", r"\u0384(?<![\p{L}\p{M}\p{N}].)([ΑΕΗΙΟΥΩ])", "\\1\u0301"),  # a Greek capital's accent, typed before it
)
# A tone mark goes after a vowel above or below, and before the vowel am, which may be typed in two parts.
_EARLY_TONE = f"([{_TONES}])([\u0e31\u0e34-\u0e37\u0eb1\u0eb4-\u0eb7\u0ebb])"
_LATE_TONE = f"([\u0e33\u0eb3\u0e4d\u0ecd])([{_TONES}])(?:(?<=[\u0e33\u0eb3].)|(?=[\u0e32\u0eb2]))"


def preferred_sequences(text: str, present: set[str]) -> str:
    """One round of replacements. `present` holds the text's characters, so most rules cost nothing."""
    for typed, preferred in _replacements():
        if present.issuperset(typed):
            text = text.replace(typed, preferred)
    for triggers, pattern, replacement in _PATTERNS:
        if not present.isdisjoint(triggers):
            text = regex.sub(pattern, replacement, text)
    if not present.isdisjoint(_THAI_GLYPHS):
        glyphs = f"[{_THAI_GLYPHS}](?<=[\u0e01-\u0e4e].)"
        text = re.sub(glyphs, lambda found: found[0].translate(_THAI_FROM_GLYPHS), text)
    if not present.isdisjoint(_TONES):
        text = re.sub(_LATE_TONE, r"\2\1", re.sub(_EARLY_TONE, r"\2\1", text))
    return text


@cache
def _replacements() -> list[tuple[str, str]]:
    def decoded(codes: str) -> str:
        return "".join(chr(int(code, 16)) for code in codes.split())

    pairs = (pair.split(">") for script in _SEQUENCES.values() for pair in script.split(","))
    return [(decoded(typed), decoded(preferred)) for typed, preferred in pairs]
