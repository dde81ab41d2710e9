"""Trains a model again on halves of its corpus, which shows how far its claims hang on the text that it had."""

from dataclasses import replace
from typing import Any

from corsimtools.base.errors import CorsimError, wrong_type
from corsimtools.base.executor import Executor
from corsimtools.base.hashing import derive_seed, fingerprint
from corsimtools.base.revisions import revisions
from corsimtools.embeddings.model import Model, Resamples
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.trainer import train_each
from corsimtools.text.corpus import Corpus
from corsimtools.text.sampling import halves, scrambled
from corsimtools.text.units import units_of

MIN_RESAMPLES = 4  # two pairs; one pair cannot show a spread
MAX_RESAMPLES = 64  # each stays in memory and in the file, and the chances have long settled by then
_MIN_UNITS = 8  # fewer are dealt into the same few halves again and again


def check_resamples(resamples: int) -> None:
    if isinstance(resamples, bool) or not isinstance(resamples, int):
        raise wrong_type(resamples, "a number of resamples, such as 8")
    if resamples and (resamples % 2 or not MIN_RESAMPLES <= resamples <= MAX_RESAMPLES):
        raise CorsimError(
            f"--resamples is {resamples}; halves come in pairs, so give an even number from {MIN_RESAMPLES} to "
            f"{MAX_RESAMPLES}, such as 8"
        )


def train_with_resamples(
    corpus: Corpus, settings: Settings, resamples: int, executor: Executor, threads: int | None
) -> Model:
    """The model itself is the same as it would be without resamples."""
    _check_units(corpus)
    parts = [replace(scrambled(corpus, settings.seed), name=f"{corpus.name}, scrambled")]
    for pair in range(resamples // 2):
        for half in halves(corpus, derive_seed("halves", settings.seed, pair)):
            parts.append(replace(half, name=f"{corpus.name}, half {len(parts)}"))
    threads = threads_for_each(settings, executor, threads, len(parts) + 1)
    tasks = [(corpus, settings, threads, True), *((part, settings, threads, False) for part in parts)]
    model, control, *of_halves = executor.map(_train, tasks, f"training {corpus.name}")
    return replace(model, resamples=Resamples(of_halves, control, resampling_record(corpus, resamples)))


def resampling_record(corpus: Corpus, resamples: int) -> dict[str, Any]:
    """What decides the halves, beside the text and the seed."""
    units = units_of(corpus)
    return {
        "halves": resamples,
        "unit": units.name,
        "units": units.count,
        "division": fingerprint(units.spans.ends.tolist(), units.numbers.tolist()),
        "revisions": revisions("sampling", "resampling"),
    }


def threads_for_each(settings: Settings, executor: Executor, threads: int | None, models: int) -> int | None:
    """Unless the user chose, models that train side by side share the cores."""
    if threads or settings.engine != "native":
        return threads
    return executor.cores_for_each(models)


def _check_units(corpus: Corpus) -> None:
    units = units_of(corpus)
    if units.count >= _MIN_UNITS:
        return
    advice = "add text" if units.run else "add more, or join the text into one file, which is then resampled in runs"
    raise CorsimError(
        f"{corpus.name}: --resamples needs {_MIN_UNITS} independent parts, and it has {units.count}, "
        f"each one {units.name}; {advice}"
    )


def _train(corpus: Corpus, settings: Settings, threads: int | None, keep_subwords: bool) -> Model:
    model = next(train_each(corpus, [settings], threads))
    return model if keep_subwords else replace(model, subwords=None)
