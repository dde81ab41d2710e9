"""Counts of features in chunks."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, chain
from typing import TYPE_CHECKING

from corsimtools.base.errors import CorsimError, wrong_type
from corsimtools.base.files.sources import PathLike
from corsimtools.base.files.spool import Spool
from corsimtools.similarity.bags import Bag
from corsimtools.similarity.features import (
    TOP_FEATURES,
    FeatureList,
    background_features,
    read_features,
)
from corsimtools.similarity.ngrams import Ngrams, commonest, feature_type, ngrams_of
from corsimtools.similarity.origins import Chunk, Origin
from corsimtools.similarity.profiles import Vector
from corsimtools.text.normalization import NUMBER, Normalization
from corsimtools.text.reader import DEFAULT_READING, Reading

if TYPE_CHECKING:
    from corsimtools.text.corpus import CorpusLike

_JUDGED_CHUNKS = 10
_LEAST_COVERAGE = 0.25  # the share of a corpus's letters that must be common in the features


def featurize(
    chunks: Iterable[Chunk],
    features: FeatureList | PathLike | None = None,
    background: "CorpusLike | None" = None,
    kind: str | None = None,
    top: int | None = None,
    reading: Reading = DEFAULT_READING,
) -> Iterator[Vector]:
    """Each chunk's counts of the given features, or else of the commonest in a background or in the chunks.

    `reading` is for the background, which is spelt as the chunks are.
    """
    if features is not None and background is not None:
        raise CorsimError("--features and --background both choose the features; give one of them")
    chunks = iter(chunks)
    if (first := next(chunks, None)) is None:
        return
    if not isinstance(first, Chunk):
        raise wrong_type(first, "the chunks that chunk() makes")
    chunks, normalization = chain([first], chunks), first.origin.normalization
    if background is not None:
        features = background_features(
            [background], replace(reading, normalization=normalization), kind, top or TOP_FEATURES
        )
    chunks = _normalized_alike(chunks, features.normalization if isinstance(features, FeatureList) else normalization)
    if features is not None:
        chosen = features if isinstance(features, FeatureList) else read_features(features, normalization, kind)
        chosen, ngrams = replace(chosen, features=chosen.features[:top]), ngrams_of(chosen.type)
        yield from _vectors(
            ((chunk.origin, ngrams.bag(chunk.text)) for chunk in _covered(chunks, chosen)), chosen, ngrams
        )
        return
    ngrams = ngrams_of(feature_type(kind, normalization.lang))
    with Spool[tuple[Origin, Bag]]() as spool:
        for chunk in chunks:
            spool.add(chunk.origin.corpus, (chunk.origin, ngrams.bag(chunk.text)))
        totals = (ngrams.total(bag for _, bag in spool.read(corpus)) for corpus in sorted(spool.groups))
        chosen = FeatureList(ngrams.kind, tuple(commonest(totals, top or TOP_FEATURES)), normalization)
        yield from _vectors(spool.read(), chosen, ngrams)


def _vectors(bags: Iterable[tuple[Origin, Bag]], features: FeatureList, ngrams: Ngrams) -> Iterator[Vector]:
    if len(features.features) < 2:
        raise CorsimError(
            f"a comparison needs at least 2 features, and there is {len(features.features)}; add text, or raise --top"
        )
    find = ngrams.finder(features.features)
    return (Vector(origin, features.fingerprint, features.type, find(bag)) for origin, bag in bags)


def _normalized_alike(chunks: Iterable[Chunk], normalization: Normalization) -> Iterator[Chunk]:
    for chunk in chunks:
        if not chunk.origin.normalization.is_comparable_to(normalization):
            raise CorsimError(
                f"{chunk.origin.corpus}: is normalised differently from the other text; "
                "run `chunk` on all of it with the same --lang and other options of spelling"
            )
        yield chunk


def summed(vectors: Iterable[Vector]) -> Iterator[Vector]:
    """One vector for each corpus."""
    sums: dict[str, Vector] = {}
    for vector in vectors:
        total = sums.get(vector.origin.corpus)
        words = vector.origin.words + (total.origin.words if total else 0)
        origin = replace(vector.origin, chunk=0, words=words, last=True)
        counts = vector.counts + (total.counts if total else 0)
        sums[origin.corpus] = replace(vector, origin=origin, counts=counts, summed=True)
    yield from sums.values()


def _covered(chunks: Iterable[Chunk], features: FeatureList) -> Iterator[Chunk]:
    """Refuse a corpus in other letters than the features. Its first chunks wait until one shows that they fit it."""
    letters = Counter("".join(features.features))
    running = zip(letters.most_common(), accumulate(count for _, count in letters.most_common()), strict=True)
    most = 0.98 * letters.total()  # the rest may be strays from another script
    alphabet = {letter for (letter, count), total in running if total - count < most}
    waiting: dict[str, list[Chunk]] = {}
    passed = set()
    for chunk in chunks:
        corpus = chunk.origin.corpus
        waiting.setdefault(corpus, []).append(chunk)
        if corpus not in passed:
            text = [char for char in chunk.text.replace(NUMBER, "")[:: len(chunk.text) // 5000 + 1] if char.isalpha()]
            if sum(char in alphabet for char in text) >= _LEAST_COVERAGE * len(text) or len(features.features) < 10:
                passed.add(corpus)
        if corpus in passed:
            yield from waiting.pop(corpus)
        elif len(waiting[corpus]) >= _JUDGED_CHUNKS:
            break
    if waiting:
        raise CorsimError(
            f"{next(iter(waiting))}: the features do not cover this text, which is written in other letters; "
            "use a --background or --features in its language"
        )
