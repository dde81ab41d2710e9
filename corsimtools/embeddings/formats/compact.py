"""Subwords in fewer buckets. fastText's format stores every bucket, and a small vocabulary uses one in a hundred."""

import numpy as np

from corsimtools.embeddings.matrices import sum_rows
from corsimtools.embeddings.subwords import Hashing, Subwords

_BUCKETS_PER_NGRAM = 2  # at least; with more, unseen words gain little for the size


def compacted(subwords: Subwords, words: list[str]) -> Subwords:
    """The new number of buckets divides the old, so an n-gram's new bucket follows from its old one.

    N-grams that come to share a bucket have the mean of their vectors.
    """
    old = subwords.hashing
    used = np.unique(old.ngrams(words)[1]) if subwords.held is None else subwords.held
    sizes = np.arange(max(1, _BUCKETS_PER_NGRAM * len(used)), old.buckets // 2 + 1)
    divisors = sizes[old.buckets % sizes == 0]
    if not len(divisors):
        return subwords
    buckets = int(divisors[0])
    held, owners, sharing = np.unique(used % buckets, return_inverse=True, return_counts=True)
    order = np.argsort(owners, kind="stable")
    rows = used if subwords.slots is None else subwords.slots
    means = sum_rows(subwords.rows, rows[order], owners[order], len(held)) / sharing[:, None].astype(np.float32)
    return Subwords(Hashing(old.minn, old.maxn, buckets), means, held, np.arange(len(held)))
