"""How uniform a corpus is, and which of its documents do not belong."""

import numpy as np

from corsimtools.base.tables.table import Row
from corsimtools.similarity.chunks import CHUNK_WORDS, chunk_corpora, cut, workable_size
from corsimtools.similarity.measures import MEASURES
from corsimtools.similarity.origins import Chunk, Origin
from corsimtools.similarity.pairs import Comparison
from corsimtools.similarity.profiles import gather
from corsimtools.similarity.vectors import featurize
from corsimtools.text.corpus import Corpus
from corsimtools.text.spans import Spans, pieces
from corsimtools.text.units import units_of
from corsimtools.text.words import as_text

_FEWEST_CHUNKS = 5
_OUTLYING_Z = 3.5  # Iglewicz and Hoaglin's limit for a z-score from the median
_OUTLYING_RHO = 0.05  # and a piece must be at least this much less like the others
_MAD_TO_SD = 1.4826  # for a normal distribution
_SHORTEST_PIECE = 100  # words; a shorter document has too few n-grams to judge
_MOST_PIECES = 4000  # past these, documents are joined
_OPENING_WORDS = 10


def homogeneity_and_outliers(corpus: Corpus) -> tuple[Row, list[Row]]:
    """The corpus's homogeneity, and the documents, or the chunks of a plain file, that are unlike the rest."""
    size = min(CHUNK_WORDS, workable_size(len(corpus), _FEWEST_CHUNKS))
    if corpus.group_by:
        chunks = chunk_corpora(corpus, size=size)
    else:  # unlike chunk_corpora, this makes no remark on the words after the last chunk
        chunks = cut(corpus.blocks(), Origin(corpus.name, 0, size, size, corpus.normalization))
    (profile,), settings = gather(featurize(chunks))
    comparison = Comparison([profile], MEASURES["spearman"])
    result = comparison.between(profile, profile)
    low, high = result.interval(comparison.measure)
    row: Row = {"homogeneity": result.mean, "low": low, "high": high, "chunks": len(profile), "size": size}
    row |= {"type": settings["type"], "unit": profile.units.name}
    if units_of(corpus).run:
        return row, _outliers(corpus, Spans.between(size * np.arange(1, len(corpus) // size + 1)), comparison)
    spans = _pieces_of_documents(corpus, size)
    return row, _outliers(corpus, spans, _comparison_of(corpus, spans, size))


def _pieces_of_documents(corpus: Corpus, size: int) -> Spans:
    """The documents, with long ones cut and, if they are many or short, with some joined."""
    ends = corpus.documents.ends
    if len(ends) > _MOST_PIECES or np.median(np.diff(ends, prepend=0)) < _SHORTEST_PIECE:
        stretch = max(2 * _SHORTEST_PIECE, len(corpus) // _MOST_PIECES)
        ends = ends[np.append(np.diff(ends // stretch) > 0, True)]
    spans = pieces(ends, size)
    return spans.take(spans.lengths >= min(_SHORTEST_PIECE, np.median(spans.lengths)))


def _comparison_of(corpus: Corpus, spans: Spans, size: int) -> Comparison:
    spelling = np.array(corpus.types, object)
    chunks = (
        Chunk(
            Origin(corpus.name, number, int(end - start), size, corpus.normalization),
            as_text(spelling[corpus.ids[start:end]].tolist()),
        )
        for number, (start, end) in enumerate(zip(*spans, strict=True))
    )
    return Comparison(gather(featurize(chunks))[0], MEASURES["spearman"])


def _outliers(corpus: Corpus, spans: Spans, comparison: Comparison) -> list[Row]:
    """A row for each piece whose mean rho with the others falls far short of what is usual for its length."""
    (profile,) = comparison.profiles
    if len(profile) < _FEWEST_CHUNKS - 1:
        return []
    numbers = [origin.chunk for origin in profile.origins]
    starts, lengths = spans.starts[numbers], spans.lengths[numbers]
    likeness = (comparison.products(profile, profile) - 1) / (len(profile) - 1)
    shortfall = _usual_for_length(likeness, lengths) - likeness
    limit = max(_OUTLYING_RHO, _OUTLYING_Z * _MAD_TO_SD * float(np.median(np.abs(shortfall))))
    rows = []
    for at in np.flatnonzero(shortfall > limit).tolist():
        start = int(starts[at])
        document = corpus.documents.at(start + lengths[at] // 2)
        opening = " ".join(corpus.types[word] for word in corpus.ids[start : start + _OPENING_WORDS])
        row = {"chunk": numbers[at], "document": corpus.documents.ids[document], "first_word": start + 1}
        rows.append(row | {"rho": likeness[at], "begins": opening})
    return rows


def _usual_for_length(likeness: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """A short piece has few of the features, so its rho is low. The line goes by medians, to resist outliers."""
    sizes, order = np.log(lengths), np.argsort(lengths, kind="stable")
    shorter, longer = order[: len(order) // 2], order[::-1][: len(order) // 2]
    rises, runs = likeness[longer] - likeness[shorter], sizes[longer] - sizes[shorter]
    slope = np.median(rises[runs > 0] / runs[runs > 0]) if runs.any() else 0.0
    return np.asarray(slope * sizes + np.median(likeness - slope * sizes))
