"""Trains the blend's two parts, and joins them. docs/blend.md has the evidence for each ingredient."""

import math

import numpy as np
from numpy import ndarray
from threadpoolctl import threadpool_limits

from corsimtools.embeddings.blend.mix import Mix, mix_for
from corsimtools.embeddings.blend.pooled import pooled_vectors
from corsimtools.embeddings.blend.pooling import PooledCounts
from corsimtools.embeddings.blend.unseen import fitted_subwords
from corsimtools.embeddings.factors import Factors
from corsimtools.embeddings.matrices import unit_rows
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.skipgram.trainer import train_skipgram
from corsimtools.embeddings.vocabulary import Vocabulary
from corsimtools.text.corpus import Corpus

COUNT_DIM = 144  # more axes cost time and gained nothing
SKIPGRAM_NEGATIVES, SKIPGRAM_RATE = 15, 0.06  # in the blend these do as well as fastText's 50 and 0.05, and are faster


def train_blend(corpus: Corpus, vocabulary: Vocabulary, settings: Settings, seed: int, threads: int) -> Factors:
    with threadpool_limits(1):  # BLAS rounds differently on more threads
        vectors = _principal_components(_both_parts(corpus, vocabulary, settings, seed, threads), settings.dim)
        return Factors(vocabulary, vectors, subwords=fitted_subwords(vocabulary.words, vectors))


def _both_parts(corpus: Corpus, vocabulary: Vocabulary, settings: Settings, seed: int, threads: int) -> ndarray:
    """Each word's vectors from pooled counts and from skip-gram, side by side."""
    mix = mix_for(len(corpus))
    growth = max(1, settings.dim / (COUNT_DIM + mix.skipgram_dim))  # the parts grow only to fill a larger --dim
    skipgram = _skipgram_settings(mix, math.ceil(growth * mix.skipgram_dim), settings.epochs)
    predicted = _centred(_with_contexts(train_skipgram(corpus, vocabulary, skipgram, seed, threads), mix))
    counts = PooledCounts(corpus, predicted, settings.win, mix.loan_weight)
    counted = pooled_vectors(counts, math.ceil(growth * COUNT_DIM), seed, threads)
    del counts  # its index is as large as the corpus
    return np.hstack([math.sqrt(mix.count_share) * _centred(counted), math.sqrt(1 - mix.count_share) * predicted])


def _skipgram_settings(mix: Mix, dim: int, epochs: int) -> Settings:
    window, cds = round(mix.skipgram_window), mix.skipgram_cds
    return Settings("fasttext", dim=dim, win=window, cds=cds, neg=SKIPGRAM_NEGATIVES, epochs=epochs, lr=SKIPGRAM_RATE)


def _with_contexts(factors: Factors, mix: Mix) -> ndarray:
    return np.asarray(factors.words + mix.context_weight * np.asarray(factors.contexts))


def _centred(vectors: ndarray) -> ndarray:
    """Rows of length 1, without the direction that all words share."""
    units = unit_rows(vectors)[0]
    return unit_rows(units - units.mean(axis=0))[0]


def _principal_components(vectors: ndarray, dim: int) -> ndarray:
    """Rows of length 1 and of `dim` columns. Those that a tiny vocabulary cannot fill are zeros."""
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, :dim]
    components = unit_rows(vectors @ axes)[0]
    return np.pad(components, ((0, 0), (0, dim - components.shape[1])))
