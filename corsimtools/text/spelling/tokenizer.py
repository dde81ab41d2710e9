"""The one normaliser, for corpora, word lists and gold files."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from unicodedata import normalize as unicode_form

import regex

from corsimtools.base.files.reading import DAMAGED
from corsimtools.text.normalization import MAX_WORD_LENGTH, NUMBER, Normalization
from corsimtools.text.spelling import indic
from corsimtools.text.spelling.segmenting import has_unspaced_script, segment

LINE_END = "\0"  # stands among the words where a line ends
_REMEMBERED = 300_000  # distinct tokens; then the memory starts afresh, so that it stays bounded

# Soft hyphens, direction marks, variation selectors and the Arabic tatweel; not the joiners or the zero-width space.
_INVISIBLE = regex.compile(r"[\p{Cf}\u0640\u034f\ufe00-\ufe0f\U000e0100-\U000e01ef](?<![\u200b-\u200d])")
_URL = r"(?:https?://|ftp://|(?<![a-z0-9])www\.)[^\s\u3000-\u303f\uff01-\uff0f]*"
_EMAIL = r"(?<![a-z0-9._+-])[a-z0-9._+-]{1,64}@[a-z0-9-]+\.[a-z0-9.-]+"
_HANDLE = r"(?<![\p{Latin}\d])@(?:[\p{Latin}\d_]+|[^\W\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]+)"
_APOSTROPHE = "[\u2019\u2018\u02bc\u02bb`\u00b4\u05f3\uff07]"
_HYPHENS = "\u2010\u2011\u05be"


class Tokenizer:
    """Turns text into words. Each distinct token is worked out once, and all the new ones of a block together."""

    def __init__(self, settings: Normalization) -> None:
        self.settings = settings.rules()
        self.dropped = 0  # words that were damaged or too long
        self._known: defaultdict[str, list[str]] = defaultdict(list)
        self._drops = False
        extra = "".join(f"\\U{ord(char):08x}" for char in settings.word_chars)
        start, letter = rf"[\p{{L}}\p{{N}}{extra}]", rf"[\p{{L}}\p{{M}}\p{{N}}{extra}]"
        link = rf"['-](?={start})|[\u200c\u200d]+|(?<=\d)[.,:/\u066b\u066c](?=\d)|(?<=[lL])\u00b7(?=[lL])"
        word = rf"{start}{letter}*+(?:(?:{link}){letter}++)*+(?:(?<=\p{{M}})\u200d)?"
        self._word = regex.compile(f"{word}|\n|{NUMBER}|{DAMAGED}")
        self._number = regex.compile(rf"(?<!\S)\p{{N}}(?<![\s{extra}])[^\p{{L}}\s]*+(?!\S)")
        inner = "" if "'" in settings.word_chars else rf"(?<={letter}.)(?={letter})"
        self._apostrophe = regex.compile(_APOSTROPHE + inner)
        self._address = f"(?i){_URL}|{_EMAIL}" + ("" if "@" in settings.word_chars else f"|{_HANDLE}")

    def words(self, block: str) -> list[str]:
        """The words of some lines, with LINE_END for each line end."""
        block = block.replace(LINE_END, DAMAGED)
        parts = self._look_up(block, self.settings.normalize)
        if parts is None:  # the clauses of a script without spaces never recur, but their words do
            parts = self._look_up(segment(self._without_addresses(_visible(block))), False)
        words = list(chain.from_iterable(parts or ()))
        if self._drops and (dropped := words.count(DAMAGED)):
            self.dropped += dropped
            return [word for word in words if word != DAMAGED]
        return words

    def entries(self, entries: Sequence[str]) -> list[tuple[str, ...]]:
        """The words of each entry of a list: none, one or several."""
        block = "".join(entry.replace("\n", " ") + "\n" for entry in entries)
        return [tuple(line.split()) for line in " ".join(self.words(block)).split(LINE_END)[:-1]]

    def respell(self, words: Sequence[str]) -> list[str]:
        """Each word in one case and one spelling, with nothing split or taken out."""
        if not words or not self.settings.normalize:
            return list(words)
        return self._respell(_visible("\n".join(word.replace("\n", " ") for word in words))).split("\n")

    def _look_up(self, block: str, spaced_only: bool) -> list[list[str]] | None:
        """The words of each token. A new token gets an empty list at once, which is filled afterwards."""
        if len(self._known) > _REMEMBERED:
            self._known.clear()
        self._known[LINE_END] = [LINE_END]
        before = len(self._known)
        parts = list(map(self._known.__getitem__, block.replace("\n", f" {LINE_END} ").split()))
        new = list(islice(reversed(self._known), len(self._known) - before))
        if spaced_only and has_unspaced_script(" ".join(new)):
            for _ in new:
                self._known.popitem()
            return None
        for words, found in zip(reversed(self._known.values()), self._split(new) if new else (), strict=False):
            words += found
        return parts

    def _split(self, tokens: list[str]) -> Iterable[list[str]]:
        text = "\n".join(tokens)
        if DAMAGED in text:
            text = "\n".join(DAMAGED if DAMAGED in token else token for token in tokens)
            self._drops = True
        if self.settings.normalize:
            text = self._find_words(self._respell(self._without_addresses(_visible(text))))
            # ICU may split a word further when it meets it alone, and normalising twice must change nothing.
            while has_unspaced_script(text) and (finer := self._find_words(segment(text))) != text:
                text = finer
        lines = text.split("\n")
        if max(map(len, lines)) <= MAX_WORD_LENGTH:
            return map(str.split, lines)
        self._drops = True
        return ([DAMAGED if len(word) > MAX_WORD_LENGTH else word for word in line.split()] for line in lines)

    def _find_words(self, text: str) -> str:
        return self._number.sub(NUMBER, " ".join(self._word.findall(text)))

    def _without_addresses(self, text: str) -> str:
        if not _may_have_address(text):
            return text
        return "\n".join(
            regex.sub(self._address, " ", line) if _may_have_address(line) else line for line in text.split("\n")
        )

    def _respell(self, text: str) -> str:
        if not self.settings.keep_case:
            text = text.replace("\u0130", "i").replace("I", "\u0131" if self.settings.lang == "tur" else "i").lower()
        if self.settings.lang == "fas":
            text = text.replace("\u064a", "\u06cc").replace("\u0649", "\u06cc").replace("\u0643", "\u06a9")
        for hyphen in _HYPHENS:
            text = text.replace(hyphen, "-")
        text = self._apostrophe.sub("'", text)
        return unicode_form("NFC", indic.respell(text) if indic.SCRIPTS.search(text) else text)


def _may_have_address(text: str) -> bool:
    return "@" in text or "://" in text or "ww." in text or "WW." in text


def _visible(text: str) -> str:
    return text if text.isascii() else unicode_form("NFC", _INVISIBLE.sub("", text))
