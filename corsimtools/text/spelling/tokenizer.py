"""Turns text into words, for corpora, word lists and gold files alike. docs/spelling.md has the rules."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

import regex

from corsimtools.base.files.reading import DAMAGED
from corsimtools.text.normalization import MAX_WORD_LENGTH, NUMBER, Normalization
from corsimtools.text.spelling.alphabets import alphabet_of
from corsimtools.text.spelling.apostrophes import edge_letter, has_quotes_in_greek_or_hebrew, without_quotation_marks
from corsimtools.text.spelling.characters import one_encoding
from corsimtools.text.spelling.hyphenation import rejoin
from corsimtools.text.spelling.memory import Memory, SmallMemory
from corsimtools.text.spelling.segmenting import has_unspaced_script, segment
from corsimtools.text.spelling.speller import Speller
from corsimtools.text.words import LINE_END, Words

_URL = r"(?:https?://|ftp://|(?<![a-z0-9])www\.)[^\s\u3000-\u303f\uff01-\uff0f]*"
_EMAIL = r"(?<![a-z0-9._+-])[a-z0-9._+-]{1,64}@[a-z0-9-]+\.[a-z0-9.-]+"
_HANDLE = r"(?<![\p{Latin}\d])(?:@(?:[\p{Latin}\d_]+|[^\W\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]+))+"

_NARROW_SPACE = "\u202f"
_BEFORE_MONGOLIAN_SUFFIX = f"{_NARROW_SPACE}(?<=[\u180a-\u180f\u1820-\u18aa].)(?=[\u180a-\u180f\u1820-\u18aa])"
# Signs that Unicode's word breaks (UAX #29) count as letters, such as ꞉ and tone marks, without Latin-1's cedilla.
_LETTER_SIGN = r"[[\p{Sk}&&[\p{WB=ALetter}\p{Modifier_Tone_Letters}]]--\xb8]"
_WORD_SIGNS = r"\u104c-\u104f\u109e\u109f\uaa77-\uaa79"  # each is a word of Burmese, Shan or Aiton


class Tokenizer:
    """Each distinct token is worked out once, and all the new ones of a block together."""

    def __init__(self, settings: Normalization, for_large_input: bool = False) -> None:
        self.settings = settings.rules()
        self.dropped = 0  # words that were damaged or too long
        self._memory = _compiled_memory() if for_large_input else SmallMemory()
        self._drops = False
        self._alphabet, self._speller = alphabet_of(self.settings.lang), Speller(self.settings)
        self._segments = False  # until a script without spaces is met
        self._pairs_quotes = edge_letter(self._alphabet) is not None  # or else, once Greek or Hebrew needs it
        extra = "".join(f"\\U{ord(char):08x}" for char in settings.word_chars)
        word = _word_pattern(extra, ":" in self._alphabet)
        # Each match costs time, so one takes all the lines in a row that hold nothing but a word.
        self._word = regex.compile(f"(?V1)(?:\n?+{word})++|\n|{NUMBER}|{DAMAGED}")
        self._number = regex.compile(rf"\p{{N}}(?<!\S.)(?<![\s{extra}])[^\p{{L}}\s]*+(?!\S)")
        self._address = f"(?i){_URL}|{_EMAIL}" + ("" if "@" in settings.word_chars else f"|{_HANDLE}")

    def words(self, block: str, document_starts: Collection[int] = ()) -> Words:
        """The words of some lines of running text, with LINE_END for each line end."""
        if self.settings.normalize and "-" not in self.settings.word_chars:
            block = rejoin(block, document_starts)
        return self._words_of_lines(block)

    def entries(self, entries: Sequence[str]) -> list[tuple[str, ...]]:
        """The words of each entry of a list: none, one or several."""
        words = self._words_of_lines(_one_a_line(entries) + "\n").listed if entries else []
        return [tuple(line.split()) for line in " ".join(words).split(LINE_END)[:-1]]

    def respell(self, words: Sequence[str], whole: bool = True) -> list[str]:
        """Each word in one case and one spelling, with nothing split or taken out. N-grams are not `whole`."""
        if not words or not self.settings.normalize:
            return list(words)
        text = one_encoding(re.sub(_BEFORE_MONGOLIAN_SUFFIX, "", _one_a_line(words)))
        return (self._speller.words(text) if whole else self._speller.fragments(text)).split("\n")

    def _words_of_lines(self, block: str) -> Words:
        block = self._in_context(block).replace(LINE_END, DAMAGED)
        new = self._memory.look_up(block)
        if self.settings.normalize:
            if not self._pairs_quotes and has_quotes_in_greek_or_hebrew(new):
                self._pairs_quotes = True
                self._memory.forget()
                return self._words_of_lines(block)
            if has_unspaced_script(new):  # the clauses of a script without spaces never recur, but their words do
                self._segments = True
                self._memory.forget()
                new = self._memory.look_up(segment(self._without_addresses(one_encoding(block)), self._alphabet))
        words = self._memory.words(self._split(new) if new else "")
        sound = words.without_damaged() if self._drops else words
        self.dropped += len(words) - len(sound)
        return sound

    def _in_context(self, block: str) -> str:
        """Apply the rules that look across a space. After them, each token can be worked out alone."""
        if not self.settings.normalize:
            return block
        if _NARROW_SPACE in block:
            block = re.sub(_BEFORE_MONGOLIAN_SUFFIX, "", block)
        return without_quotation_marks(block) if self._pairs_quotes and "'" not in self.settings.word_chars else block

    def _split(self, text: str) -> str:
        """The words of each line, which is one token."""
        if DAMAGED in text:
            text = "\n".join(DAMAGED if DAMAGED in token else token for token in text.split("\n"))
            self._drops = True
        if self.settings.normalize:
            text = self._find_words(self._speller.words(self._without_addresses(one_encoding(text))))
            # ICU may split a word further when it meets it alone, and normalising twice must change nothing.
            while self._segments and has_unspaced_script(text):
                coarser, text = text, self._find_words(segment(text, self._alphabet))
                if text == coarser:
                    break
        if max(map(len, text.split("\n"))) <= MAX_WORD_LENGTH:
            return text
        self._drops = True
        return re.sub(rf"(?<!\S)\S{{{MAX_WORD_LENGTH + 1},}}", DAMAGED, text)

    def _find_words(self, text: str) -> str:
        return self._number.sub(NUMBER, " ".join(self._word.findall(text)))

    def _without_addresses(self, text: str) -> str:
        if not _may_have_address(text):
            return text
        return "\n".join(
            regex.sub(self._address, " ", line) if _may_have_address(line) else line for line in text.split("\n")
        )


def updated(text: str, normalization: Normalization) -> str:
    """Words that an earlier revision of the rules made, as today's rules spell them."""
    return "\n".join(Tokenizer(replace(normalization, keep_case=True)).respell(text.split("\n")))


