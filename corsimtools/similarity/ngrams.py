"""The kinds of feature. Each turns a text into a bag of n-grams, adds bags up, and finds given features in one."""

import heapq
import sys
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count

import numpy as np

from corsimtools.base.allocator import reuse_freed_memory
from corsimtools.base.errors import CorsimError, unknown
from corsimtools.similarity.bags import MOST_KEYS, Bag, bag_of, counts_in, summed, total_of

TYPES = ("c4", "c3", "c2", "w1", "w2")
# Dunn, Li and Sastre 2022, Table 2. Every other language takes c4.
_BY_LANGUAGE = dict.fromkeys(("ell", "fas", "fra", "ita", "nld", "pol"), "w1") | {"jpn": "c2"}
_SPACE = 1
_WINDOW = 4  # characters in a key; a shorter n-gram is padded with zeros
_WORD_BITS = 32
_MAX_CHARACTERS = 65_535  # different ones, which is all that 16 bits can number


def feature_type(kind: str | None, lang: str | None = None) -> str:
    kind = (kind or _BY_LANGUAGE.get(lang or "", "c4")).lower()
    if kind not in TYPES:
        raise unknown("--type", kind, TYPES)
    return kind


class Ngrams(ABC):
    """Each n-gram is a 64-bit key, which means something only to the object that gave it."""

    def __init__(self, kind: str) -> None:
        self.kind, self._n = kind, int(kind[1])
        reuse_freed_memory()

    @abstractmethod
    def bag(self, text: str) -> Bag: ...

    @abstractmethod
    def _keys_of(self, ngrams: Sequence[str]) -> np.ndarray:
        """What is no n-gram of this kind gets a key that no bag has."""

    @abstractmethod
    def _spelt(self, keys: np.ndarray) -> list[str]: ...

    def total(self, bags: Iterable[Bag]) -> Counter[str]:
        keys, counts = total_of(bags)
        return Counter(dict(zip(self._spelt(keys), counts.tolist(), strict=True)))

    def finder(self, features: Sequence[str]) -> Callable[[Bag], np.ndarray]:
        """Gives a function that counts these features in a bag."""
        wanted = self._keys_of(features)
        order = np.argsort(wanted)  # a search is quicker for keys in order
        wanted, back = wanted[order], np.argsort(order)
        return lambda bag: counts_in(bag, wanted).take(back)


class WordNgrams(Ngrams):
    """Each word gets a number when it is first seen, and a pair's key is its two numbers side by side."""

    def __init__(self, kind: str) -> None:
        super().__init__(kind)
        self._numbers: defaultdict[str, int] = defaultdict(count().__next__)

    def bag(self, text: str) -> Bag:
        numbers = self._numbered(text.split())
        return bag_of(numbers if self._n == 1 else numbers[:-1] << _WORD_BITS | numbers[1:])

    def _keys_of(self, ngrams: Sequence[str]) -> np.ndarray:
        if self._n == 1:
            return self._numbered(ngrams)
        firsts, _, seconds = zip(*(ngram.partition(" ") for ngram in ngrams), strict=True)
        return self._numbered(firsts) << _WORD_BITS | self._numbered(seconds)

    def _spelt(self, keys: np.ndarray) -> list[str]:
        words = np.array(list(self._numbers), object)
        if self._n == 1:
            return words[keys].tolist()
        firsts, seconds = np.divmod(keys, 1 << _WORD_BITS)
        return (words[firsts] + " " + words[seconds]).tolist()

    def _numbered(self, words: Sequence[str]) -> np.ndarray:
        return np.fromiter(map(self._numbers.__getitem__, words), "<u8", len(words))


class CharacterNgrams(Ngrams):
    """The n-grams of each word with a space on each side. A word too short for one counts whole.

    Each character gets a 16-bit code when it is first seen, so an n-gram is eight bytes of the text read as a number.
    """

    def __init__(self, kind: str) -> None:
        super().__init__(kind)
        self._codes = np.zeros(sys.maxunicode + 1, "<u2")
        self._characters = [0, ord(" ")]

    def bag(self, text: str) -> Bag:
        keys, counts = _windows(self._encode(f" {text}    "), self._n)
        characters = _characters_of(keys)
        first, second, third = (characters[:, at] != _SPACE for at in range(3))
        if self._n < _WINDOW:
            wanted = first | second if self._n == 2 else second
            return Bag(keys[wanted], counts[wanted])
        wanted = second & (third | ~first)
        characters[~third, 3] = 0  # a word of one letter ends with its space
        return summed(keys[wanted], counts[wanted])

    def _keys_of(self, ngrams: Sequence[str]) -> np.ndarray:
        padded = ((ngram if len(ngram) <= _WINDOW else "").ljust(_WINDOW, "\0") for ngram in ngrams)
        return self._encode("".join(padded)).astype(">u2").view(">u8").astype("<u8")

    def _spelt(self, keys: np.ndarray) -> list[str]:
        return np.array(self._characters, "<u4")[_characters_of(keys).ravel()].view(f"<U{_WINDOW}").tolist()

    def _encode(self, text: str) -> np.ndarray:
        points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
        codes = self._codes.take(points)
        if codes.all():
            return codes
        for point in set(points[codes == 0].tolist()) - {0}:
            if len(self._characters) >= _MAX_CHARACTERS:
                raise CorsimError("the text has over 65,000 different characters; is it text?")
            self._codes[point] = _SPACE if chr(point).isspace() else len(self._characters)
            self._characters.append(point)
        return self._codes.take(points)


def _windows(codes: np.ndarray, n: int) -> Bag:
    """Every run of n characters, across spaces too. Most alphabets fit in a byte, and such keys sort twice as fast."""
    width = 1 if codes.max() <= np.iinfo(np.uint8).max else 2
    code, key = f"<u{width}", f"<u{_WINDOW * width}"
    # Read backwards, so that a window's first character is the highest part of its key.
    keys = np.ndarray(len(codes) - _WINDOW + 1, key, codes[::-1].astype(code), strides=(width,)).copy()
    if unused := 8 * width * (_WINDOW - n):
        keys = keys >> unused << unused
    keys, counts = bag_of(keys)
    return Bag(keys.view(code).astype("<u2").view("<u8"), counts)


def _characters_of(keys: np.ndarray) -> np.ndarray:
    """A view with a row of codes for each key, in the order of the text."""
    return keys.view("<u2").reshape(-1, _WINDOW)[:, ::-1]


def ngrams_of(kind: str) -> Ngrams:
    return CharacterNgrams(kind) if kind[0] == "c" else WordNgrams(kind)


def commonest(totals: Iterable[Counter[str]], top: int) -> list[str]:
    """The commonest n-grams of some texts, which weigh the same whatever their sizes. Ties go by spelling."""
    shares: defaultdict[str, float] = defaultdict(float)
    for text in totals:
        size = text.total()
        for ngram, uses in text.items():
            shares[ngram] += uses / size
        if len(shares) > MOST_KEYS:
            least = np.median(list(shares.values()))
            shares = defaultdict(float, {ngram: share for ngram, share in shares.items() if share > least})
    least = min(heapq.nlargest(top, shares.values()), default=0)
    return sorted((gram for gram in shares if shares[gram] >= least), key=lambda gram: (-shares[gram], gram))[:top]
