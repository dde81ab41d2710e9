"""The words that a model is trained for."""

from dataclasses import dataclass

import numpy as np

from corsimtools.base.errors import CorsimError, counted
from corsimtools.text.corpus import Corpus
from corsimtools.text.normalization import SENTENCE_END


@dataclass(frozen=True, eq=False)
class Vocabulary:
    words: list[str]  # commonest first
    counts: np.ndarray
    index: np.ndarray  # for each of the corpus's types, its place among the words, or -1

    @classmethod
    def of(cls, corpus: Corpus, min_count: int, sentence_end: bool = False) -> "Vocabulary":
        types = corpus.commonest(min_count)
        if len(types) < 2:
            raise _too_few_words(corpus, len(types), min_count)
        if len(corpus.line_ends) == len(corpus):
            raise CorsimError(f"{corpus.name}: no line has two words, so no word has a context; give running text")
        index = np.full(len(corpus.types), -1, np.int64)
        index[types] = np.arange(len(types))
        vocabulary = cls([corpus.types[i] for i in types], corpus.counts[types], index)
        return vocabulary._with_sentence_end(len(corpus.line_ends), min_count) if sentence_end else vocabulary

    def clock(self, corpus: Corpus, model: str) -> int:
        """The words in an epoch. fastText counts them all, but its clock ticks only for those in the vocabulary."""
        return len(corpus) + len(corpus.line_ends) if model == "fasttext" else int(self.counts.sum())

    def _with_sentence_end(self, lines: int, min_count: int) -> "Vocabulary":
        """fastText counts each line end as a word."""
        if SENTENCE_END in self.words:
            counts = self.counts.copy()
            counts[self.words.index(SENTENCE_END)] += lines
            return Vocabulary(self.words, counts, self.index)
        if lines < min_count:
            return self
        at = int(np.count_nonzero(self.counts > lines))
        words = [*self.words[:at], SENTENCE_END, *self.words[at:]]
        index = np.where(self.index >= at, self.index + 1, self.index)
        return Vocabulary(words, np.insert(self.counts, at, lines), index)

    def keep_chances(self, subsample: float, total: int) -> np.ndarray:
        return keep_chances(self.counts, subsample, total)


def keep_chances(counts: np.ndarray, subsample: float, total: int) -> np.ndarray:
    """Each word's chance of surviving word2vec's subsampling, in a text of `total` words."""
    if not subsample:
        return np.ones(len(counts))
    ratio = subsample * total / counts
    return np.minimum(1, np.sqrt(ratio) + ratio)


def _too_few_words(corpus: Corpus, found: int, min_count: int) -> CorsimError:
    if len(corpus.types) < 2:
        advice = "no --min-count helps, add text"
    else:
        advice = f"lower --min-count to {np.sort(corpus.counts)[-2]} or add text"
    return CorsimError(
        f"{corpus.name}: has {counted(len(corpus), 'word')} of {counted(len(corpus.types), 'type')}, and "
        f"{found} of those reach --min-count {min_count}; a model needs at least 2: {advice}"
    )
