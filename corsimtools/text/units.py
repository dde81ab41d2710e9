"""The units of a corpus: the parts that count as independent of each other, in samples, intervals and tests.

Words come in bursts, so two lines of one novel say much the same about its language. A unit is a whole document, or all
the documents of a group. Where there are too few documents, long runs of the text stand in for them.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from corsimtools.base.errors import CorsimError
from corsimtools.text.spans import Spans, pieces

if TYPE_CHECKING:
    from corsimtools.text.corpus import Corpus

DOCUMENT = "document"
LONGEST_RUN = 100_000  # words, about a novel's length
_FEWEST_RUNS = 20  # a small corpus gets shorter runs, so that each half still has text from all over it
_FEWEST_DOCUMENTS = 4  # of equal size; fewer cannot be dealt into halves in more than a few ways
_SHORT_DOCUMENT = 2000  # words; shorter ones go in runs, since posts that follow each other share their topics
_FEWEST_RUNS_OF_DOCUMENTS = 100
LONGEST_PIECE = 1000  # words; a longer line may be divided between runs


@dataclass(frozen=True, eq=False)
class Units:
    name: str  # as results give it: "document", a field such as "author", or "run of 20,000 words"
    spans: Spans  # they cover the corpus, in order; a group may have many
    numbers: np.ndarray  # each span's unit, from 0
    run: int | None = None  # the words in a run, if the units are runs that ignore documents

    @property
    def count(self) -> int:
        return int(self.numbers.max()) + 1

    @property
    def typical_words(self) -> float:
        """The size of the unit that a word is in, on average."""
        sizes = np.bincount(self.numbers, self.spans.lengths)
        return float(np.average(sizes, weights=sizes))

    def of_words(self) -> np.ndarray:
        """The unit of each word of the corpus."""
        return np.repeat(self.numbers.astype(np.int32), self.spans.lengths)


def units_of(corpus: "Corpus", run: int | None = None) -> Units:
    """`run` asks for runs of so many words, whatever documents the corpus has."""
    documents = Spans.between(corpus.documents.ends)
    if not run and corpus.group_by:
        groups = corpus.documents.groups(corpus.group_by)
        if not groups.any():
            raise CorsimError(f"{corpus.name}: all its documents have one {corpus.group_by}; leave out --group-by")
        return Units(corpus.group_by, documents, groups)
    if not run and are_enough(documents.lengths):
        return _documents(documents)
    run = run or max(1, min(LONGEST_RUN, len(corpus) // _FEWEST_RUNS))
    lines = pieces(corpus.line_ends, LONGEST_PIECE)
    runs = _joined_by(lines, np.minimum(lines.starts // run, max(0, round(len(corpus) / run) - 1)))
    return Units(run_name(run), runs, np.arange(len(runs.starts)), run)


def are_enough(sizes: np.ndarray) -> bool:
    """Whether documents of these sizes can be the units. Kish's effective number discounts those of unequal size."""
    return bool(sizes.sum() ** 2.0 / np.square(sizes, dtype=float).sum() > _FEWEST_DOCUMENTS - 0.5)


def run_name(words: int) -> str:
    return f"run of {words:,} words"


def _documents(documents: Spans) -> Units:
    """A long document is a unit. Short ones that follow each other, and start in the same stretch of text, are one."""
    stretch = max(1, min(_SHORT_DOCUMENT, int(documents.ends[-1]) // _FEWEST_RUNS_OF_DOCUMENTS))
    is_long = documents.lengths >= stretch
    runs = _joined_by(documents, documents.starts // stretch + np.cumsum(is_long))
    are_mostly_joined = len(runs.starts) < len(documents.starts) / 2
    name = f"run of documents of about {stretch:,} words" if are_mostly_joined else DOCUMENT
    return Units(name, runs, np.arange(len(runs.starts)))


def _joined_by(spans: Spans, keys: np.ndarray) -> Spans:
    """One span for each run of equal keys."""
    return Spans.between(spans.ends[np.append(keys[1:] != keys[:-1], True)])
