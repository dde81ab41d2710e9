"""Vectors for unseen words: rows for n-grams, fitted so that the mean of a known word's rows is near its vector."""

import numpy as np
from numpy import ndarray

from corsimtools.embeddings.subwords import BUCKETS, Hashing, Subwords

MINN, MAXN = 1, 6
BUCKETS_A_WORD = 100
IDF = 1.0
ROUNDS = 1


def fitted_subwords(words: list[str], vectors: ndarray) -> Subwords:
    hashing = Hashing(MINN, MAXN, min(BUCKETS, BUCKETS_A_WORD * len(words)))
    ngrams, held = hashing.incidence(words)
    sharers = np.bincount(ngrams.indices, minlength=len(held))
    weights = (np.log((1 + len(words)) / sharers) ** IDF / sharers).astype(np.float32)
    rows = weights[:, None] * (ngrams.T @ vectors)
    return Subwords(hashing, rows, held, np.arange(len(held)))
