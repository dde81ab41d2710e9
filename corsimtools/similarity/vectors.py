"""Counts of features in chunks."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, chain, repeat

import numpy as np

from corsimtools.base.errors import CorsimError
from corsimtools.base.sources import PathLike, Source
from corsimtools.base.spool import Spool
from corsimtools.similarity.chunks import Chunk
from corsimtools.similarity.features import (
    TOP_FEATURES,
    FeatureList,
    background_features,
    choose_features,
    read_features,
)
from corsimtools.similarity.ngrams import character_ngrams, word_ngrams
from corsimtools.similarity.profiles import Vector
from corsimtools.text.reader import Reading

_REMEMBERED = 300_000  # word types
_JUDGED_CHUNKS = 10
_LEAST_COVERAGE = 0.25  # the share of a corpus's letters that must be common in the features


def featurize(
    chunks: Iterable[Chunk],
    features: FeatureList | PathLike | None = None,
    background: PathLike | Source | None = None,
    kind: str | None = None,
    top: int | None = None,
) -> Iterator[Vector]:
    """Each chunk's counts of the given features, or else of the commonest in a background or in the chunks."""
    if features is not None and background is not None:
        raise CorsimError("--features and --background both choose the features; give one of them")
    chunks = iter(chunks)
    if (first := next(chunks, None)) is None:
        return
    chunks, normalization = chain([first], chunks), first.origin.normalization
    if background is not None:
        features = background_features([background], Reading(normalization), kind, top or TOP_FEATURES)
    if features is not None:
        chosen = features if isinstance(features, FeatureList) else read_features(features, normalization, kind)
        yield from _covered(chunks, replace(chosen, features=chosen.features[:top]))
        return
    with Spool[Chunk]() as spool:
        for chunk in chunks:
            spool.add(chunk.origin.corpus, chunk)
        texts = ((chunk.text.split() for chunk in spool.read(corpus)) for corpus in sorted(spool.groups))
        yield from count_features(spool.read(), choose_features(texts, normalization, kind, top or TOP_FEATURES))


def count_features(chunks: Iterable[Chunk], features: FeatureList) -> Iterator[Vector]:
    counter = _FeatureCounter(features)
    for chunk in chunks:
        if chunk.origin.normalization.rules() != features.normalization.rules():
            raise CorsimError(
                f"{chunk.origin.corpus}: is normalised differently from the other text; "
                "give every `chunk` the same --lang, --keep-case, --word-chars and --no-normalize"
            )
        yield Vector(chunk.origin, features.fingerprint, features.type, counter.count(chunk.text.split()))


def summed(vectors: Iterable[Vector]) -> Iterator[Vector]:
    """One vector for each corpus."""
    sums: dict[str, Vector] = {}
    for vector in vectors:
        total = sums.get(vector.origin.corpus)
        origin = replace(vector.origin, chunk=0, words=vector.origin.words + (total.origin.words if total else 0))
        counts = vector.counts + (total.counts if total else 0)
        sums[origin.corpus] = replace(vector, origin=origin, counts=counts, summed=True)
    yield from sums.values()


class _FeatureCounter:
    def __init__(self, features: FeatureList) -> None:
        self.in_words, self.n = features.type[0] == "c", int(features.type[1])
        self.index = {feature: number for number, feature in enumerate(features.features, 1)}
        self.known: dict[str, bytes] = {}  # for each word type, its features' numbers as int32

    def count(self, words: list[str]) -> np.ndarray:
        if self.in_words:
            if len(self.known) > _REMEMBERED:
                self.known.clear()
            for word in set(words).difference(self.known):
                self.known[word] = array("i", filter(None, map(self.index.get, character_ngrams(word, self.n)))).tobytes()
            numbers = np.frombuffer(b"".join(map(self.known.__getitem__, words)), np.int32)
        else:
            numbers = np.fromiter(map(self.index.get, word_ngrams(words, self.n), repeat(0)), np.int32)
        return np.bincount(numbers, minlength=len(self.index) + 1)[1:]


def _covered(chunks: Iterator[Chunk], features: FeatureList) -> Iterator[Vector]:
    """Count features that come from other text, refusing a corpus that is written in other letters than they are.

    A corpus's vectors wait until one of its first chunks shows that the features fit it.
    """
    letters = Counter("".join(features.features))
    most = 0.98 * letters.total()
    running = zip(letters.most_common(), accumulate(count for _, count in letters.most_common()), strict=True)
    alphabet = {letter for (letter, count), total in running if total - count < most}  # no strays
    waiting: dict[str, list[Chunk]] = {}

    def fitting() -> Iterator[Chunk]:
        passed = set()
        for chunk in chunks:
            corpus = chunk.origin.corpus
            waiting.setdefault(corpus, []).append(chunk)
            if corpus not in passed:
                text = [char for char in chunk.text[:: len(chunk.text) // 5000 + 1] if char.isalpha()]
                if sum(char in alphabet for char in text) >= _LEAST_COVERAGE * len(text) or len(features.features) < 50:
                    passed.add(corpus)
            if corpus in passed:
                yield from waiting.pop(corpus)
            elif len(waiting[corpus]) >= _JUDGED_CHUNKS:
                return

    yield from count_features(fitting(), features)
    if waiting:
        raise CorsimError(
            f"{next(iter(waiting))}: the features do not cover this text, which is written in other letters; "
            "use a --background or --features in its language"
        )
