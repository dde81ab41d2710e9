"""fastText's character n-grams: the buckets that a word's n-grams hash to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from corsimtools.embeddings.matrices import sum_rows
from corsimtools.text.normalization import SENTENCE_END

BUCKETS = 2_000_000  # fastText's default
_FNV_OFFSET, _FNV_PRIME = np.uint32(2166136261), np.uint32(16777619)
_FIRST_LEAD_BYTE = -64  # as int8, UTF-8's continuation bytes are below this, and all other bytes are not


@dataclass(frozen=True)
class Hashing:
    minn: int
    maxn: int
    buckets: int = BUCKETS

    def ngrams(self, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """For every n-gram of every `<word>`, the word's index and the bucket, in order of words.

        An n-gram is n code points. Its hash is 32-bit FNV-1a over its UTF-8 bytes, each sign-extended. All the
        n-grams of all the words grow together, a byte at a time.
        """
        spelt = [b"" if word == SENTENCE_END else f"<{word}>".encode(errors="surrogateescape") for word in words]
        data = np.frombuffer(b"".join(spelt) + b"\0", np.int8)
        ends = np.cumsum([len(word) for word in spelt], dtype=np.int64)
        begins_letter = data >= _FIRST_LEAD_BYTE
        at = np.flatnonzero(begins_letter[:-1])
        word = np.searchsorted(ends, at, side="right")
        hashes, letters = np.full(len(at), _FNV_OFFSET), np.zeros(len(at), np.int32)
        initial = np.diff(word, prepend=-1) > 0
        found = [(word[:0], hashes[:0])]
        while len(at):
            hashes = (hashes ^ data[at].astype(np.uint32)) * _FNV_PRIME
            at = at + 1
            whole, final = begins_letter[at], at == ends[word]
            letters = letters + whole
            bare_bracket = (letters == 1) & (initial | final)
            wanted = whole & (letters >= self.minn) & ~bare_bracket
            found.append((word[wanted], hashes[wanted]))
            growing = ~final & (letters < self.maxn)
            at, word, hashes, letters, initial = (array[growing] for array in (at, word, hashes, letters, initial))
        owners, hashes = (np.concatenate(column) for column in zip(*found, strict=True))
        order = np.argsort(owners, kind="stable")
        return owners[order], hashes[order].astype(np.int64) % self.buckets

    def incidence(self, words: Sequence[str]) -> tuple[Any, np.ndarray]:
        """A sparse matrix of how often each word (rows) has each bucket in use (columns), and those buckets, sorted."""
        from scipy.sparse import csr_array

        owners, buckets = self.ngrams(words)
        used, columns = np.unique(buckets, return_inverse=True)
        ones = np.ones(len(owners), np.float32)
        return csr_array((ones, (owners, columns)), shape=(len(words), len(used))), used


@dataclass(frozen=True, eq=False)
class Subwords:
    """The vectors of buckets. A bucket that is not held has a vector of zeros."""

    hashing: Hashing
    rows: Any  # an array, or rows on disk
    held: np.ndarray | None = None  # the sorted buckets that have a row; None if every bucket has its own
    slots: np.ndarray | None = None  # the row of each held bucket; buckets that always occur together share one

    def sums(self, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """For each word, the sum of its n-grams' vectors, and how many n-grams it has."""
        owners, rows = self.hashing.ngrams(words)
        counts = np.bincount(owners, minlength=len(words))
        if self.held is not None and self.slots is not None:
            known = np.isin(rows, self.held)
            owners, rows = owners[known], self.slots[np.searchsorted(self.held, rows[known])]
        return sum_rows(self.rows, rows, owners, len(words)), counts

    def bucket_rows(self, start: int, stop: int) -> np.ndarray:
        """The vectors of a range of buckets, held or not."""
        if self.held is None or self.slots is None:
            return np.asarray(self.rows[start:stop])
        rows = np.zeros((stop - start, self.rows.shape[1]), "<f4")
        first, last = np.searchsorted(self.held, [start, stop])
        rows[self.held[first:last] - start] = self.rows[self.slots[first:last]]
        return rows
