"""The one interface of every model: ours or foreign, dense or sparse."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from corsimtools.embeddings.matrices import is_sparse, sum_rows, unit_rows
from corsimtools.embeddings.subwords import Subwords
from corsimtools.text.normalization import Normalization
from corsimtools.text.spelling.tokenizer import Tokenizer

_BLOCK_VALUES = 1 << 20


class Lookup(NamedTuple):
    vectors: Any  # a row of length 1 for each entry, in float64; zeros where it is not found
    found: np.ndarray
    rows: list[list[int]]  # the rows of the model that each entry is made of


@dataclass(frozen=True, eq=False)
class Model:
    name: str
    words: list[str]  # commonest first
    vectors: Any  # float32, a row for each word; has .shape, and gives rows for a slice or an array of numbers
    normalization: Normalization = field(default_factory=Normalization)
    subwords: Subwords | None = None
    counts: np.ndarray | None = None
    settings: dict[str, Any] = field(default_factory=dict)  # how we trained it; empty for a foreign model

    @cached_property
    def spellings(self) -> list[str]:
        """Each word as the normaliser spells it. A foreign model may keep case, or be in another Unicode form."""
        return self.words if self.settings else Tokenizer(self.normalization).respell(self.words)

    @cached_property
    def index(self) -> dict[str, int]:
        """The row of each word; and of each other spelling, that of its commonest word."""
        rows = range(len(self.words) - 1, -1, -1)
        index = {} if self.settings else dict(zip(reversed(self.spellings), rows, strict=True))
        index.update(zip(reversed(self.words), rows, strict=True))
        return index

    def blocks(self) -> Iterator[tuple[int, Any]]:
        """All the vectors, some rows at a time, each block with the number of its first row."""
        step = 2048 if is_sparse(self.vectors) else min(2048, _BLOCK_VALUES // self.vectors.shape[1])
        return ((start, self.vectors[start : start + step]) for start in range(0, len(self.words), step))

    def lookup(self, entries: Sequence[str], subword: bool = False) -> Lookup:
        """Vectors for entries as users write them. One of several words is their mean, if all are known.

        With `subword`, a word outside the vocabulary is the mean of its n-grams, where the model has them.
        """
        normalized = Tokenizer(self.normalization).entries(entries)
        phrases = [(entry,) if entry in self.index else words for entry, words in zip(entries, normalized, strict=True)]
        words = list(dict.fromkeys(word for phrase in phrases for word in phrase))
        known = [(number, self.index[word]) for number, word in enumerate(words) if word in self.index]
        numbers, rows = np.array(known, int).reshape(-1, 2).T
        vectors = sum_rows(self.vectors, rows, numbers, len(words))
        if subword and self.subwords:
            unseen = [number for number, word in enumerate(words) if word not in self.index]
            sums, counts = self.subwords.sums([words[number] for number in unseen])
            vectors[unseen] = sums / np.maximum(counts, 1)[:, None]
        usable = {word: number for number in np.flatnonzero(unit_rows(vectors)[1]) if (word := words[number])}
        parts = [(usable[w], at) for at, phrase in enumerate(phrases) if set(phrase) <= usable.keys() for w in phrase]
        numbers, owners = np.array(parts, int).reshape(-1, 2).T
        own_rows = [[self.index[word] for word in phrase if word in self.index] for phrase in phrases]
        return Lookup(*unit_rows(sum_rows(vectors, numbers, owners, len(entries)).astype(float)), own_rows)
