"""A word's relatives: the words that are spelt like it, such as its inflections and compounds."""

import numpy as np
from scipy.sparse import csr_array, vstack

from corsimtools.embeddings.matrices import row_products, unit_rows
from corsimtools.embeddings.subwords import Hashing

# Single letters are in because a Chinese character is a morpheme. With all 32 bits, few n-grams share a bucket.
NGRAMS = Hashing(minn=1, maxn=7, buckets=1 << 32)
MAX_SHARERS = 300  # an n-gram in more words than this is an ending or a common syllable, and no sign of a shared stem
MIN_COSINE = 0.12  # words less alike than this mostly share letters by chance
_BLOCK_WORDS = 4096  # compared at a time, which bounds the pairs held before MIN_COSINE thins them
UNKNOWN_LIKENESS = 0.6  # for a relative too rare to have a vector. It is high because rare words are mostly inflections
_BLOCK_PAIRS = 1 << 14  # of vectors, copied at a time


def relatives(words: list[str], first: int) -> csr_array:
    """The cosine of spelling between each of the `first` words (rows) and its relatives among all (columns)."""
    spellings = _weighted_ngrams(words)
    by_ngram = spellings.T.tocsr()
    blocks = []
    for start in range(0, first, _BLOCK_WORDS):
        cosines = spellings[start : min(start + _BLOCK_WORDS, first)] @ by_ngram
        rows = start + np.repeat(np.arange(cosines.shape[0]), np.diff(cosines.indptr))
        cosines.data[(cosines.data < MIN_COSINE) | (cosines.indices == rows)] = 0
        cosines.eliminate_zeros()
        blocks.append(cosines.copy())  # the copy lets go of the memory of the pairs that were dropped
    return vstack(blocks, format="csr")


def likeness_of_use(pairs: csr_array, vectors: np.ndarray) -> np.ndarray:
    """For each cell, the cosine of its two words' unit vectors, or 0 if that is less. It tells "beard" from "bears"."""
    rows, columns = pairs.tocoo().coords
    likeness = np.full(pairs.nnz, UNKNOWN_LIKENESS)
    known = np.flatnonzero(columns < len(vectors))
    for start in range(0, len(known), _BLOCK_PAIRS):
        cells = known[start : start + _BLOCK_PAIRS]
        likeness[cells] = row_products(vectors[rows[cells]], vectors[columns[cells]])
    return np.maximum(likeness, 0)


def _weighted_ngrams(words: list[str]) -> csr_array:
    """A row of length 1 for each word, with the inverse document frequency of each n-gram that can link it."""
    matrix = NGRAMS.incidence(words)[0]
    sharers = np.bincount(matrix.indices, minlength=matrix.shape[1])
    linking = (sharers >= 2) & (sharers <= MAX_SHARERS)
    weights = np.where(linking, np.log(len(words) / sharers), 0)
    matrix.data = weights.astype(np.float32)[matrix.indices]
    matrix.eliminate_zeros()
    return unit_rows(matrix)[0]
