"""Finds where a normalised word stands in the text that it came from."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import regex

from corsimtools.text.normalization import NUMBER
from corsimtools.text.spelling.tokenizer import Tokenizer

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


class _Stretch(NamedTuple):
    """Lines that no word runs out of."""

    tokens: list[Any]  # as matches in the passage's text
    firsts: list[int]  # the place among `words` of each token's first word
    words: list[str]


class Passage:
    """Whole lines of a document, as written (`text`) and as normalised (`lines`). Its words are numbered from 0."""

    def __init__(self, document: str, first_line: int, text: str, lines: list[str], tokenizer: Tokenizer) -> None:
        self.document, self.text = document, text
        self._first_line, self._lines, self._tokenizer = first_line, lines, tokenizer
        self._spaced = " ".join(["", *filter(None, lines), ""])  # every word between two spaces
        self._stretches: dict[int, _Stretch] = {}

    @cached_property
    def words(self) -> list[str]:
        return self._spaced.split()

    def places(self, phrase: Sequence[str]) -> Iterator[int]:
        """The number of the first word of each use of the phrase."""
        wanted = f" {' '.join(phrase)} "
        place = before = 0
        offset = self._spaced.find(wanted)
        while offset >= 0:
            place += self._spaced.count(" ", before, offset)
            yield place
            before, offset = offset, self._spaced.find(wanted, offset + 1)

    def line_at(self, offset: int) -> int:
        """The number in the document of the line that has this character."""
        return self._first_line + bisect_right(self._line_offsets, offset) - 1

    def span(self, place: int) -> Span:
        """The characters that gave this word."""
        first, last = self._lines_around(bisect_right(self._line_firsts, place) - 1)
        if first not in self._stretches:
            self._stretches[first] = self._stretch(first, last)
        tokens, firsts, words = self._stretches[first]
        word = place - self._line_firsts[first]
        token = min(bisect_right(firsts, word), len(tokens)) - 1
        if not self._tokenizer.settings.normalize:
            return tokens[token].span()
        of_token = words[firsts[token] : max(word + 1, firsts[token + 1])]
        start, end = _spans_in_token(tokens[token][0], tuple(of_token))[word - firsts[token]]
        return tokens[token].start() + start, tokens[token].start() + end

    @cached_property
    def _line_offsets(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    @cached_property
    def _line_firsts(self) -> list[int]:
        """The number of each line's first word."""
        return list(accumulate((line.count(" ") + 1 if line else 0 for line in self._lines), initial=0))

    @cached_property
    def _fresh_lines(self) -> list[int]:
        """The lines that no word runs into from the line before."""
        continued = {found.end() for found in _CUT_LINE_END.finditer(self.text)} - {len(self.text)}
        return [line for line, offset in enumerate(self._line_offsets) if offset not in continued]

    def _lines_around(self, line: int) -> tuple[int, int]:
        """The range of the lines that hyphens tie to this one."""
        following = bisect_right(self._fresh_lines, line)
        return self._fresh_lines[following - 1], self._fresh_lines[following]

    def _stretch(self, first: int, last: int) -> _Stretch:
        pattern = _TOKEN if self._tokenizer.settings.normalize else _OWN_TOKEN
        tokens = list(pattern.finditer(self.text, self._line_offsets[first], self._line_offsets[last]))
        written = [token[0] for token in tokens]
        words = " ".join(self._lines[first:last]).split()
        firsts = [0]
        for token, own in zip(written, self._tokenizer.entries(written), strict=True):
            end = firsts[-1] + len(own)
            if "\n" in token and tuple(words[firsts[-1] : end]) != own:  # the parts of a cut word were joined
                end -= token.rstrip().count("\n")
            firsts.append(end)
        return _Stretch(tokens, firsts, words)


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
