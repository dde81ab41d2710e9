"""Numbers the tokens of a large text, and spells numbers out again, in compiled loops: Python touches no token."""

import numpy as np
from numpy import ndarray

from corsimtools.base.kernels.compiling import inline, kernel
from corsimtools.base.kernels.memory import copy_units, four_units, prefetch
from corsimtools.base.kernels.simd import element
from corsimtools.text.numbered import LINE_END_NUMBER

_CODEC = "utf-16-le", "surrogatepass"  # a character of nearly any script is one unit
_STRIDE = 16  # units that are copied at once, which is all of nearly any token. Arrays have so many to spare
_MIN_SLOTS = 1 << 19
_SLOTS_PER_TOKEN = 2  # at the least, so that a search meets an empty slot soon
_EMPTY = -1
_AHEAD = 8  # tokens, which take about as long as a read from memory
_MULTIPLIER = np.uint64(0x9E3779B185EBCA87)  # one of xxHash's primes, which spreads all bits into the high ones
_HALF = np.uint64(32)
_MASKS = np.array([(1 << 16 * units) - 1 for units in range(5)], np.uint64)  # for the first so many of four units

_SPACE, _LINE_FEED = ord(" "), ord("\n")
_IN_TOKEN, _ALONE = 1, 2  # kinds of unit; white space is 0
_LAST_SPACE = 0x3000
_KINDS = np.full(1 << 16, _IN_TOKEN, np.uint8)
_KINDS[[unit for unit in range(_LAST_SPACE + 1) if chr(unit).isspace()]] = 0
_KINDS[_LINE_FEED] = _ALONE


def with_room(array: ndarray, size: int) -> ndarray:
    """The array if it is so long, or else a copy that is twice as long as that."""
    if size <= len(array):
        return array
    longer = np.empty(2 * size, array.dtype)
    longer[: len(array)] = array
    return longer


class Numbering:
    """Tokens, which white space parts, numbered in order of first use. A line's end is a token too, and the first.

    It is a hash table with linear probing, and compares the tokens themselves, so no two ever share a number.
    """

    def __init__(self) -> None:
        self._slots = np.full(_MIN_SLOTS, _EMPTY, np.int32)
        self._units = np.zeros(0, np.uint16)  # the tokens, end to end
        self._edges = np.zeros(1, np.int64)  # where each starts among them, and where the last ends
        self._count = 0
        self.numbers("\n")

    def __len__(self) -> int:
        return self._count

    def numbers(self, text: str) -> ndarray:
        units = np.frombuffer((text + " " * _STRIDE).encode(*_CODEC), np.uint16)
        starts, ends = np.empty((2, len(units)), np.int64)
        tokens = _find_tokens(units, _KINDS, starts, ends)
        self._make_room(tokens, len(units))
        return self._numbered(units, starts[:tokens], ends[:tokens])

    def text(self, numbers: ndarray) -> str:
        """The tokens in their lines, with one space between each two."""
        units = np.empty(_length(self._edges, numbers) + _STRIDE, np.uint16)
        return str(units[: _spell(self._units, self._edges, numbers, units)].data, *_CODEC)

    def keep_first(self, count: int) -> None:
        """No search for an earlier token passes the slot of a later one, so the later ones can simply go."""
        self._slots[self._slots >= count] = _EMPTY
        self._count = count

    def _make_room(self, tokens: int, units: int) -> None:
        self._units = with_room(self._units, self._edges[self._count] + units)
        self._edges = with_room(self._edges, self._count + tokens + 1)
        if (slots := _SLOTS_PER_TOKEN * (self._count + tokens)) > len(self._slots):
            known, edges = self._units.tobytes(), self._edges[: self._count + 1].copy()
            self._slots, self._count = np.full(1 << slots.bit_length(), _EMPTY, np.int32), 0
            self._numbered(np.frombuffer(known, np.uint16), edges[:-1], edges[1:])

    def _numbered(self, units: ndarray, starts: ndarray, ends: ndarray) -> ndarray:
        numbers = np.empty(len(starts), np.int32)
        self._count = _number(units, starts, ends, self._slots, self._units, self._edges, self._count, numbers)
        return numbers


