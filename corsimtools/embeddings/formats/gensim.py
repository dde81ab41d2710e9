"""To and from gensim's objects in memory."""

from typing import Any

import numpy as np

from corsimtools.base.errors import CorsimError, wrong_type
from corsimtools.embeddings.formats.common import check_width, counts_or_ranks, true_counts
from corsimtools.embeddings.formats.fasttext import own_rows
from corsimtools.embeddings.matrices import dense
from corsimtools.embeddings.model import Model
from corsimtools.embeddings.subwords import Hashing, Subwords
from corsimtools.text.normalization import Normalization


def is_gensim(value: Any) -> bool:
    return hasattr(getattr(value, "wv", value), "index_to_key")


def from_gensim(value: Any, name: str, normalization: Normalization) -> Model:
    """The model shares gensim's arrays."""
    if not is_gensim(value):
        raise wrong_type(value, "gensim's KeyedVectors, or a gensim model")
    keyed = getattr(value, "wv", value)
    rows = [row for row, key in enumerate(keyed.index_to_key) if key is not None]  # None keeps a place free
    if not rows:
        raise CorsimError(f"{name}: has no words; train the gensim model first")
    words = [str(keyed.index_to_key[row]) for row in rows]
    vectors = keyed.vectors if len(rows) == len(keyed.vectors) else keyed.vectors[rows]
    counts = true_counts(np.asarray(keyed.expandos["count"])[rows]) if "count" in keyed.expandos else None
    subwords = None
    if getattr(keyed, "bucket", 0) and keyed.max_n >= keyed.min_n:
        subwords = Subwords(Hashing(keyed.min_n, keyed.max_n, keyed.bucket), keyed.vectors_ngrams)
    return Model(name, words, np.asarray(vectors, np.float32), normalization, subwords, counts)


def to_gensim(model: Model) -> Any:
    try:
        from gensim.models import KeyedVectors
    except ImportError as error:
        raise CorsimError('to_gensim needs gensim: run pip install ".[gensim]" in a clone of corsimtools') from error
    check_width(model, model.name)
    keyed = _with_subwords(model, model.subwords) if model.subwords else KeyedVectors(model.vectors.shape[1])
    keyed.index_to_key = list(model.words)
    keyed.key_to_index = {word: row for row, word in enumerate(model.words)}
    keyed.vectors = np.concatenate([dense(block) for _, block in model.blocks()], dtype=np.float32)
    keyed.expandos["count"] = np.array(counts_or_ranks(model))
    return keyed


def _with_subwords(model: Model, subwords: Subwords) -> Any:
    from gensim.models.fasttext import FastTextKeyedVectors

    hashing = subwords.hashing
    keyed = FastTextKeyedVectors(model.vectors.shape[1], hashing.minn, hashing.maxn, hashing.buckets)
    keyed.vectors_vocab = np.concatenate(list(own_rows(model)), dtype=np.float32)
    keyed.vectors_ngrams = np.require(subwords.bucket_rows(0, hashing.buckets), requirements="W")
    return keyed
