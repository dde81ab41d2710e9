"""A stretch of words, as a tokenizer gives it."""

from bisect import bisect_left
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

    def joined(self, start: int, end: int) -> str:
        """What is between two places, with a space between each item and the next."""
        return " ".join(self._listed[start:end])

    def without_damaged(self) -> "Words":
        return Words([word for word in self._listed if word != DAMAGED])
