"""The kinds of feature, and the commonest ones in some text."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from corsimtools.base.errors import unknown
from corsimtools.text.normalizer import LINE_END

TYPES = ("c4", "c3", "c2", "w1", "w2")
# Dunn, Li and Sastre 2022, Table 2. Every other language takes c4.
_BY_LANGUAGE = dict.fromkeys(("ell", "fas", "fra", "ita", "nld", "pol"), "w1") | {"jpn": "c2"}
_MOST_WORDS = 300_000  # word types that wait to be cut into n-grams
_MOST_NGRAMS = 1_000_000  # past this many distinct n-grams the rarer half is forgotten, so that memory stays bounded


def feature_type(kind: str | None, lang: str | None = None) -> str:
    kind = (kind or _BY_LANGUAGE.get(lang or "", "c4")).lower()
    if kind not in TYPES:
        raise unknown("--type", kind, TYPES)
    return kind


def character_ngrams(word: str, n: int) -> list[str]:
    """The n-grams of a word with a space on each side. A word too short for one counts whole."""
    padded = f" {word} "
    return [padded[at : at + n] for at in range(len(padded) - n + 1)] or [padded]


def word_ngrams(words: list[str], n: int) -> Iterable[str]:
    return words if n == 1 else map(" ".join, pairwise(words))


class NgramCounts:
    """Counts n-grams of one type. Character n-grams are taken once for each word type."""

    def __init__(self, kind: str) -> None:
        self.in_words, self.n = kind[0] == "c", int(kind[1])
        self._words: Counter[str] = Counter()
        self._ngrams: Counter[str] = Counter()

    def add(self, words: list[str]) -> None:
        if self.in_words:
            self._words.update(words)
        else:
            self._ngrams.update(word_ngrams([word for word in words if word != LINE_END], self.n))
        if len(self._words) > _MOST_WORDS or len(self._ngrams) > _MOST_NGRAMS:
            self._settle()

    def counts(self) -> Counter[str]:
        self._settle()
        return self._ngrams

    def _settle(self) -> None:
        self._words.pop(LINE_END, None)
        by_count = defaultdict(list)
        for word, count in self._words.items():
            by_count[count] += character_ngrams(word, self.n)
        self._words.clear()
        for count, ngrams in by_count.items():
            self._ngrams.update(ngrams if count == 1 else {gram: n * count for gram, n in Counter(ngrams).items()})
        if len(self._ngrams) > _MOST_NGRAMS:
            self._ngrams = Counter(dict(self._ngrams.most_common(_MOST_NGRAMS // 2)))


def commonest(counts: Iterable[Counter[str]], top: int) -> list[str]:
    """The commonest n-grams of some texts, which weigh the same whatever their sizes. Ties go by spelling."""
    shares: defaultdict[str, float] = defaultdict(float)
    for text in counts:
        total = text.total()
        for ngram, count in text.items():
            shares[ngram] += count / total
    least = min(heapq.nlargest(top, shares.values()), default=0)
    return sorted((gram for gram in shares if shares[gram] >= least), key=lambda gram: (-shares[gram], gram))[:top]
