"""Training with the fastText and gensim libraries, set to match our own trainer."""

import importlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.temporary import blaming_temporary_folder
from corsimtools.base.machine import require_memory
from corsimtools.embeddings.factors import Factors
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.subwords import BUCKETS, Hashing, Subwords
from corsimtools.embeddings.vocabulary import Vocabulary
from corsimtools.text.corpus import Corpus
from corsimtools.text.normalization import SENTENCE_END

# Each thread of fastText 0.9.3 initialises a tenth of the input matrix, rounded down. An eleventh covers the rest, if
# the matrix is not tiny.
_FASTTEXT_THREADS = 11
_FEWEST_WEIGHTS = 100
_GENSIM_SENTENCE = 9_999  # gensim drops the words of a sentence past 10,000


def train_with_fasttext(
    corpus: Corpus, vocabulary: Vocabulary, settings: Settings, seed: int, threads: int | None
) -> Factors:
    fasttext = _library("fasttext", settings)
    defaults = fasttext.FastText.unsupervised_default  # the only way in for a seed
    if not settings.maxn and len(vocabulary.words) * settings.dim < _FEWEST_WEIGHTS:
        raise CorsimError(f"{corpus.name}: has too few words for --engine fasttext; raise --dim, or leave out --engine")
    with _text_file(corpus) as path, _on_cores(threads):
        previous, defaults["seed"] = defaults["seed"], seed
        try:
            model = fasttext.train_unsupervised(
                path,
                model="skipgram",
                dim=settings.dim,
                ws=settings.win,
                neg=settings.neg,
                epoch=settings.epochs,
                lr=settings.lr,
                minCount=settings.min_count,
                t=settings.subsample or 1.0,
                minn=settings.minn,
                maxn=settings.maxn,
                bucket=BUCKETS if settings.maxn else 0,
                thread=max(_FASTTEXT_THREADS, threads or 0),
                label=" ",
                verbose=0,
            )
        except RuntimeError as error:
            raise CorsimError(f"{corpus.name}: fastText failed ({error}); lower --lr") from error
        finally:
            defaults["seed"] = previous
    vectors = np.array([model.get_word_vector(word) for word in vocabulary.words])
    contexts = model.get_output_matrix()[[model.get_word_id(word) for word in vocabulary.words]]
    buckets = np.asarray(model.f.getInputMatrix())[len(model.words) :]
    return Factors(vocabulary, vectors, contexts, subwords=_subwords(vocabulary, settings, buckets))


def train_with_gensim(
    corpus: Corpus, vocabulary: Vocabulary, settings: Settings, seed: int, threads: int | None
) -> Factors:
    models = _library("gensim", settings).models
    clock = vocabulary.clock(corpus, settings.model) / vocabulary.counts.sum()
    sample = settings.subsample * clock
    options = {
        "sg": 1,
        "vector_size": settings.dim,
        "window": settings.win,
        "negative": settings.neg,
        "ns_exponent": settings.cds,
        "alpha": settings.lr,
        "min_alpha": 0.0,
        "min_count": settings.min_count,
        "epochs": round(settings.epochs * clock),
        "sample": sample if sample < 1 else 0,
        "seed": seed,
        "workers": threads or 1,  # it is repeatable on one thread only
    }
    sentences = _Sentences(corpus, [SENTENCE_END] if settings.model == "fasttext" else [])
    if settings.maxn:
        model = models.FastText(sentences, min_n=settings.minn, max_n=settings.maxn, bucket=BUCKETS, **options)
    else:
        model = models.Word2Vec(sentences, **options)
    rows = [model.wv.key_to_index[word] for word in vocabulary.words]
    subwords = _subwords(vocabulary, settings, getattr(model.wv, "vectors_ngrams", None))
    return Factors(vocabulary, model.wv.vectors[rows], model.syn1neg[rows], subwords=subwords)


def _library(name: str, settings: Settings) -> Any:
    if settings.maxn:
        require_memory(4 * BUCKETS * settings.dim, f"--engine {name}", "lower --dim, or leave out --engine")
    try:
        return importlib.import_module(name)
    except ImportError as error:
        raise CorsimError(
            f'--engine {name} needs {name}: run pip install ".[{name}]" in a clone of corsimtools'
        ) from error


def _subwords(vocabulary: Vocabulary, settings: Settings, buckets: Any) -> Subwords | None:
    """The rows of the buckets that training reached."""
    if not settings.maxn:
        return None
    hashing = Hashing(settings.minn, settings.maxn)
    held = np.unique(hashing.ngrams(vocabulary.words)[1])
    return Subwords(hashing, buckets[held], held, np.arange(len(held)))


@contextmanager
def _text_file(corpus: Corpus) -> Iterator[str]:
    """Named as half-written outputs are, so that a command that is ended by force removes it."""
    with (
        blaming_temporary_folder(),
        tempfile.NamedTemporaryFile("w", encoding="utf-8", prefix=".", suffix=".partial") as file,
    ):
        file.writelines(corpus.text())
        file.flush()
        yield file.name


@contextmanager
def _on_cores(cores: int | None) -> Iterator[None]:
    """Keep fastText's threads to as many cores as --threads allows."""
    if cores is None or cores >= _FASTTEXT_THREADS:
        yield
        return
    if not hasattr(os, "sched_setaffinity"):
        raise CorsimError(f"--engine fasttext needs {_FASTTEXT_THREADS} threads; leave out --threads")
    allowed = sorted(os.sched_getaffinity(0))
    first = os.getpid() % len(allowed)  # so that jobs side by side take different cores
    os.sched_setaffinity(0, (allowed[first:] + allowed[:first])[:cores])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


class _Sentences:
    def __init__(self, corpus: Corpus, ending: list[str]) -> None:
        self.corpus, self.ending, self.spelling = corpus, ending, np.array(corpus.types, object)

    def __iter__(self) -> Iterator[list[str]]:
        for start, end in zip(self.corpus.line_starts.data, self.corpus.line_ends.data, strict=True):
            for at in range(start, end, _GENSIM_SENTENCE):
                stop = min(end, at + _GENSIM_SENTENCE)
                words = self.spelling[self.corpus.ids[at:stop]].tolist()
                yield words + self.ending if stop == end else words
