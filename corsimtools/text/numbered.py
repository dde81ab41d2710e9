"""Words as an array of numbers, so that large inputs are counted, cut and encoded without a step for each word."""

from functools import cached_property

import numpy as np

from corsimtools.base.files.reading import DAMAGED
from corsimtools.text.words import Words

_CELL_BYTES = 8  # most words fit in one cell, which is copied as one number
_PADDING = b"\xff"  # no text has it in UTF-8


class GrowingArray:
    """An array that is extended in place, as a list is."""

    def __init__(self, first: np.ndarray) -> None:
        self.values = self._room = first

    def extend(self, more: np.ndarray) -> None:
        start, end = len(self.values), len(self.values) + len(more)
        if end > len(self._room):
            self._room = np.empty((2 * end, *self._room.shape[1:]), self._room.dtype)
            self._room[:start] = self.values
        self._room[start:end] = more
        self.values = self._room[:end]


class Runs:
    """Numbered runs of places, which lie end to end."""

    def __init__(self) -> None:
        self._edges = GrowingArray(np.zeros(1, np.intp))

    def __len__(self) -> int:
        return len(self._edges.values) - 1

    def extend(self, lengths: np.ndarray) -> None:
        self._edges.extend(self._edges.values[-1] + np.cumsum(lengths))

    def places(self, numbers: np.ndarray) -> np.ndarray:
        starts, ends = self._edges.values.take(numbers), self._edges.values[1:].take(numbers)
        return ranges(starts, ends - starts)


class Spellings:
    """The word that each number stands for. LINE_END is 0, and any other word may have several numbers."""

    def __init__(self) -> None:
        self._cells = GrowingArray(np.zeros(0, f"u{_CELL_BYTES}"))  # each word and a space, padded to whole cells
        self._runs = Runs()
        self._is_damaged = GrowingArray(np.zeros(0, bool))

    def __len__(self) -> int:
        return len(self._runs)

    def extend(self, words: list[str]) -> None:
        text = np.frombuffer(" ".join([*words, ""]).encode(errors="surrogatepass"), np.uint8)
        lengths = np.diff(np.flatnonzero(text == ord(" ")), prepend=-1)
        cells = (lengths + _CELL_BYTES - 1) // _CELL_BYTES
        padded = np.full(_CELL_BYTES * cells.sum(), ord(_PADDING), np.uint8)
        padded[ranges(_CELL_BYTES * (np.cumsum(cells) - cells), lengths)] = text
        self._cells.extend(padded.view(self._cells.values.dtype))
        self._runs.extend(cells)
        self._is_damaged.extend(np.array(words, object) == DAMAGED)

    def joined(self, numbers: np.ndarray) -> str:
        padded = self._cells.values.take(self._runs.places(numbers)).tobytes()
        return padded.translate(None, _PADDING)[:-1].decode(errors="surrogatepass")

    def listed(self, numbers: np.ndarray) -> list[str]:
        return self.joined(numbers).split()

    def are_damaged(self, numbers: np.ndarray) -> np.ndarray:
        return self._is_damaged.values.take(numbers)


class NumberedWords(Words):
    def __init__(self, numbers: np.ndarray, spellings: Spellings) -> None:
        self.numbers, self.spellings = numbers, spellings

    def __len__(self) -> int:
        return len(self.numbers)

    @cached_property
    def listed(self) -> list[str]:
        return self.spellings.listed(self.numbers)

    @cached_property
    def line_ends(self) -> list[int]:
        return np.flatnonzero(self.numbers == 0).tolist()

    def joined(self, start: int, end: int) -> str:
        return self.spellings.joined(self.numbers[start:end])

    def without_damaged(self) -> "NumberedWords":
        return NumberedWords(self.numbers[~self.spellings.are_damaged(self.numbers)], self.spellings)


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The whole numbers of each range in turn."""
    places = np.repeat(starts + lengths - np.cumsum(lengths), lengths)
    places += np.arange(len(places))
    return places
