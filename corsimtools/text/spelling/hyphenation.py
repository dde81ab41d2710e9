"""Words that the end of a line has cut in two."""

import re
from collections.abc import Collection
from functools import cached_property

import regex

_SOFT_HYPHENS = "\u00ad\u00ac\u1806"  # with the ¬ that transcribers of print use, and the Mongolian one
_HARD_HYPHENS = "-\u2010\u058a\u2e17"
_WIDEST_PAGE = 130  # characters. A longer line is a paragraph or a sentence, and a hyphen at its end is a dash
_LONG_LINES = 0.01  # the share of lines that may be longer, in text that was wrapped
_CUT_LINES = 0.02  # the share of lines that end in a hyphen, at the least, where the printer divided words
_HEAD = regex.compile(r"(?r)[\p{L}\p{M}]+")  # matches backwards
_TAIL = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_PUNCTUATION = ".,;:!?()[]\"'«»“”‘’„।،"


def rejoin(text: str, document_starts: Collection[int] = ()) -> str:
    """Move the end of each cut word up to its start, but never out of a document. The lines stay as many."""
    hyphens = "".join(hyphen for hyphen in _HARD_HYPHENS + _SOFT_HYPHENS if hyphen in text)
    if not hyphens:
        return text
    cut = rf"[{hyphens}][ \t\r]*\n(?P<indent>[ \t]*)(?P<rest>\S+)"
    return re.sub(cut, _Lines(text, cut, set(document_starts)).mended, text)


def before_cut_word(text: str, end: int) -> int:
    """Where a block of text that would end here should end instead, so that no cut word loses its second part."""
    last = text[max(0, end - _WIDEST_PAGE) : end]
    found = re.search(rf"(?<=\s)\S+[{_HARD_HYPHENS}{_SOFT_HYPHENS}][ \t\r]*\n\Z", last)
    return end - len(found[0]) if found else end


class _Lines:
    """Judges each hyphen at a line's end by the text around it."""

    def __init__(self, text: str, cut: str, document_starts: set[int]) -> None:
        self.text, self.cut, self.document_starts = text, cut, document_starts

    @cached_property
    def words(self) -> set[str]:
        return {token.strip(_PUNCTUATION).lower() for token in set(self.text.split())}

    @cached_property
    def divides_words(self) -> bool:
        return len(re.findall(self.cut, self.text)) >= _CUT_LINES * self.text.count("\n")

    @cached_property
    def wrapped(self) -> bool:
        lines = self.text.split("\n")
        return sum(len(line) > _WIDEST_PAGE for line in lines) <= _LONG_LINES * len(lines)

    def mended(self, cut: re.Match[str]) -> str:
        text, at, rest = self.text, cut.start(), cut["rest"]
        start = max(0, at - _WIDEST_PAGE)
        head, tail = _HEAD.match(text, start, at), _TAIL.match(rest)
        if not (head and tail) or cut.start("indent") in self.document_starts:
            return cut[0]
        if text[at] in _SOFT_HYPHENS:
            return rest + "\n"
        in_short_line = start == 0 or "\n" in text[start:at]
        link = self._link(head[0], tail[0]) if in_short_line else None
        return cut[0] if link is None else link + rest + "\n"

    def _link(self, head: str, tail: str) -> str | None:
        """What stands between the parts of the word: nothing, its own hyphen, or None if they are two words."""
        if not tail[0].islower() and not (self.divides_words and self.wrapped):
            return None
        if f"{head}{tail}".lower() in self.words:
            return ""
        if f"{head}-{tail}".lower() in self.words:
            return "-"
        if tail[0].isupper() and not head.isupper():
            return None
        return "" if self.divides_words else "-"