def _compiled_memory() -> Memory:
    from corsimtools.text.spelling.compiled_memory import CompiledMemory

    return CompiledMemory()


def _word_pattern(extra: str, inner_colon: bool) -> str:
    """Letters, marks and digits, with single links between them. `extra` holds the user's own letters."""
    start = rf"[\p{{L}}\p{{N}}{_WORD_SIGNS}{extra}]"
    letter = rf"[\p{{L}}\p{{M}}\p{{N}}{_WORD_SIGNS}{_LETTER_SIGN}{extra}]"
    links = [
        rf"['-](?={start})",
        r"[\u200c\u200d]+",  # the joiners that are left are part of the spelling
        r"[.,:/\u066b\u066c](?<=\d.)(?=\d)",
        r"\u00b7(?<=\p{Latin}\p{M}*.)(?=\p{Latin})",  # as in Catalan and Occitan
        r"\u05f4(?=\p{WB=Hebrew_Letter})",
    ]
    if inner_colon:
        links.append(r":(?=\p{L})")
    return rf"{_LETTER_SIGN}?{start}{letter}*+(?:(?:{'|'.join(links)}){letter}++)*+"


def _one_a_line(entries: Sequence[str]) -> str:
    return "\n".join(entry.replace("\n", " ") for entry in entries)


def _may_have_address(text: str) -> bool:
    return "@" in text or "://" in text or "ww." in text or "WW." in text