@kernel
def _find_tokens(units: ndarray, kinds: ndarray, starts: ndarray, ends: ndarray) -> int:
    """Every place is written down, and kept only if it is an edge: a branch here would be missed at each token."""
    started = ended = np.uint64(0)
    before = np.uint8(0)
    for at in range(len(units)):
        kind = kinds[element(units, at)]
        is_edge = not kind & before & _IN_TOKEN
        starts[started] = ends[ended] = at
        started += np.uint64(is_edge & (kind != 0))
        ended += np.uint64(is_edge & (before != 0))
        before = kind
    return int(started)


@kernel
def _number(
    units: ndarray,
    starts: ndarray,
    ends: ndarray,
    slots: ndarray,
    known: ndarray,
    edges: ndarray,
    count: int,
    numbers: ndarray,
) -> int:
    """Find each token's number, and add those that are new to the known ones. Gives how many are known now."""
    last_slot = len(slots) - 1
    for token in range(len(starts)):  # until a token has its number, `numbers` holds the first slot to try
        numbers[token] = _hash(units, starts[token], ends[token] - starts[token]) & last_slot
    for token in range(len(starts)):
        _prefetch_later(numbers, token, slots, edges, known)
        start, length, slot = starts[token], ends[token] - starts[token], np.int64(numbers[token])
        number = element(slots, slot)
        while number != _EMPTY and not _is_spelt(known, edges, number, units, start, length):
            slot = (slot + 1) & last_slot
            number = element(slots, slot)
        if number == _EMPTY:
            _copy(units, start, known, edges[count], length)
            edges[count + 1] = edges[count] + length
            number = np.int32(count)
            slots[slot] = number
            count += 1
        numbers[token] = number
    return count


@kernel
def _length(edges: ndarray, numbers: ndarray) -> int:
    """Of the tokens, with a space after each."""
    length = len(numbers)
    for number in numbers:
        length += element(edges, number + 1) - element(edges, number)
    return length


@kernel
def _spell(known: ndarray, edges: ndarray, numbers: ndarray, units: ndarray) -> int:
    """Write the tokens into the units, and give how many of those they fill."""
    filled, is_in_line = 0, False
    for number in numbers:
        units[np.uint64(filled)] = _SPACE
        filled += is_in_line & (number != LINE_END_NUMBER)
        length = element(edges, number + 1) - element(edges, number)
        _copy(known, element(edges, number), units, filled, length)
        filled += length
        is_in_line = number != LINE_END_NUMBER
    return filled


@inline
def _prefetch_later(first_slots: ndarray, token: int, slots: ndarray, edges: ndarray, known: ndarray) -> None:
    """A look-up reads a slot, then an edge, then a token. So each is asked for in time for the next to be."""
    last = len(first_slots) - 1
    prefetch(slots, element(first_slots, min(token + 3 * _AHEAD, last)))
    prefetch(edges, element(slots, element(first_slots, min(token + 2 * _AHEAD, last))))
    number = element(slots, element(first_slots, min(token + _AHEAD, last)))
    prefetch(known, element(edges, max(number, 0)))


@inline
def _piece(units: ndarray, start: int, length: int, offset: int) -> np.uint64:
    """Four units of a token as one number, with zeros for any that lie past its end."""
    return four_units(units, start + offset) & element(_MASKS, min(max(length - offset, 0), 4))


@inline
def _hash(units: ndarray, start: int, length: int) -> int:
    """Most tokens fit in the first two pieces, which are always taken, so the loop's end is seldom mispredicted."""
    bits = _piece(units, start, length, 0) * _MULTIPLIER
    for offset in range(4, max(length, 8), 4):
        bits = (bits ^ (bits >> _HALF) ^ _piece(units, start, length, offset)) * _MULTIPLIER
    return np.int64((bits ^ (bits >> _HALF)) * _MULTIPLIER >> _HALF)  # type: ignore[return-value]


@inline
def _is_spelt(known: ndarray, edges: ndarray, number: int, units: ndarray, start: int, length: int) -> bool:
    """Whether the known token of this number is the one among the units."""
    at = element(edges, number)
    if element(edges, number + 1) - at != length:
        return False
    differences = _piece(units, start, length, 0) ^ _piece(known, at, length, 0)
    for offset in range(4, max(length, 8), 4):
        differences |= _piece(units, start, length, offset) ^ _piece(known, at, length, offset)
    return not differences


@inline
def _copy(source: ndarray, start: int, target: ndarray, to: int, length: int) -> None:
    """It may write past the token's end."""
    for offset in range(0, length, _STRIDE):
        copy_units(source, start + offset, target, to + offset)
