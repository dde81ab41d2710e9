"""The memory of tokens for large inputs, in which NumPy finds the tokens that recur and Python never touches them."""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from corsimtools.base.allocator import reuse_freed_memory
from corsimtools.text.numbered import GrowingArray, NumberedWords, Runs, Spellings, ranges
from corsimtools.text.spelling.memory import TokenMemory

_KEY_UNITS = 16  # of UTF-16. Few tokens are longer, and those are left to the dictionary
_KEY_BYTES = 2 * _KEY_UNITS
_SLOT_BITS = 20  # several slots for each token that is remembered, so that few share one
# For each length of token, the bits of a key that are the token's own.
_MASKS = (np.tri(_KEY_UNITS + 1, _KEY_UNITS, -1, np.uint16) * np.uint16(0xFFFF)).view(np.uint64)
# xxHash's primes, which spread each quarter of a key over the high bits of the sum.
_MULTIPLIERS = np.array([0x9E3779B185EBCA87, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9, 0x85EBCA77C2B2AE63], np.uint64)
_LAST_SPACE = 0x3000
_IS_IN_TOKEN = np.array([not chr(unit).isspace() for unit in range(_LAST_SPACE + 2)])  # the last is for all above


class ArrayMemory(TokenMemory):
    """A hash table in front of the dictionary. A token's key is its own text, padded with zeros, so a hit is exact.

    A slot holds the number of the last token that hashed to it. An empty one holds 0, whose key is LINE_END's.
    """

    def __init__(self, earlier: TokenMemory) -> None:
        super().__init__()
        reuse_freed_memory()
        self._numbers = earlier._numbers
        self._learn(earlier._words[1:])

    def words(self, of_new_tokens: Iterable[list[str]]) -> NumberedWords:
        self._learn(list(of_new_tokens))
        if self._missed:  # only now, since until now the new tokens could have been forgotten
            numbers, slots, keys = self._missed
            self._slots[slots] = numbers
            self._keys.values[numbers] = keys
        return NumberedWords(self._words_of_tokens.places(self._block), self._spellings)

    def _clear(self) -> None:
        super()._clear()
        self._slots = np.zeros(1 << _SLOT_BITS, np.int32)
        self._keys = GrowingArray(np.zeros_like(_MASKS[:0]))  # of each token
        self._spellings, self._words_of_tokens = Spellings(), Runs()
        self._learn(self._words)

    def _learn(self, of_tokens: list[list[str]]) -> None:
        self._keys.extend(np.zeros((len(of_tokens), _MASKS.shape[1]), np.uint64))
        self._words_of_tokens.extend(np.fromiter(map(len, of_tokens), np.intp, len(of_tokens)))
        self._spellings.extend(list(chain.from_iterable(of_tokens)))

    def _numbered(self, block: str) -> np.ndarray:
        self._missed: tuple[np.ndarray, ...] = ()
        try:
            units = np.frombuffer(f" {block}{' ' * _KEY_UNITS}".encode("utf-16-le"), "<u2")
        except UnicodeEncodeError:  # half a surrogate pair, which only a string from Python or JSON can have
            return np.array(super()._numbered(block))
        return self._numbered_by_keys(units)

    def _numbered_by_keys(self, units: np.ndarray) -> np.ndarray:
        starts, lengths = _tokens_in(units)
        keys = _keys_of(units, starts, lengths)
        slots = (keys @ _MULTIPLIERS >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
        numbers = self._slots.take(slots).astype(np.intp)
        differs = _rows_differ(self._keys.values.take(numbers, axis=0), keys)
        missed = np.flatnonzero(differs | (lengths > _KEY_UNITS))
        with_spaces = units.take(ranges(starts[missed], lengths[missed] + 1))
        numbers[missed] = super()._numbered(with_spaces.tobytes().decode("utf-16-le"))
        short = missed[lengths[missed] <= _KEY_UNITS]
        self._missed = numbers[short], slots[short], keys[short]
        return numbers


def _tokens_in(units: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The start and the length of each token, in a text that begins and ends with a space."""
    in_token = _IS_IN_TOKEN.take(units, mode="clip")
    edges = np.flatnonzero(in_token[1:] != in_token[:-1])
    return edges[::2] + 1, edges[1::2] - edges[::2]


def _keys_of(units: np.ndarray, starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """A row of four 64-bit numbers for each token."""
    windows = np.ndarray(len(units) - _KEY_UNITS + 1, f"V{_KEY_BYTES}", units, strides=units.strides)
    keys = windows[starts].view(np.uint64).reshape(-1, _MASKS.shape[1])
    keys &= _MASKS.take(lengths, axis=0, mode="clip")
    return keys


def _rows_differ(keys: np.ndarray, others: np.ndarray) -> np.ndarray:
    """A row's four comparisons are read as one number, which is several times as quick as `any`."""
    return (keys != others).view(np.uint32).ravel() != 0
