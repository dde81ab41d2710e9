"""Cosines of gold pairs under many settings, with the work shared out and kept until all of it is done."""

import json
import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.executor import Executor, Job
from corsimtools.base.files.sources import PathLike
from corsimtools.base.files.writing import write_text
from corsimtools.base.hashing import fingerprint
from corsimtools.base.revisions import revisions
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.trainer import recipe, shared_counts, shared_training, train_each
from corsimtools.evaluation.gold import Gold
from corsimtools.evaluation.wordsim import cosines
from corsimtools.text.corpus import Corpus

Cosines = list[np.ndarray]  # for each gold file; NaN for a pair that the model lacks
Run = tuple[Corpus, Settings]
TaskResult = list[list[list[float]]]  # the cosines of each variant, as JSON can hold them


class Task(NamedTuple):
    corpus: Corpus
    variants: tuple[Settings, ...]


def default_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "corsimtools"


def score_runs(runs: Sequence[Run], golds: Sequence[Gold], executor: Executor, cache: PathLike | None) -> list[Cosines]:
    """Train each run's model and take its cosines. Finished tasks wait in `cache`, so an interrupted call resumes."""
    tasks = _tasks(runs)
    files = {task: Path(cache) / _file_name(task, golds) for task in tasks} if cache else {}
    results = {task: kept for task, file in files.items() if (kept := _read(file))}
    if results:
        remark(f"resuming: {len(results)} of {counted(len(tasks), 'task')} were done before")
    jobs = {Job(_score, task, golds): task for task in tasks if task not in results}
    for job in executor.run(list(jobs)):
        results[jobs[job]] = job.result
        if files:
            with suppress(CorsimError):  # without a writable cache, only resuming is lost
                write_text(files[jobs[job]], json.dumps(job.result))
    for file in files.values():
        with suppress(OSError):
            file.unlink()
    by_run = {}
    for task, result in results.items():
        for settings, by_gold in zip(task.variants, result, strict=True):
            by_run[task.corpus, settings] = [np.array(values, float) for values in by_gold]
    return [by_run[run] for run in runs]


def _tasks(runs: Sequence[Run]) -> list[Task]:
    """Runs that share their training make one task, and so do PPMI runs that share their counts.

    An SVD takes far longer than its counts, so each counts for itself, and the SVDs spread over the cores.
    """
    groups: defaultdict[Run, list[Settings]] = defaultdict(list)
    for corpus, settings in dict.fromkeys(runs):
        shared = shared_counts(settings) if settings.model == "ppmi" else shared_training(settings)
        groups[corpus, shared].append(settings)
    tasks = [Task(corpus, tuple(variants)) for (corpus, _), variants in groups.items()]
    return sorted(tasks, key=_rough_cost, reverse=True)


def _rough_cost(task: Task) -> tuple[int, int]:
    """The slowest tasks start first, so that no core is left with a long one at the end."""
    settings = task.variants[0]
    return len(task.corpus) * settings.epochs, settings.neg * settings.win


def _file_name(task: Task, golds: Sequence[Gold]) -> str:
    recipes = [recipe(task.corpus, settings) for settings in task.variants]
    return fingerprint(recipes, [gold.pairs for gold in golds], revisions("neighbors", "wordsim")) + ".json"


def _read(file: PathLike) -> TaskResult | None:
    with suppress(OSError, ValueError):
        return list(json.loads(Path(file).read_text()))
    return None


def _score(task: Task, golds: Sequence[Gold]) -> TaskResult:
    models = train_each(task.corpus, task.variants, threads=1)
    return [[cosines(model, gold).tolist() for gold in golds] for model in models]
