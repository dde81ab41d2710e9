"""Reliability, its control and what is learnt, measured on disjoint samples of each corpus."""

from collections.abc import Iterable, Sequence
from typing import Any

from corsimtools.base.errors import CorsimError, remark
from corsimtools.base.executor import Executor
from corsimtools.base.hashing import fingerprint
from corsimtools.base.revisions import revisions
from corsimtools.base.tables.table import Row, Table
from corsimtools.embeddings.settings import Settings, settings_from
from corsimtools.embeddings.trainer import revisions_behind
from corsimtools.evaluation.neighbors import NEIGHBOURS, check_k
from corsimtools.evaluation.targets import Targets, given_targets
from corsimtools.study.trust.trials import Observations, Trial, runs_of
from corsimtools.text.corpus import Corpora, Corpus, read_corpora
from corsimtools.text.sampling import Sampler

FEWEST_WORDS = 1000  # in a sample
MOST_SAMPLES = 100


def reliability(
    corpora: Corpora,
    model: Settings | str | Sequence[Settings | str] | None = None,
    words: int | None = None,
    samples: int = 2,
    targets: Targets = None,
    k: int = NEIGHBOURS,
    seed: int = 0,
    executor: Executor | None = None,
    skip_short: bool = False,
    **options: Any,
) -> Table:
    """A row for each corpus and model, from so many disjoint `samples` of `words` each, by default the largest.

    The options are `train`'s. With `skip_short`, a corpus that has no room for the samples is left out.
    """
    check_k(k)
    check_sample_size(words)
    if not 2 <= samples <= MOST_SAMPLES:
        raise CorsimError(f"--samples is {samples}; it must be from 2 to {MOST_SAMPLES}")
    given = [model] if isinstance(model, Settings | str | None) else model
    models = [settings_from(each, {"seed": seed, **options}) for each in given]
    min_count = max(settings.min_count for settings in models)
    trials = []
    for sampler, size in _with_room(read_corpora(corpora), words, samples, seed, skip_short):
        own = given_targets(targets, sampler.corpus.normalization)
        trials.append(Trial.draw(sampler, [size] * samples, targets=own, k=k, min_count=min_count))
    runs = [run for trial in trials for settings in models for run in runs_of(trial, settings)]
    executor = executor or Executor()
    observed = Observations(runs, scored=trials, threads=_threads(models, executor, len(runs)))
    executor.finish(observed.jobs)
    rows = [_row(observed, trial, settings) for trial in trials for settings in models]
    return Table("reliability", ("corpus", "model"), rows, signature(trials, models, seed, k))


def _threads(models: Sequence[Settings], executor: Executor, runs: int) -> int:
    """One corpus may have fewer runs than there are cores. Other engines give the same bytes only on one thread."""
    is_native = all(settings.engine == "native" for settings in models)
    return executor.cores_for_each(runs) if is_native else 1


def _row(observed: Observations, trial: Trial, settings: Settings) -> Row:
    row = {"corpus": trial.samples[0].name, "model": settings.model, "words": trial.words}
    row |= {"samples": len(trial.samples), "unit": trial.unit}
    return row | observed.summary(trial, settings) | observed.held_out(trial, settings)


def check_sample_size(words: int | None) -> None:
    if words is not None and words < FEWEST_WORDS:
        raise CorsimError(f"--words {words} is too few for a model; give at least {FEWEST_WORDS}")


def signature(trials: Sequence[Trial], models: Sequence[Settings], seed: int, k: int) -> Row:
    methods = revisions("sampling", "neighbors", "held-out", "audit")
    for settings in models:
        methods |= revisions_behind(settings)
    return {
        "seed": seed,
        "k": k,
        "targets": fingerprint([trial.targets for trial in trials]),
        "normalization": trials[0].samples[0].normalization.to_record() if trials else None,
        **{settings.model: {"engine": settings.engine, **settings.options()} for settings in models},
        "revisions": methods,
    }


def _with_room(
    corpora: Iterable[Corpus], words: int | None, samples: int, seed: int, skip_short: bool
) -> Iterable[tuple[Sampler, int]]:
    for corpus in corpora:
        sampler = Sampler(corpus, seed)
        room, needed = sampler.largest(samples), words or FEWEST_WORDS
        problem = f"{corpus.name}: has room for {samples} disjoint samples of {room:,} words, not of {needed:,}"
        if room >= needed:
            yield sampler, words or room
        elif skip_short:
            remark(f"{problem}, so it is left out")
        else:
            raise CorsimError(f"{problem}; {'lower --words' if room >= FEWEST_WORDS else 'add text'}")
