"""fastText's input rows, one for each word and each bucket, merged where they belong to just the same words.

Such rows always get the same steps, so one row can hold their sum. That leaves about a third as many.
"""

import numpy as np

from corsimtools.base.kernels.simd import LANES, WIDE, aligned, round_up
from corsimtools.base.machine import require_memory
from corsimtools.embeddings.factors import Factors
from corsimtools.embeddings.matrices import sum_rows
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.skipgram.layout import Weights
from corsimtools.embeddings.subwords import Hashing, Subwords
from corsimtools.embeddings.vocabulary import Vocabulary

_ROWS_PER_WORD = 4  # beside the input rows: the output row, and the copies that reading off and saving make
_BLOCK_ROWS = 1024  # filled with random numbers at a time


class InputRows:
    def __init__(self, words: list[str], settings: Settings) -> None:
        self.size, self.dim = len(words), settings.dim
        self.hashing = Hashing(settings.minn, settings.maxn) if settings.maxn else None
        ngram_owners, buckets = self.hashing.ngrams(words) if self.hashing else np.zeros((2, 0), np.int64)
        self.held, ngram_rows = np.unique(buckets, return_inverse=True)
        # Word owners[i] has fastText's row rows[i]. The words' own rows come before the buckets'.
        owners = np.append(np.arange(self.size), ngram_owners)
        rows = np.append(np.arange(self.size), self.size + ngram_rows)
        first_rows, merged, copies = self._merge(owners, rows)
        kept = np.flatnonzero(first_rows[merged[rows]] == rows)  # the first row of each group stands for it
        kept = kept[np.argsort(owners[kept], kind="stable")]
        # Number the merged rows by first use, which puts those of the commonest words together in memory.
        _, first_uses = np.unique(merged[rows[kept]], return_index=True)
        order = np.argsort(first_uses)
        merged = np.argsort(order)[merged]
        self.owners, self.parts, self.slots = owners[kept], merged[rows[kept]], merged[self.size :]
        self.copies = copies[order].astype(np.float32)
        self.shares = (1 / np.bincount(owners)).astype(np.float32)

    def _merge(self, owners: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Group the rows that have the same words. Gives each group's first row, each row's group, and the sizes."""
        word_hashes = np.random.default_rng(0).integers(1 << 64, size=self.size, dtype=np.uint64)
        row_hashes = np.zeros(self.size + len(self.held), np.uint64)
        np.add.at(row_hashes, rows, word_hashes[owners])
        return np.unique(row_hashes, return_index=True, return_inverse=True, return_counts=True)[1:]

    def initial_weights(self, rng: np.random.Generator) -> Weights:
        width = round_up(self.dim, WIDE)
        needed = np.float32().itemsize * width * (len(self.copies) + _ROWS_PER_WORD * self.size)
        require_memory(needed, "this model", "raise --min-count or lower --dim")
        rows = aligned((self.size + len(self.copies), width))
        inputs = rows[self.size :, : self.dim]
        spreads = 2 / self.dim * np.sqrt(self.copies)  # of a sum of so many of fastText's uniform numbers
        drawn = round_up(self.dim, LANES)  # for each row, on every processor
        for start in range(0, len(inputs), _BLOCK_ROWS):
            block = slice(start, start + _BLOCK_ROWS)
            uniform = rng.random((len(inputs[block]), drawn), np.float32)[:, : self.dim]
            inputs[block] = (uniform - 0.5) * spreads[block, None]
        starts = np.searchsorted(self.owners, np.arange(self.size + 1))
        parts = self.size + self.parts
        return Weights(rows.ravel(), self.dim, width, starts, parts, self.copies[self.parts], self.shares)

    def read_off(self, weights: Weights, vocabulary: Vocabulary) -> Factors:
        contexts, inputs = np.split(weights.rows.reshape(-1, weights.width)[:, : self.dim], [self.size])
        vectors = sum_rows(inputs, self.parts, self.owners, self.size)
        vectors *= self.shares[:, None]
        inputs /= self.copies[:, None]
        subwords = Subwords(self.hashing, inputs, self.held, self.slots) if self.hashing else None
        return Factors(vocabulary, vectors, contexts, subwords=subwords)
