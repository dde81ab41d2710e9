"""Should one corpus be added to another? Trains with and without it, and scores on the first one's held-out text."""

from dataclasses import replace

import numpy as np

from corsimtools.base.errors import CorsimError
from corsimtools.base.executor import Executor
from corsimtools.base.statistics import mean_interval
from corsimtools.base.tables.table import Row
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.training import train
from corsimtools.embeddings.vocabulary import Vocabulary
from corsimtools.evaluation.gold import Gold
from corsimtools.evaluation.held_out import held_out_pairs
from corsimtools.evaluation.wordsim import held_out_score
from corsimtools.text.corpus import Corpus, read_corpus
from corsimtools.text.sampling import Sampler, at_most
from corsimtools.text.spans import Spans, without

FOLDS = 4
MOST_WORDS = 1_500_000  # of both corpora together; more are sampled down in proportion


def addition(corpus: Corpus, other: Corpus, settings: Settings, seed: int, executor: Executor) -> Row:
    """Each fold of the corpus is held out in turn. The interval is over the folds, so it allows for their text."""
    share = min(1.0, MOST_WORDS / (len(corpus) + len(other)))
    new_text = _not_in(corpus, other)
    row = {"corpus": other.name, "model": settings.model, "share": share, "words": len(other)}
    row["repeated"] = 100 * (1 - (len(new_text) if new_text else 0) / len(other))
    if new_text is None:
        return row | {"without": None, "with": None, "change": 0.0, "low": 0.0, "high": 0.0}
    new_text = at_most(new_text, max(1, round(share * len(new_text))), seed)
    sampler = Sampler(at_most(corpus, round(share * len(corpus)), seed), seed)
    tasks = []
    for held_out, rest in sampler.folds(FOLDS):
        pairs = held_out_pairs(held_out, set(Vocabulary.of(rest, settings.min_count).words), seed)
        tasks += [(read_corpus([rest, new_text]), settings, pairs), (rest, settings, pairs)]
    with_other, alone = np.array(executor.map(_score, tasks)).reshape(-1, 2).T
    low, high = mean_interval(with_other - alone)
    change = float(np.mean(with_other - alone))
    return row | {"without": alone.mean(), "with": with_other.mean(), "change": change, "low": low, "high": high}


def _not_in(corpus: Corpus, other: Corpus) -> Corpus | None:
    """The other corpus without its copies, since a copy of held-out text would pass for a gain."""
    both = read_corpus([replace(corpus, group_by=None), replace(other, group_by=None)])
    spans = without(Spans(np.array([len(corpus)]), np.array([len(both)])), both.copies)
    return both.select(spans, other.name) if len(spans.starts) else None


def _score(text: Corpus, settings: Settings, pairs: Gold) -> float:
    if (score := held_out_score(train(text, settings, threads=1), pairs)) is None:
        raise CorsimError(f"{text.name}: {settings.to_flags()} gives all held-out pairs one cosine; add text")
    return score
