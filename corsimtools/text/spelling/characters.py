"""One encoding for each character, from its Unicode properties."""

import re
import unicodedata
from functools import cache, partial

import regex

from corsimtools.text.spelling.sequences import preferred_sequences

# What has no shape (soft hyphens, direction marks, variation selectors), the strokes that only stretch a word in
# Arabic, N'Ko and Mongolian, and Armenian's punctuation over a vowel. The zero-width space and the joiners stay.
_IGNORED = regex.compile(r"(?![\u200b-\u200d])[\p{Cf}\p{DI}\u0640\u07fa\u180a\u055b\u055c\u055e\u055f]")
# Letters and digits in another shape: ligatures, positional forms, other widths, mathematical fonts, and the radicals
# that PDFs put for Han characters. Also a wide full stop, and kana's spacing voice marks. Raised and lowered letters
# are different ones in many alphabets, and stay.
_VARIANT = regex.compile(
    r"(?=[\p{L}\p{M}\p{Nd}\p{Nl}\p{Radical}\uff0e\u309b\u309c])"
    r"[\p{dt=compat}\p{dt=font}\p{dt=wide}\p{dt=narrow}\p{dt=initial}\p{dt=medial}\p{dt=final}\p{dt=isolated}]"
)
# Unicode would take these apart, but text and dictionaries have them whole: the vowel am, Lao's ligatures, and Hangul
# letters on their own, which would fuse into syllables.
_WHOLE = regex.compile(r"[\u0e33\u0eb3\u0edc\u0edd\p{Hangul_Compatibility_Jamo}]")
# Unicode's hyphens and the Hebrew and Syllabics ones, without the katakana middle dot, which parts words.
_HYPHEN = regex.compile(r"(?![\u30fb\uff65])[\p{Hyphen}\u05be\u1400]")
_HAN = "\u4e00-\u9fff"
_SAMPLE = 4000  # characters, among which are all the common ones of an alphabet


def one_encoding(text: str) -> str:
    """The text in NFC, with each of the other ways to encode a spelling brought to the usual one."""
    if text.isascii():
        return text
    present = _characters_in(text)
    if changes := {char: plain for char in present if (plain := _plain(char)) != char}:
        text = re.sub(f"[{re.escape(''.join(sorted(changes)))}]", lambda found: changes[found[0]], text)
        present.update(*changes.values())
    lines = text.split("\n")
    composed = _composed(lines)
    if composed != lines:
        present.update(*(new for old, new in zip(lines, composed, strict=True) if new != old))
        text = "\n".join(composed)
    preferred = preferred_sequences(text, present)
    if preferred == text:
        return text
    # One replacement may complete the sequence for another.
    pairs = zip(composed, preferred.split("\n"), strict=True)
    return "\n".join([new if new == old else one_encoding(new) for old, new in pairs])


def nfc(text: str) -> str:
    return text if text.isascii() else "\n".join(_composed(text.split("\n")))


def _composed(lines: list[str]) -> list[str]:
    """NFC is quick on a text that needs no change, and slow on all of one that does. So it gets a line at a time."""
    return list(map(partial(unicodedata.normalize, "NFC"), lines))


def _characters_in(text: str) -> set[str]:
    """Like set(text), but several times as fast, and without most Han characters, which no rule is about."""
    if len(text) <= _SAMPLE:
        return set(text)
    common = "".join(sorted(set(text[:: len(text) // _SAMPLE])))
    skipped = re.sub(f"[{_HAN}]+", _HAN, re.escape(common))
    return set(common).union(re.findall(f"[^{skipped}]", text))


@cache
def _plain(char: str) -> str:
    if _IGNORED.match(char):
        return ""
    if _HYPHEN.match(char):
        return "-"
    codes = unicodedata.decomposition(char).split()[1:]  # after a tag such as <font>
    if not codes or not _VARIANT.match(char) or _WHOLE.match(char):
        return char
    # A mark on its own is given as a space and the mark. One Arabic ligature can stand for a whole phrase.
    letters = "".join(_plain(chr(int(code, 16))) for code in codes).lstrip()
    return f" {letters} " if " " in letters else letters
