"""Trains models on disjoint samples and on their scrambled controls, and keeps what the scores need."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.executor import Job
from corsimtools.base.statistics import NORMAL_QUANTILE
from corsimtools.base.tables.table import Row
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.training import train
from corsimtools.embeddings.vocabulary import Vocabulary
from corsimtools.evaluation.gold import Gold
from corsimtools.evaluation.held_out import TooLittleText, pairs_for_text
from corsimtools.evaluation.learnt import Agreement
from corsimtools.evaluation.neighbors import NEIGHBOURS
from corsimtools.evaluation.overlap import Neighbourhoods, neighbourhoods
from corsimtools.evaluation.targets import shared_targets
from corsimtools.evaluation.wordsim import held_out_score
from corsimtools.text.corpus import Corpus
from corsimtools.text.sampling import Sampler, scrambled
from corsimtools.text.spelling.tokenizer import Tokenizer

MIN_COUNT = Settings.of().min_count
_NAMED_TARGETS = 5  # in a remark


@dataclass(frozen=True, eq=False)
class Trial:
    """Disjoint samples of one size, and the words whose neighbours are compared."""

    samples: list[Corpus]
    targets: list[str]
    units: float  # in each sample, about
    unit: str
    seed: int
    k: int = NEIGHBOURS
    min_count: int = MIN_COUNT

    @classmethod
    def draw(cls, sampler: Sampler, sizes: Sequence[int], **options: Any) -> "Trial":
        return cls.of(sampler.disjoint(sizes), sampler, **options)

    @classmethod
    def of(
        cls,
        samples: list[Corpus],
        sampler: Sampler,
        targets: Sequence[str] | None = None,
        k: int = NEIGHBOURS,
        min_count: int = MIN_COUNT,
    ) -> "Trial":
        """Targets default to the commonest words of all the samples. Others are kept if every sample trains them."""
        words, min_count = len(samples[0]), max(min_count, MIN_COUNT)
        vocabularies = [Vocabulary.of(sample, min_count, sentence_end=True).words for sample in samples]
        chosen = shared_targets(vocabularies) if targets is None else _known_targets(targets, vocabularies, samples[0])
        if not chosen:
            wanted = "no frequent word" if targets is None else "none of the --targets"
            raise CorsimError(f"{samples[0].name}: samples of {words:,} words share {wanted}; add text")
        units = sampler.units_in(words, len(samples))
        return cls(samples, chosen, units, sampler.units.name, sampler.seed, k, min_count)

    @property
    def words(self) -> int:
        return len(self.samples[0])


class Run(NamedTuple):
    """One model to train."""

    trial: Trial
    sample: int
    settings: Settings
    is_control: bool = False


class Observation(NamedTuple):
    neighbours: Neighbourhoods
    held_out: float | None


def runs_of(trial: Trial, settings: Settings) -> list[Run]:
    """The model of each sample, and its control."""
    numbers = range(len(trial.samples))
    return [Run(trial, number, settings, is_control) for number in numbers for is_control in (False, True)]


def with_next_seed(trial: Trial, settings: Settings) -> Run:
    return Run(trial, 0, replace(settings, seed=settings.seed + 1))


class Observations:
    """What the models of some runs say, once an executor has finished the `jobs`.

    The models of the `scored` trials are scored on held-out pairs too.
    """

    def __init__(self, runs: Sequence[Run], scored: Sequence[Trial] = (), threads: int = 1) -> None:
        self._pairs = {trial: _held_out_jobs(trial) for trial in scored}
        slowest_first = sorted(dict.fromkeys(runs), key=lambda run: -run.trial.words * run.settings.epochs)
        self._models = {run: self._training_job(run, threads) for run in slowest_first}
        self.jobs: list[Job[Any]] = [*chain.from_iterable(self._pairs.values()), *self._models.values()]

    def _training_job(self, run: Run, threads: int) -> Job[Observation]:
        trial = run.trial
        pairs = self._pairs[trial][run.sample] if trial in self._pairs and not run.is_control else None
        control_seed = trial.seed if run.is_control else None
        sample = trial.samples[run.sample]
        return Job(_observe, sample, run.settings, threads, control_seed, trial.targets, trial.k, pairs)

    def neighbours(self, run: Run) -> Neighbourhoods:
        return self._models[run].result.neighbours

    def agreement(self, trial: Trial, settings: Settings) -> Agreement:
        runs = runs_of(trial, settings)
        models = [self.neighbours(run) for run in runs if not run.is_control]
        agreement = Agreement(models, [self.neighbours(run) for run in runs if run.is_control])
        if not agreement.scored.any():
            raise CorsimError(f"{trial.samples[0].name}: {settings.to_flags()} gives no target a vector; add text")
        return agreement

    def summary(self, trial: Trial, settings: Settings) -> Row:
        return self.agreement(trial, settings).summary(trial.units)

    def held_out(self, trial: Trial, settings: Settings) -> Row:
        """The mean score of the samples' models. Its interval allows for other pairs and for other samples."""
        found = [self._models[run].result.held_out for run in runs_of(trial, settings) if not run.is_control]
        scores = [score for score in found if score is not None]
        if len(scores) < len(found):
            return {"held_out": None, "held_out_low": None, "held_out_high": None}
        pairs = sum(len(job.result.pairs) for job in self._pairs[trial] if job.result)
        distinct_pairs = pairs / 2  # a pair is often drawn both ways
        margin = NORMAL_QUANTILE * math.sqrt(1 / distinct_pairs + np.var(scores, ddof=1) / len(scores))
        mean = float(np.mean(scores))
        return {"held_out": mean, "held_out_low": max(-1.0, mean - margin), "held_out_high": min(1.0, mean + margin)}


def _held_out_jobs(trial: Trial) -> list[Job[Gold | None]]:
    """For each sample's models, pairs from the next sample."""
    following = [*trial.samples[1:], trial.samples[0]]
    return [
        Job(_pairs_if_any, unseen, sample, trial.min_count, trial.seed)
        for sample, unseen in zip(trial.samples, following, strict=True)
    ]


def _pairs_if_any(unseen: Corpus, sample: Corpus, min_count: int, seed: int) -> Gold | None:
    try:
        return pairs_for_text(unseen, sample, min_count, seed)
    except TooLittleText:
        return None


def _observe(
    sample: Corpus,
    settings: Settings,
    threads: int,
    control_seed: int | None,
    targets: list[str],
    k: int,
    pairs: Gold | None,
) -> Observation:
    model = train(sample if control_seed is None else scrambled(sample, control_seed), settings, threads)
    score = None if pairs is None else held_out_score(model, pairs)
    return Observation(neighbourhoods(model, targets, k), score)


def _known_targets(targets: Sequence[str], vocabularies: list[list[str]], sample: Corpus) -> list[str]:
    known = set(vocabularies[0]).intersection(*vocabularies[1:])
    spelt = list(dict.fromkeys(map(" ".join, Tokenizer(sample.normalization).entries(targets))))
    if rare := [word for word in spelt if word not in known]:
        remark(
            f"{sample.name}: left out {len(rare):,} of {counted(len(spelt), 'target')} as too rare in a sample of "
            f"{len(sample):,} words, such as {', '.join(rare[:_NAMED_TARGETS])}"
        )
    return [word for word in spelt if word in known]
