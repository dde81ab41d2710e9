"""The models that the blend is compared with, besides fastText: each function takes a corpus and gives models."""

from dataclasses import replace

import numpy as np

from corsimtools.embeddings.counting.cooccurrence import count_pairs
from corsimtools.embeddings.counting.svd import truncated_svd
from corsimtools.embeddings.model import Model
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.trainer import train_each
from corsimtools.embeddings.vocabulary import Vocabulary
from corsimtools.study.tune.grid import configurations

PSEUDO_COUNTS = (1e-4, 1e-3, 1e-2)  # the first is the default of Jungmaier, Kassner and Roth's code


def counting_grid(window: int):
    """All the PPMI and SVD settings of Bhatia, Aggarwal and Vaidya that have this window."""
    return lambda corpus: train_each(corpus, configurations({"model": ["ppmi", "svd"], "win": [window]}), threads=1)


def sgns_grid(corpus):
    """8 of their 36 settings for SGNS, which are slow."""
    grid = {"model": ["sgns"], "win": [2, 5], "neg": [5, 15], "cds": [0.75]}
    return train_each(corpus, configurations(grid), threads=1)


def dirichlet(corpus):
    """SVD of Dirichlet-smoothed PPMI as in its authors' code: all words, window 5 across lines, 100 left vectors."""
    one_line = replace(corpus, line_ends=corpus.line_ends[-1:])
    vocabulary = Vocabulary.of(one_line, min_count=1)
    counts = count_pairs(one_line, vocabulary, Settings.of("ppmi", win=5, min_count=1))
    for pseudo_count in PSEUDO_COUNTS:
        totals = counts.sum(axis=1) + pseudo_count * counts.shape[0]
        cells = counts.tocoo()
        pmi = np.log((cells.data + pseudo_count) * totals.sum() / totals[cells.row] / totals[cells.col])
        cells.data = np.maximum(pmi, 0).astype(np.float32)
        cells.eliminate_zeros()
        left, _, _ = truncated_svd(cells.tocsr(), rank=100, seed=0)
        yield Model(corpus.name, vocabulary.words, left, corpus.normalization)
