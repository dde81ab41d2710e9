"""What two disjoint samples show, without training, about how far their models would agree."""

import math

import numpy as np
from scipy import sparse

from corsimtools.embeddings.counting.cooccurrence import count_pairs, ppmi
from corsimtools.embeddings.matrices import row_products, unit_rows
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.subwords import Hashing
from corsimtools.embeddings.vocabulary import Vocabulary
from corsimtools.evaluation.overlap import NEIGHBOURS
from corsimtools.evaluation.targets import shared_targets
from corsimtools.text.corpus import Corpus

_TRAINER = Settings.of()
_COUNTING = Settings.of("ppmi", win=_TRAINER.win, subsample=_TRAINER.subsample, dynamic_window=True, delete_rare=True)
_SPELLING_WEIGHTS = {"mostly_contexts": 0.1, "both": 0.3}


def logit(percent: float) -> float:
    share = min(max(percent / 100, 0.005), 0.995)
    return math.log(share / (1 - share))


def probe(a: Corpus, b: Corpus) -> dict[str, float]:
    """The predictors for two samples of one size."""
    first, second = _Sketch(a), _Sketch(b)
    targets = shared_targets([first.words, second.words])
    shared = [word for word in first.words if word in second.index]
    values, theirs = {}, second.neighbours(targets)
    for name, ours in first.neighbours(targets).items():
        found = zip(ours, theirs[name], strict=True)
        values[name] = logit(100 * np.mean([len(x & y) / max(len(x), 1) for x, y in found] or [0]))
    profiles = [sketch.contexts[sketch.rows(targets)][:, sketch.rows(shared)] for sketch in (first, second)]
    sizes = len(first.words) + len(second.words)
    return values | {
        "profiles": logit(100 * row_products(*profiles).sum() / max(len(targets), 1)),
        "shared_words": logit(200 * len(shared) / sizes),
        "vocabulary": math.log(sizes / 2),
        "targets": math.log(max(len(targets), 1)),
        "word_length": math.log((first.word_length + second.word_length) / 2),
        "line_length": math.log(min(200, 2 * len(a) / (len(a.line_ends) + len(b.line_ends)))),
        "probe": math.log(len(a)),
    }


class _Sketch:
    """A sample's words, each as the contexts that fastText would see and as its character n-grams."""

    def __init__(self, sample: Corpus) -> None:
        vocabulary = Vocabulary.of(sample, _TRAINER.min_count)
        self.words, self.index = vocabulary.words, {word: row for row, word in enumerate(vocabulary.words)}
        self.word_length = float(np.average([len(word) for word in self.words], weights=vocabulary.counts))
        self.contexts = unit_rows(ppmi(count_pairs(sample, vocabulary, _COUNTING), 0.75, 1))[0]
        owners, buckets = Hashing(_TRAINER.minn, _TRAINER.maxn).ngrams(self.words)
        self.ngrams = unit_rows(
            sparse.csr_array((np.ones(len(owners), np.float32), (owners, np.unique(buckets, return_inverse=True)[1])))
        )[0]

    def rows(self, words: list[str]) -> np.ndarray:
        return np.array([self.index[word] for word in words], int)

    def neighbours(self, targets: list[str]) -> dict[str, list[set[str]]]:
        """Each target's nearest words, for each weight that spelling is given beside contexts."""
        rows, k = self.rows(targets), min(NEIGHBOURS, len(self.words) - 1)
        by_context, by_spelling = ((matrix[rows] @ matrix.T).toarray() for matrix in (self.contexts, self.ngrams))
        by_context[np.arange(len(rows)), rows] = -2
        return {
            name: [{self.words[row] for row in best} for best in np.argpartition(mixed, -k, axis=1)[:, -k:].tolist()]
            for name, weight in _SPELLING_WEIGHTS.items()
            for mixed in [by_context + np.float32(weight) * by_spelling]
        }
