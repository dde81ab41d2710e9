"""Words as an array of numbers, so that large inputs are counted, cut and encoded without a step for each word."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from corsimtools.text.words import Words, listed_from

if TYPE_CHECKING:
    from corsimtools.text.numbering import Numbering

LINE_END_NUMBER, DAMAGED_NUMBER = 0, 1


class NumberedWords(Words):
    def __init__(self, numbers: np.ndarray, spellings: "Numbering") -> None:
        self.numbers, self.spellings = numbers, spellings

    def __len__(self) -> int:
        return len(self.numbers)

    @cached_property
    def listed(self) -> list[str]:
        return listed_from(self.text(0, len(self)))

    @cached_property
    def line_ends(self) -> list[int]:
        return np.flatnonzero(self.numbers == LINE_END_NUMBER).tolist()

    def text(self, start: int, end: int) -> str:
        return self.spellings.text(self.numbers[start:end])

    def without_damaged(self) -> "NumberedWords":
        is_damaged = self.numbers == DAMAGED_NUMBER
        return NumberedWords(self.numbers[~is_damaged], self.spellings) if is_damaged.any() else self
