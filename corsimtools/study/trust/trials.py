"""Trains models on disjoint samples and on their scrambled controls, and keeps what the scores need."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.executor import Executor
from corsimtools.base.statistics import NORMAL_QUANTILE
from corsimtools.base.tables.table import Row
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.training import train
from corsimtools.embeddings.vocabulary import Vocabulary
from corsimtools.evaluation.gold import Gold
from corsimtools.evaluation.held_out import TooLittleText, held_out_pairs
from corsimtools.evaluation.learnt import Agreement
from corsimtools.evaluation.neighbors import NEIGHBOURS
from corsimtools.evaluation.overlap import Neighbourhoods, neighbourhoods
from corsimtools.evaluation.targets import shared_targets
from corsimtools.evaluation.wordsim import held_out_score
from corsimtools.text.corpus import Corpus
from corsimtools.text.sampling import Sampler, scrambled
from corsimtools.text.spelling.tokenizer import Tokenizer

MIN_COUNT = Settings.of().min_count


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

    @cached_property
    def held_out(self) -> list[Gold]:
        """For each sample's models, pairs from the next sample. There are none if the samples are too small."""
        try:
            return [
                held_out_pairs(other, set(Vocabulary.of(sample, self.min_count).words), self.seed)
                for sample, other in zip(self.samples, [*self.samples[1:], self.samples[0]], strict=True)
            ]
        except TooLittleText:
            return []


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
    """What the models of some runs say. Those of the `scored` trials are scored on held-out pairs too."""

    def __init__(self, runs: Sequence[Run], executor: Executor, scored: Sequence[Trial] = ()) -> None:
        runs = sorted(dict.fromkeys(runs), key=lambda run: -run.trial.words * run.settings.epochs)  # slowest first
        tasks = []
        for trial, number, settings, is_control in runs:
            pairs = trial.held_out[number] if trial in scored and trial.held_out and not is_control else None
            control_seed = trial.seed if is_control else None
            tasks.append((trial.samples[number], settings, control_seed, trial.targets, trial.k, pairs))
        self._found = dict(zip(runs, executor.map(_observe, tasks), strict=True))

    def neighbours(self, run: Run) -> Neighbourhoods:
        return self._found[run].neighbours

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
        found = [self._found[run].held_out for run in runs_of(trial, settings) if not run.is_control]
        scores = [score for score in found if score is not None]
        if len(scores) < len(found):
            return {"held_out": None, "held_out_low": None, "held_out_high": None}
        over_pairs = 1 / sum(len(pairs.pairs) / 2 for pairs in trial.held_out)  # a pair is often drawn both ways
        margin = NORMAL_QUANTILE * math.sqrt(over_pairs + np.var(scores, ddof=1) / len(scores))
        mean = float(np.mean(scores))
        return {"held_out": mean, "held_out_low": max(-1.0, mean - margin), "held_out_high": min(1.0, mean + margin)}


def _observe(
    sample: Corpus, settings: Settings, control_seed: int | None, targets: list[str], k: int, pairs: Gold | None
) -> Observation:
    model = train(sample if control_seed is None else scrambled(sample, control_seed), settings, threads=1)
    score = None if pairs is None else held_out_score(model, pairs)
    return Observation(neighbourhoods(model, targets, k), score)


def _known_targets(targets: Sequence[str], vocabularies: list[list[str]], sample: Corpus) -> list[str]:
    known = set(vocabularies[0]).intersection(*vocabularies[1:])
    spelt = list(dict.fromkeys(map(" ".join, Tokenizer(sample.normalization).entries(targets))))
    if rare := [word for word in spelt if word not in known]:
        remark(
            f"{sample.name}: left out {len(rare):,} of {counted(len(spelt), 'target')} as too rare in a sample of "
            f"{len(sample):,} words, such as {', '.join(rare[:5])}"
        )
    return [word for word in spelt if word in known]
