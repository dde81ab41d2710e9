"""Finds where a normalised word stands in the text that it came from."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache, cached_property, lru_cache
from itertools import accumulate

import regex

from corsimtools.text.normalization import NUMBER
from corsimtools.text.spelling.tokenizer import Tokenizer
from corsimtools.text.words import LINE_END

HYPHEN = "[-\u00ad\u00ac\u1806\u2010\u058a\u2e17]"  # any that may cut a word at the end of a line
_CUT_LINE_END = re.compile(rf"{HYPHEN}[ \t\r]*\n")
# Text between spaces or the stops of Chinese and Japanese. No word reaches out of one, and each can be read alone.
_TOKEN = regex.compile(
    rf"(?:{HYPHEN}[ \t\r]*\n[ \t]*|[^\s。，、]|(?<=\p{{Mongolian}})\u202f(?=\p{{Mongolian}}))+|[。，、]"
)
_OWN_TOKEN = re.compile(r"\S+")  # with --no-normalize
# A number, or a letter with its marks: what is left of the source in a word, whatever the rules of spelling did.
_LETTER = regex.compile(rf"(?:{NUMBER}|\p{{N}}(?:[.,:/-]?\p{{N}})*|\p{{L}})[\p{{M}}\u200c\u200d]*")

Span = tuple[int, int]


class Passage:
    """Whole lines of a document, as written and as words."""

    def __init__(self, document: str, first_line: int, text: str, words: list[str], tokenizer: Tokenizer) -> None:
        self.document, self.text = document, text
        self._first_line, self._with_line_ends, self._tokenizer = first_line, words, tokenizer
        self.words = [word for word in words if word != LINE_END]
        self._read: dict[int, tuple[list[Span], list[int]]] = {}

    def line_at(self, offset: int) -> int:
        """The number in the document of the line that has this character."""
        return self._first_line + bisect_right(self._line_offsets, offset) - 1

    def span(self, word: int) -> Span:
        """The characters that gave this word."""
        tokens, firsts = self._tokens_around(bisect_right(self._line_firsts, word) - 1)
        token = min(bisect_right(firsts, word), len(tokens)) - 1
        start, end = tokens[token]
        if not self._tokenizer.settings.normalize:
            return start, end
        words = self.words[firsts[token] : max(word + 1, firsts[token + 1])]
        first, last = _spans_in_token(self.text[start:end], tuple(words))[word - firsts[token]]
        return start + first, start + last

    @cached_property
    def _line_offsets(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    @cached_property
    def _line_firsts(self) -> list[int]:
        """The number of each line's first word."""
        ends = [place for place, word in enumerate(self._with_line_ends) if word == LINE_END]
        return [0, *(place - line for line, place in enumerate(ends))]

    @cached_property
    def _fresh_lines(self) -> list[int]:
        """The lines that no word runs into from the line before."""
        continued = {found.end() for found in _CUT_LINE_END.finditer(self.text)} - {len(self.text)}
        return [line for line, offset in enumerate(self._line_offsets) if offset not in continued]

    def _tokens_around(self, line: int) -> tuple[list[Span], list[int]]:
        """The tokens of a line and of those that hyphens tie to it, and the number of each one's first word."""
        following = bisect_right(self._fresh_lines, line)
        first, last = self._fresh_lines[following - 1 : following + 1]
        if first not in self._read:
            pattern = _TOKEN if self._tokenizer.settings.normalize else _OWN_TOKEN
            found = list(pattern.finditer(self.text, self._line_offsets[first], self._line_offsets[last]))
            firsts = self._first_words([token[0] for token in found], self._line_firsts[first])
            self._read[first] = [token.span() for token in found], firsts
        return self._read[first]

    def _first_words(self, tokens: list[str], start: int) -> list[int]:
        firsts = [start]
        for token, words in zip(tokens, self._tokenizer.entries(tokens), strict=True):
            at = firsts[-1]
            was_mended = "\n" in token.rstrip() and tuple(self.words[at : at + len(words)]) != words
            firsts.append(at + len(words) - (token.rstrip().count("\n") if was_mended else 0))
        return firsts


@lru_cache(maxsize=4096)
def _spans_in_token(token: str, words: Sequence[str]) -> list[Span]:
    """Align the words' letters with the token's."""
    letters = list(_LETTER.finditer(token))
    of_words = [list(_LETTER.finditer(word)) for word in words]
    if not letters:
        return [(0, len(token))] * len(words)
    sources = _aligned([_key(each[0]) for each in letters], [_key(each[0]) for word in of_words for each in word])
    spans = []
    for word, own, after in zip(words, of_words, accumulate(map(len, of_words)), strict=True):
        if not own:
            spans.append((0, len(token)))
            continue
        signs_before, signs_after = own[0].start(), len(word) - own[-1].end()  # such as an apostrophe that is a letter
        start, end = letters[sources[after - len(own)][0]].start(), letters[sources[after - 1][1]].end()
        spans.append((max(0, start - signs_before), min(len(token), end + signs_after)))
    return spans


def _aligned(source: list[str], target: list[str]) -> list[Span]:
    """For each of the target's letters, the first and the last of the source's that it stands for."""
    if source == target:
        return [(place, place) for place in range(len(source))]
    places = []
    for _, start, end, first, last in SequenceMatcher(None, source, target, autojunk=False).get_opcodes():
        for step in range(last - first):
            own = start + step * (end - start) // (last - first)
            following = start + (step + 1) * (end - start) // (last - first)
            places.append((min(own, len(source) - 1), max(0, min(own, end - 1), following - 1)))
    return places


@cache
def _key(letter: str) -> str:
    """The bare letter, in lower case; all numbers are alike."""
    bare = unicodedata.normalize("NFKD", letter).casefold()[0]
    return "0" if letter.startswith(NUMBER) or unicodedata.category(letter[0]).startswith("N") else bare
