"""The words of each token that has been met, so that the spelling rules see a token only once."""

from collections import defaultdict
from functools import reduce
from itertools import count, islice
from operator import iadd
from typing import Protocol

from corsimtools.text.words import LINE_END, Words, listed_from

REMEMBERED = 500_000  # distinct tokens; then a memory starts afresh, so that it stays bounded


class Memory(Protocol):
    """Tokens are what white space parts. Each `look_up` is followed by `words`, or else by `forget`."""

    def look_up(self, block: str) -> str:
        """Take in a block, and give its new tokens, with a line end between each two."""

    def forget(self) -> None:
        """Go back to before the block."""

    def words(self, of_new_tokens: str) -> Words:
        """The words of the block, given a line of words for each of its new tokens."""


class SmallMemory:
    """For word lists and small corpora, which would take less time than the compiled memory takes to load."""

    def __init__(self) -> None:
        self._clear()

    def look_up(self, block: str) -> str:
        if len(self._words) > REMEMBERED:
            self._clear()
        self._numbers.default_factory = count(len(self._words)).__next__
        self._block = list(map(self._numbers.__getitem__, listed_from(block)))
        new = list(islice(reversed(self._numbers), len(self._numbers) - len(self._words)))
        return "\n".join(reversed(new))

    def forget(self) -> None:
        while len(self._numbers) > len(self._words):
            self._numbers.popitem()

    def words(self, of_new_tokens: str) -> Words:
        if len(self._numbers) > len(self._words):
            self._words += map(str.split, of_new_tokens.split("\n"))
        return Words(reduce(iadd, map(self._words.__getitem__, self._block), []))  # the quickest way to join lists

    def _clear(self) -> None:
        self._numbers: defaultdict[str, int] = defaultdict(None, {LINE_END: 0})
        self._words = [[LINE_END]]
