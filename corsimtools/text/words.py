"""A stretch of words, as a tokenizer gives it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property

from corsimtools.base.files.reading import DAMAGED

LINE_END = "\0"  # stands among the words where a line ends


class Words:
    """Words with LINE_END after each line. Places count both. text/numbered.py has the form for large inputs."""

    def __init__(self, listed: list[str]) -> None:
        self._listed = listed

    def __len__(self) -> int:
        return len(self._listed)

    @property
    def listed(self) -> list[str]:
        return self._listed

    @cached_property
    def line_ends(self) -> list[int]:
        """The place of each LINE_END."""
        return [place for place, word in enumerate(self._listed) if word == LINE_END]

    def count(self, start: int, end: int) -> int:
        """The number of words between two places, without the line ends."""
        return end - start - (bisect_left(self.line_ends, end) - bisect_left(self.line_ends, start))

    def text(self, start: int, end: int) -> str:
        """What is between two places, as lines."""
        return as_text(self._listed[start:end])

    def without_damaged(self) -> "Words":
        return Words([word for word in self._listed if word != DAMAGED])


def as_text(words: list[str]) -> str:
    """Words as lines of text."""
    return "\n".join(map(str.strip, " ".join(words).split(LINE_END)))


def listed_from(text: str) -> list[str]:
    """Lines of text as words."""
    return text.replace("\n", f" {LINE_END} ").split()


def spaced(pieces: Iterable[str]) -> Iterator[str]:
    """Pieces of text that were cut between words, with a space put back where the cut is inside a line."""
    is_inside_line = False
    for piece in filter(None, pieces):
        yield f" {piece}" if is_inside_line and piece[0] != "\n" else piece
        is_inside_line = piece[-1] != "\n"
