"""The words of each token that has been met, so that the spelling rules see a token only once."""

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from itertools import count, islice
from operator import iadd
from typing import Any

from corsimtools.text.words import LINE_END, Words

_REMEMBERED = 300_000  # distinct tokens; then the memory starts afresh, so that it stays bounded


class TokenMemory:
    """Tokens are what white space parts. Each `look_up` is followed by `words`, or else by `forget`."""

    def __init__(self) -> None:
        self._clear()

    def look_up(self, block: str) -> list[str]:
        """Number the tokens of a block, and give those that are new."""
        if len(self._numbers) > _REMEMBERED:
            self._clear()
        before = len(self._numbers)
        self._numbers.default_factory = count(before).__next__
        self._block = self._numbered(block.replace("\n", f" {LINE_END} "))
        return list(islice(reversed(self._numbers), len(self._numbers) - before))[::-1]

    def forget(self, new: list[str]) -> None:
        for _ in new:
            self._numbers.popitem()

    def words(self, of_new_tokens: Iterable[list[str]]) -> Words:
        """The words of the block, given those of each of its new tokens."""
        self._words += of_new_tokens
        return Words(reduce(iadd, map(self._words.__getitem__, self._block), []))  # the quickest way to join lists

    def _clear(self) -> None:
        self._numbers: defaultdict[str, int] = defaultdict(None, {LINE_END: 0})
        self._words = [[LINE_END]]

    def _numbered(self, block: str) -> Any:
        return list(map(self._numbers.__getitem__, block.split()))
