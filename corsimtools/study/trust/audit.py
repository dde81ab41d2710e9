"""Measures what embeddings learn from one corpus, by training on disjoint halves of it and on their controls."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from corsimtools.base.errors import CorsimError
from corsimtools.base.executor import Executor, Job
from corsimtools.base.tables.table import Row, Table, signed_json
from corsimtools.embeddings.settings import Settings, settings_from
from corsimtools.evaluation.neighbors import NEIGHBOURS
from corsimtools.evaluation.overlap import agreement
from corsimtools.evaluation.targets import Targets, given_targets
from corsimtools.study.trust.addition import addition
from corsimtools.study.trust.bands import GOAL, band_of
from corsimtools.study.trust.choice import choose_model
from corsimtools.study.trust.growth import growth
from corsimtools.study.trust.line_order import looks_shuffled
from corsimtools.study.trust.outliers import homogeneity_and_outliers
from corsimtools.study.trust.prediction import Predictor
from corsimtools.study.trust.reliability import FEWEST_WORDS, signature
from corsimtools.study.trust.trials import MIN_COUNT, Observations, Run, Trial, runs_of, with_next_seed
from corsimtools.study.trust.word_table import word_table
from corsimtools.text.corpus import Corpora, Corpus, read_corpus
from corsimtools.text.sampling import Sampler, at_most

RIVALS = ("fasttext", "blend", "svd")  # measured beside the model that is audited
LARGEST_HALF = 1_000_000  # words, unless more are asked for; this keeps an audit under five minutes on two cores
_LARGEST_INSPECTED = 20_000_000  # words; of a larger corpus, a sample is searched for repeats and outliers
_CURVE_DIVISORS = (8, 4, 2)  # the curve has samples so many times smaller than the halves
_SMALLEST_SAMPLE = 5000  # words, on the curve


@dataclass(frozen=True, repr=False)
class Audit:
    corpus: Row  # name, words, types, vocabulary, lines, documents, unit, sampled, repeated (percent), shuffled
    homogeneity: Row
    outliers: Table
    models: Table  # the audited model first, and then its rivals
    curve: Table  # the audited model at each size
    growth: Row  # what to expect of the whole corpus, and how much text a goal would take
    words: Table  # each target's figures, and the neighbours that it has in every run
    settings: Settings  # recommended
    addition: Row | None  # what another corpus would add
    signature: Row

    @property
    def learnt(self) -> float:
        return float(self.models.rows[0]["learnt"])

    @property
    def control(self) -> float:
        return float(self.models.rows[0]["control"])

    @property
    def reliability(self) -> float:
        return float(self.models.rows[0]["reliability"])

    def __repr__(self) -> str:
        figures = f"learnt {self.learnt:.1f}, reliability {self.reliability:.1f}, control {self.control:.1f}"
        return f"<Audit of {self.corpus['name']}: {figures}; train {self.settings.model}>"

    def _repr_html_(self) -> str:
        return f"<p>{band_of(self.learnt).advice}</p>{self.models._repr_html_()}"

    def to_json(self, command: str = "") -> str:
        names = ("learnt", "low", "high", "control", "reliability")
        result = {name: self.models.rows[0][name] for name in names} | {"verdict": band_of(self.learnt).advice}
        result |= {"corpus": self.corpus, "homogeneity": self.homogeneity, "growth": self.growth}
        result["recommendation"] = {"model": self.settings.model, "command": command}
        if self.addition:
            result["with"] = self.addition
        tables = {table.name: table.nested() for table in (self.models, self.curve, self.outliers, self.words)}
        return signed_json(result | tables, self.signature)


def audit(
    corpus: Corpora,
    goal: float = GOAL,
    words: int | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    *,
    model: Settings | str | None = None,
    targets: Targets = None,
    with_corpus: Corpora | None = None,
    **options: Any,
) -> Audit:
    """`goal` is a value of learnt to find the amount of text for, and `words` caps the size of each half.

    The model and the options are `train`'s. With `with_corpus`, it also measures what adding that corpus would bring.
    """
    whole, executor = read_corpus(corpus), executor or Executor()
    other = None if with_corpus is None else read_corpus(with_corpus, normalization=whole.normalization)
    audited = settings_from(model, {"seed": seed, **options})
    models = [audited, *(Settings.of(name, seed=seed) for name in RIVALS if name != audited.model)]
    sampler = Sampler(at_most(whole, max(_LARGEST_INSPECTED, 4 * (words or 0)), seed), seed)
    half = _half(sampler, words)
    own_targets = given_targets(targets, whole.normalization)
    trial = Trial.draw(sampler, [half, half], targets=own_targets, min_count=audited.min_count)
    smaller = _smaller_trials(sampler, trial, targets is not None)
    observed = Observations(_runs(trial, smaller, models), scored=[trial])
    is_predicted = audited == Settings.of(seed=seed) and targets is None
    predictor = Predictor(whole, seed) if is_predicted else None
    likeness = Job(homogeneity_and_outliers, sampler.corpus)
    executor.finish([likeness, *observed.jobs, *(predictor.jobs if predictor else [])])

    homogeneity, outliers = likeness.result
    rows = [_model_row(observed, trial, settings) for settings in models]
    curve = [{"words": each.words, **observed.summary(each, audited)} for each in [*smaller, trial]]
    recommended = {settings.model: settings for settings in models}[choose_model(rows).model]
    return Audit(
        corpus=_description(whole, sampler, half),
        homogeneity=homogeneity,
        outliers=Table("outliers", ("chunk",), outliers),
        models=Table("models", ("model",), rows),
        curve=Table("curve", ("words",), curve),
        growth=growth(curve, len(whole), goal, predictor),
        words=word_table(whole, observed, trial, audited),
        settings=recommended,
        addition=addition(sampler.corpus, other, recommended, seed, executor) if other else None,
        signature=signature([trial], models, seed, NEIGHBOURS) | {"unit": trial.unit},
    )


def _half(sampler: Sampler, words: int | None) -> int:
    half = min(sampler.largest(2), words or LARGEST_HALF)
    if half < FEWEST_WORDS:
        corpus, advice = sampler.corpus, "raise --words" if half == words else "add text"
        raise CorsimError(
            f"{corpus.name}: has {len(corpus):,} words, which give halves of {half:,} that share no passage, and an "
            f"audit needs {FEWEST_WORDS:,}; {advice}"
        )
    return half


def _smaller_trials(sampler: Sampler, largest: Trial, has_own_targets: bool) -> list[Trial]:
    """For the curve, the smallest first."""
    if has_own_targets:  # smaller samples would lack some of them, and a curve over changing words means little
        return []
    sizes = [largest.words // divisor for divisor in _CURVE_DIVISORS]
    return [
        Trial.draw(sampler, [size, size], min_count=largest.min_count) for size in sizes if size >= _SMALLEST_SAMPLE
    ]


def _runs(trial: Trial, smaller: list[Trial], models: list[Settings]) -> list[Run]:
    """Every model on the halves, and the first model on the smaller samples too."""
    runs = []
    for settings in models:
        runs += [*runs_of(trial, settings), with_next_seed(trial, settings)]
    for each in smaller:
        runs += runs_of(each, models[0])
    return runs


def _model_row(observed: Observations, trial: Trial, settings: Settings) -> Row:
    first_seed = observed.neighbours(Run(trial, 0, settings))
    seeds = agreement(first_seed, observed.neighbours(with_next_seed(trial, settings)))
    row = {"model": settings.model, "words": trial.words, **observed.summary(trial, settings)}
    return row | {"seeds": float(np.nanmean(seeds)), **observed.held_out(trial, settings)}


def _description(corpus: Corpus, sampler: Sampler, half: int) -> Row:
    return {
        "name": corpus.name,
        "words": len(corpus),
        "types": len(corpus.types),
        "vocabulary": int((corpus.counts >= MIN_COUNT).sum()),
        "lines": len(corpus.line_ends),
        "documents": len(corpus.documents),
        "unit": sampler.units.name,
        "sampled": half < sampler.largest(2),
        "repeated": 100 * sampler.repeated_share(),
        "shuffled": looks_shuffled(corpus),
    }
