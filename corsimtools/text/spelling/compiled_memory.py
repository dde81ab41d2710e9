"""The memory of tokens for large inputs, in arrays. It gives the same words as memory.py's."""

import numpy as np
from numpy import ndarray

from corsimtools.base.allocator import reuse_freed_memory
from corsimtools.base.files.reading import DAMAGED
from corsimtools.base.kernels.compiling import kernel
from corsimtools.base.kernels.simd import element
from corsimtools.text.numbered import LINE_END_NUMBER, NumberedWords
from corsimtools.text.numbering import Numbering, with_room
from corsimtools.text.spelling.memory import REMEMBERED


class CompiledMemory:
    def __init__(self) -> None:
        reuse_freed_memory()
        self._clear()

    def look_up(self, block: str) -> str:
        if len(self._tokens) > REMEMBERED:
            self._clear()
        self._known = len(self._tokens)
        self._block = self._tokens.numbers(block)
        new = np.arange(self._known, len(self._tokens), dtype=np.int32)
        return self._tokens.text(new).replace(" ", "\n")

    def forget(self) -> None:
        self._tokens.keep_first(self._known)

    def words(self, of_new_tokens: str) -> NumberedWords:
        if len(self._tokens) > self._known:
            self._learn(self._spellings.numbers(of_new_tokens + "\n"))
        numbers = np.empty(_count_words(self._block, self._edges) + 1, np.int32)
        _list_words(self._block, self._edges, self._words, numbers)
        return NumberedWords(numbers[:-1], self._spellings)

    def _clear(self) -> None:
        self._tokens, self._spellings = Numbering(), Numbering()
        self._spellings.numbers(DAMAGED)  # which is then DAMAGED_NUMBER
        # A token's words are words[edges[token] : edges[token + 1]]. The first token is the line end.
        self._words, self._edges = np.array([LINE_END_NUMBER], np.int32), np.array([0, 1], np.int64)

    def _learn(self, lines: ndarray) -> None:
        """Keep the words of the new tokens, which have a line each."""
        is_end = lines == LINE_END_NUMBER
        first, ends = self._edges[self._known], np.cumsum(~is_end)[is_end]
        self._edges = with_room(self._edges, len(self._tokens) + 1)
        self._edges[self._known + 1 : len(self._tokens) + 1] = first + ends
        self._words = with_room(self._words, first + ends[-1] + 1)
        self._words[first : first + ends[-1]] = lines[~is_end]


@kernel
def _count_words(tokens: ndarray, edges: ndarray) -> int:
    count = 0
    for token in tokens:
        count += element(edges, token + 1) - element(edges, token)
    return count


@kernel
def _list_words(tokens: ndarray, edges: ndarray, words: ndarray, listed: ndarray) -> None:
    """Nearly every token is one word, so its first is written without a test. Both arrays have a place to spare."""
    filled = 0
    for token in tokens:
        first, end = element(edges, token), element(edges, token + 1)
        listed[np.uint64(filled)] = element(words, first)
        for later in range(1, end - first):
            listed[filled + later] = words[first + later]
        filled += end - first
