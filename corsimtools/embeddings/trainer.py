"""Runs the trainer that some settings ask for, and shares work between settings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.hashing import derive_seed, fingerprint
from corsimtools.base.machine import cores
from corsimtools.base.revisions import revisions
from corsimtools.embeddings.factors import Factors
from corsimtools.embeddings.model import Model
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.vocabulary import Vocabulary
from corsimtools.text.corpus import Corpus

_DIVERGED = 50  # skip-gram's values stay within a few units
_METHODS = {
    "fasttext": ["skip-gram"],
    "sgns": ["skip-gram"],
    "svd": ["counting", "svd"],
    "ppmi": ["counting"],
    "blend": ["blend", "svd", "skip-gram"],
}


def train_each(corpus: Corpus, variants: Sequence[Settings], threads: int | None = None) -> Iterator[Model]:
    """A model for each of the settings. Neighbours in the list share their counts and their training if they can."""
    trainer = _Trainer(corpus, threads)
    for settings in variants:
        factors = trainer.factors(shared_training(settings))
        vectors = factors.vectors(settings.eig, settings.add_context)
        if settings.lr and not -_DIVERGED < factors.words.min() <= factors.words.max() < _DIVERGED:
            raise CorsimError(f"{corpus.name}: training diverged; lower --lr, which is {settings.lr:g}")
        words, counts = factors.vocabulary.words, factors.vocabulary.counts
        record = {**settings.to_record(), "revisions": revisions_behind(settings), "recipe": recipe(corpus, settings)}
        yield Model(corpus.name, words, vectors, corpus.normalization, factors.subwords, counts, record)


def recipe(corpus: Corpus, settings: Settings) -> str:
    """Equal for two runs that would train the same model."""
    text = corpus.fingerprint, corpus.normalization.to_record()
    return fingerprint(text, settings.to_record(), revisions_behind(settings))


def revisions_behind(settings: Settings) -> dict[str, int]:
    return revisions("reading", "spelling", *_METHODS[settings.model])


def shared_training(settings: Settings) -> Settings:
    """Equal for settings that differ only in what is done after training."""
    return replace(settings, eig=0.0, add_context=False)


def shared_counts(settings: Settings) -> Settings:
    """Equal for PPMI and SVD settings that start from the same counts."""
    return replace(shared_training(settings), model="ppmi", dim=0, cds=1.0, neg=1)


class _Trainer:
    """Remembers the last counts and the last training."""

    def __init__(self, corpus: Corpus, threads: int | None) -> None:
        self.corpus, self.threads = corpus, threads
        self._counts: dict[Settings, Any] = {}
        self._factors: dict[Settings, Factors] = {}

    def factors(self, settings: Settings) -> Factors:
        if settings not in self._factors:
            self._factors.clear()
            self._factors[settings] = self._train(settings)
        return self._factors[settings]

    def _train(self, settings: Settings) -> Factors:
        corpus, threads = self.corpus, min(self.threads or cores(), cores())
        vocabulary = Vocabulary.of(corpus, settings.min_count, sentence_end=settings.model == "fasttext")
        seed = derive_seed(settings.seed, corpus.fingerprint)  # a shared start would inflate the overlap of two corpora
        if settings.engine != "native":
            from corsimtools.embeddings.engines import train_with_fasttext, train_with_gensim

            engine = train_with_fasttext if settings.engine == "fasttext" else train_with_gensim
            return engine(corpus, vocabulary, settings, seed, self.threads)
        if settings.model in ("fasttext", "sgns"):
            from corsimtools.embeddings.skipgram.trainer import train_skipgram

            return train_skipgram(corpus, vocabulary, settings, seed, threads)
        if settings.model == "blend":
            from corsimtools.embeddings.blend.trainer import train_blend

            return train_blend(corpus, vocabulary, settings, seed, threads)
        return self._from_counts(vocabulary, settings, seed, threads)

    def _from_counts(self, vocabulary: Vocabulary, settings: Settings, seed: int, threads: int) -> Factors:
        from corsimtools.embeddings.counting.cooccurrence import count_pairs, ppmi

        corpus = self.corpus
        if (key := shared_counts(settings)) not in self._counts:
            self._counts = {key: count_pairs(corpus, vocabulary, settings)}
        matrix = ppmi(self._counts[key], settings.cds, settings.neg)
        if settings.model == "ppmi":
            return Factors(vocabulary, matrix)
        from corsimtools.embeddings.counting.svd import truncated_svd

        left, singular, right = truncated_svd(matrix, settings.dim, seed, threads)
        if len(singular) < settings.dim:
            remark(f"{corpus.name}: its {len(left):,} words give only {counted(len(singular), 'dimension')}")
        return Factors(vocabulary, left, right, singular)
