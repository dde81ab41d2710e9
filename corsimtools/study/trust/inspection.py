"""What a corpus is like, in the ways that bear on its scores."""

import numpy as np

from corsimtools.base.tables.table import Row
from corsimtools.similarity.chunks import CHUNK_WORDS, Origin, cut, workable_size
from corsimtools.similarity.measures import MEASURES
from corsimtools.similarity.pairs import Comparison
from corsimtools.similarity.profiles import gather
from corsimtools.similarity.vectors import featurize
from corsimtools.text.corpus import Corpus

_FEWEST_CHUNKS = 5
_OUTLYING_Z = 3.5  # Iglewicz and Hoaglin's limit for a z-score from the median
_OUTLYING_RHO = 0.05  # and a chunk must be at least this much less like the others
_ORDERED = 1.1  # in running text, adjacent lines share at least so many times the words that distant lines share
_FUNCTION_WORDS = 0.4  # the commonest words, which make up this share of the text, say nothing about its order


def looks_shuffled(corpus: Corpus) -> bool | None:
    """Whether adjacent lines have no more in common than lines far apart. None if there are too few lines to tell."""
    ends = corpus.line_ends[: np.searchsorted(corpus.line_ends, 2_000_000) + 1]
    if len(ends) < 100:
        return None
    order = corpus.commonest()
    topical = np.ones(len(corpus.types), bool)
    topical[order[np.cumsum(corpus.counts[order]) < _FUNCTION_WORDS * len(corpus)]] = False
    ids, lines = corpus.ids[: ends[-1]], np.repeat(np.arange(len(ends)), np.diff(ends, prepend=0))
    uses = np.unique((lines * len(topical) + ids)[topical[ids]], return_counts=True)[0]

    def shared(lag: int) -> float:
        later = uses + lag * len(topical)
        return np.count_nonzero(uses.take(np.searchsorted(uses, later), mode="clip") == later) / (len(ends) - lag)

    near, far = shared(1), np.mean([shared(min(lag, len(ends) // 3)) for lag in (97, 151, 211)])
    chance = 3 * np.sqrt(far / len(ends))
    return bool(near < _ORDERED * far + chance) if near * len(ends) >= 30 else None


def homogeneity_and_outliers(corpus: Corpus) -> tuple[Row, list[Row]]:
    """The corpus's homogeneity, and the chunks that are much less like the others than is usual for it."""
    size = min(CHUNK_WORDS, workable_size(len(corpus), _FEWEST_CHUNKS))
    (profile,), settings = gather(
        featurize(cut(corpus.blocks(), Origin(corpus.name, 0, size, size, corpus.normalization)))
    )
    comparison = Comparison([profile], MEASURES["spearman"])
    result = comparison.between(profile, profile)
    low, high = result.interval(MEASURES["spearman"])
    likeness = (comparison.products(profile, profile) - 1) / (len(profile) - 1)
    shortfall = np.median(likeness) - likeness
    limit = max(_OUTLYING_RHO, _OUTLYING_Z * 1.4826 * float(np.median(np.abs(shortfall))))
    outliers = []
    for at in np.flatnonzero(shortfall > limit).tolist():
        start = profile.origins[at].chunk * size
        opening = " ".join(corpus.types[word] for word in corpus.ids[start : start + 10])
        outliers.append(
            {"chunk": profile.origins[at].chunk, "first_word": start + 1, "rho": likeness[at], "begins": opening}
        )
    return {
        "homogeneity": result.mean,
        "low": low,
        "high": high,
        "chunks": len(profile),
        "size": size,
        "type": settings["type"],
    }, outliers
