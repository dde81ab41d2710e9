"""The kinds of feature. Each turns a text into a bag of n-grams, adds bags up, and finds given features in one."""

import heapq
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise, repeat
from typing import Any

import numpy as np

from corsimtools.base.allocator import reuse_freed_memory
from corsimtools.base.errors import CorsimError, unknown

TYPES = ("c4", "c3", "c2", "w1", "w2")
# Dunn, Li and Sastre 2022, Table 2. Every other language takes c4.
_BY_LANGUAGE = dict.fromkeys(("ell", "fas", "fra", "ita", "nld", "pol"), "w1") | {"jpn": "c2"}
_MOST_NGRAMS = 600_000  # past this many distinct n-grams the rarer half is forgotten, so that memory stays bounded
_SPACE = 1
_WINDOW = 4  # characters in a key; a shorter n-gram is padded with zeros

Keys = tuple[np.ndarray, np.ndarray]  # distinct keys in order, and their counts


def feature_type(kind: str | None, lang: str | None = None) -> str:
    kind = (kind or _BY_LANGUAGE.get(lang or "", "c4")).lower()
    if kind not in TYPES:
        raise unknown("--type", kind, TYPES)
    return kind


class WordNgrams:
    def __init__(self, kind: str) -> None:
        self.kind = kind

    def bag(self, text: str) -> Counter[str]:
        return Counter(text.split() if self.kind == "w1" else map(" ".join, pairwise(text.split())))

    def total(self, bags: Iterable[Counter[str]]) -> Counter[str]:
        total: Counter[str] = Counter()
        for bag in bags:
            total.update(bag)
            if len(total) > _MOST_NGRAMS:
                total = Counter(dict(total.most_common(_MOST_NGRAMS // 2)))
        return total

    def finder(self, features: Sequence[str]) -> Callable[[Counter[str]], np.ndarray]:
        return lambda bag: np.fromiter(map(bag.get, features, repeat(0)), np.int64, len(features))


class CharacterNgrams:
    """The n-grams of each word with a space on each side. A word too short for one counts whole.

    Each character gets a 16-bit code when it is first seen, so an n-gram is eight bytes of the text read as a number.
    """

    def __init__(self, kind: str) -> None:
        self.kind, self._n = kind, int(kind[1])
        self._codes = np.zeros(sys.maxunicode + 1, "<u2")
        self._characters = [0, ord(" ")]
        reuse_freed_memory()

    def bag(self, text: str) -> Keys:
        keys, counts = _windows(self._encode(f" {text}    "), self._n)
        characters = _characters_of(keys)
        first, second, third = (characters[:, at] != _SPACE for at in range(3))
        if self._n < _WINDOW:
            wanted = first | second if self._n == 2 else second
            return keys[wanted], counts[wanted]
        wanted = second & (third | ~first)
        characters[~third, 3] = 0  # a word of one letter ends with its space
        return _summed(keys[wanted], counts[wanted])

    def total(self, bags: Iterable[Keys]) -> Counter[str]:
        waiting: list[Keys] = [(np.zeros(0, "<u8"), np.zeros(0, np.int64))]
        size = 0
        for bag in bags:
            waiting.append(bag)
            if (size := size + len(bag[0])) > _MOST_NGRAMS:
                waiting, size = [_merged(waiting)], 0
        keys, counts = _merged(waiting)
        ngrams = np.array(self._characters, "<u4")[_characters_of(keys).ravel()].view("<U4")
        return Counter(dict(zip(ngrams.tolist(), counts.tolist(), strict=True)))

    def finder(self, features: Sequence[str]) -> Callable[[Keys], np.ndarray]:
        padded = ((feature if len(feature) <= _WINDOW else "").ljust(_WINDOW, "\0") for feature in features)
        wanted = self._encode("".join(padded)).astype(">u2").view(">u8").astype("<u8")
        order = np.argsort(wanted)
        wanted, back = wanted[order], np.argsort(order)

        def find(bag: Keys) -> np.ndarray:
            keys, counts = np.append(bag[0], np.uint64(2**64 - 1)), np.append(bag[1], 0)
            at = np.searchsorted(keys, wanted)
            return (counts.take(at) * (keys.take(at) == wanted)).take(back)

        return find

    def _encode(self, text: str) -> np.ndarray:
        points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
        codes = self._codes.take(points)
        if codes.all():
            return codes
        for point in set(points[codes == 0].tolist()) - {0}:
            if len(self._characters) >= 65_535:
                raise CorsimError("the text has over 65,000 different characters; is it text?")
            self._codes[point] = _SPACE if chr(point).isspace() else len(self._characters)
            self._characters.append(point)
        return self._codes.take(points)


def _windows(codes: np.ndarray, n: int) -> Keys:
    """Every run of n characters, across spaces too. Most alphabets fit in a byte, and such keys sort twice as fast."""
    width = 1 if codes.max() <= np.iinfo(np.uint8).max else 2
    code, key = f"<u{width}", f"<u{_WINDOW * width}"
    # Read backwards, so that a window's first character is the highest part of its key.
    keys = np.ndarray(len(codes) - _WINDOW + 1, key, codes[::-1].astype(code), strides=(width,)).copy()
    if unused := 8 * width * (_WINDOW - n):
        keys = keys >> unused << unused
    keys.sort()
    firsts = _firsts(keys)
    return keys[firsts].view(code).astype("<u2").view("<u8"), np.diff(firsts, append=len(keys)).astype(np.int32)


def _characters_of(keys: np.ndarray) -> np.ndarray:
    """A view with a row of codes for each key, in the order of the text."""
    return keys.view("<u2").reshape(-1, _WINDOW)[:, ::-1]


def _firsts(ordered: np.ndarray) -> np.ndarray:
    """Where each distinct value begins."""
    is_first = np.ones(len(ordered), bool)
    is_first[1:] = ordered[1:] != ordered[:-1]
    return np.flatnonzero(is_first)


def _summed(keys: np.ndarray, counts: np.ndarray) -> Keys:
    """Of keys that are in order."""
    firsts = _firsts(keys)
    return keys[firsts], np.add.reduceat(counts, firsts, dtype=counts.dtype)


def _merged(bags: list[Keys]) -> Keys:
    keys, counts = (np.concatenate(column) for column in zip(*bags, strict=True))
    order = np.argsort(keys, kind="stable")  # which is quick on keys that come in sorted runs
    keys, counts = _summed(keys[order], counts[order])
    if len(keys) <= _MOST_NGRAMS:
        return keys, counts
    kept = counts > np.median(counts)
    return keys[kept], counts[kept]


def ngrams_of(kind: str) -> Any:
    return CharacterNgrams(kind) if kind[0] == "c" else WordNgrams(kind)


def commonest(totals: Iterable[Counter[str]], top: int) -> list[str]:
    """The commonest n-grams of some texts, which weigh the same whatever their sizes. Ties go by spelling."""
    shares: defaultdict[str, float] = defaultdict(float)
    for text in totals:
        size = text.total()
        for ngram, count in text.items():
            shares[ngram] += count / size
        if len(shares) > _MOST_NGRAMS:
            least = np.median(list(shares.values()))
            shares = defaultdict(float, {ngram: share for ngram, share in shares.items() if share > least})
    least = min(heapq.nlargest(top, shares.values()), default=0)
    return sorted((gram for gram in shares if shares[gram] >= least), key=lambda gram: (-shares[gram], gram))[:top]
