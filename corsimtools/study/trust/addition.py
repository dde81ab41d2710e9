"""Should one corpus be added to another? Trains with and without it, and scores on the first one's held-out text."""

from dataclasses import replace

import numpy as np

from corsimtools.base.errors import CorsimError
from corsimtools.base.executor import Executor, Job
from corsimtools.base.statistics import mean_interval
from corsimtools.base.tables.table import Row
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.training import train
from corsimtools.evaluation.gold import Gold
from corsimtools.evaluation.held_out import pairs_for_text
from corsimtools.evaluation.wordsim import held_out_score
from corsimtools.text.corpus import Corpus, read_corpus
from corsimtools.text.sampling import Sampler, at_most
from corsimtools.text.spans import Spans, without

FOLDS = 4  # each costs two trainings
MOST_WORDS = 1_500_000  # of both corpora together; more are sampled down in proportion


def addition(corpus: Corpus, other: Corpus, settings: Settings, seed: int, executor: Executor) -> Row:
    """Each fold of the corpus is held out in turn. The interval is over the folds, so it allows for their text."""
    share = min(1.0, MOST_WORDS / (len(corpus) + len(other)))
    new_text = _not_in(corpus, other)
    row = {"corpus": other.name, "model": settings.model, "share": share, "words": len(other)}
    if new_text is None:
        return row | {"repeated": 100.0, "without": None, "with": None, "change": 0.0, "low": 0.0, "high": 0.0}
    row["repeated"] = 100 * (1 - len(new_text) / len(other))
    new_text = at_most(new_text, max(1, round(share * len(new_text))), seed)
    sampler = Sampler(at_most(corpus, round(share * len(corpus)), seed), seed)
    jobs = [_fold_jobs(held_out, rest, new_text, settings, seed) for held_out, rest in sampler.folds(FOLDS)]
    pairs, with_other, alone = zip(*jobs, strict=True)
    executor.finish([*pairs, *with_other, *alone])
    return row | _gain(np.array([job.result for job in with_other]), np.array([job.result for job in alone]))


def _fold_jobs(
    held_out: Corpus, rest: Corpus, new_text: Corpus, settings: Settings, seed: int
) -> tuple[Job[Gold], Job[float], Job[float]]:
    """One draws the fold's pairs, and two score on them: with the new text, and without."""
    pairs = Job(pairs_for_text, held_out, rest, settings.min_count, seed)
    return pairs, Job(_score, [rest, new_text], settings, pairs), Job(_score, [rest], settings, pairs)


def _gain(with_other: np.ndarray, alone: np.ndarray) -> Row:
    low, high = mean_interval(with_other - alone)
    change = float(np.mean(with_other - alone))
    return {"without": alone.mean(), "with": with_other.mean(), "change": change, "low": low, "high": high}


def _not_in(corpus: Corpus, other: Corpus) -> Corpus | None:
    """The other corpus without its copies, since a copy of held-out text would pass for a gain."""
    both = read_corpus([replace(corpus, group_by=None), replace(other, group_by=None)])
    spans = without(Spans(np.array([len(corpus)]), np.array([len(both)])), both.copies)
    return both.select(spans, other.name) if len(spans.starts) else None


def _score(corpora: list[Corpus], settings: Settings, pairs: Gold) -> float:
    text = read_corpus(corpora)
    if (score := held_out_score(train(text, settings, threads=1), pairs)) is None:
        raise CorsimError(f"{text.name}: {settings.to_flags()} gives all held-out pairs one cosine; add text")
    return score
