"""Trains the blend's two parts, and joins them. docs/blend.md has the evidence for each ingredient."""

import math

import numpy as np
from numpy import ndarray
from threadpoolctl import threadpool_limits

from corsimtools.embeddings.blend.pooled import pooled_vectors
from corsimtools.embeddings.blend.unseen import fitted_subwords
from corsimtools.embeddings.factors import Factors
from corsimtools.embeddings.matrices import unit_rows
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.skipgram.trainer import train_skipgram
from corsimtools.embeddings.vocabulary import Vocabulary
from corsimtools.text.corpus import Corpus

COUNT_DIM, SKIPGRAM_DIM = 144, 64  # a small corpus fills no more; they grow only to fill a larger --dim
COUNT_SHARE = 2 / 3  # of each cosine; skip-gram has the rest
SKIPGRAM = {"neg": 15, "lr": 0.06, "cds": 0.75}  # where it differs from default fastText, and takes a third of the time


def train_blend(corpus: Corpus, vocabulary: Vocabulary, settings: Settings, seed: int, threads: int) -> Factors:
    growth = max(1, settings.dim / (COUNT_DIM + SKIPGRAM_DIM))
    rank, skipgram_dim = math.ceil(growth * COUNT_DIM), math.ceil(growth * SKIPGRAM_DIM)
    with threadpool_limits(1):  # BLAS rounds differently on more threads
        counted = pooled_vectors(corpus, len(vocabulary.words), settings.win, rank, seed, threads)
        predicted = _skipgram_vectors(corpus, vocabulary, skipgram_dim, settings.epochs, seed, threads)
        parts = [math.sqrt(COUNT_SHARE) * _centred(counted), math.sqrt(1 - COUNT_SHARE) * _centred(predicted)]
        vectors = _principal_components(np.hstack(parts), settings.dim)
        return Factors(vocabulary, vectors, subwords=fitted_subwords(vocabulary.words, vectors))


def _skipgram_vectors(
    corpus: Corpus, vocabulary: Vocabulary, dim: int, epochs: int, seed: int, threads: int
) -> ndarray:
    settings = Settings.of("fasttext", dim=dim, epochs=epochs, **SKIPGRAM)
    return train_skipgram(corpus, vocabulary, settings, seed, threads).vectors(eig=0, add_context=True)


def _centred(vectors: ndarray) -> ndarray:
    """Rows of length 1, without the direction that all words share."""
    units = unit_rows(vectors)[0]
    return unit_rows(units - units.mean(axis=0))[0]  # type: ignore[no-any-return]


def _principal_components(vectors: ndarray, dim: int) -> ndarray:
    """Rows of length 1 and of `dim` columns. Those that a tiny vocabulary cannot fill are zeros."""
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, :dim]
    components = unit_rows(vectors @ axes)[0]
    return np.pad(components, ((0, 0), (0, dim - components.shape[1])))
