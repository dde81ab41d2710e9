"""Cosines of gold pairs under many settings, with the work shared out and kept until all of it is done."""

import json
import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.executor import Executor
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
Task = tuple[Corpus, list[Settings]]


def default_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "corsimtools"


def score_runs(runs: Sequence[Run], golds: Sequence[Gold], executor: Executor, cache: PathLike | None) -> list[Cosines]:
    """Train each run's model and take its cosines. Finished tasks wait in `cache`, so an interrupted call resumes."""
    tasks = _tasks(runs)
    files = [Path(cache) / _file_name(task, golds) for task in tasks] if cache else []
    results = {at: kept for at, file in enumerate(files) if (kept := _read(file))}
    if results:
        remark(f"resuming: {len(results)} of {counted(len(tasks), 'task')} were done before")
    waiting = [at for at in range(len(tasks)) if at not in results]
    for number, result in executor.run(_score, [(*tasks[at], golds) for at in waiting]):
        results[waiting[number]] = result
        if files:
            with suppress(CorsimError):  # without a writable cache, only resuming is lost
                write_text(files[waiting[number]], json.dumps(result))
    for file in files:
        with suppress(OSError):
            file.unlink()
    found: dict[Run, list[list[float]]] = {}
    for at, (corpus, group) in enumerate(tasks):
        found.update(zip([(corpus, settings) for settings in group], results[at], strict=True))
    return [[np.array(values, float) for values in found[run]] for run in runs]


def _tasks(runs: Sequence[Run]) -> list[Task]:
    """Runs that share their counts or their training make one task. The slowest come first."""
    groups: defaultdict[Run, list[Settings]] = defaultdict(list)
    for corpus, settings in dict.fromkeys(runs):
        shared = shared_counts(settings) if settings.model in ("ppmi", "svd") else shared_training(settings)
        groups[corpus, shared].append(settings)
    tasks = []
    for (corpus, _), group in groups.items():
        tasks.append((corpus, sorted(group, key=lambda settings: repr(shared_training(settings)))))
    return sorted(tasks, key=_size, reverse=True)


def _size(task: Task) -> tuple[int, int, int]:
    corpus, group = task
    return len(corpus), len(group), group[0].neg * group[0].win


def _file_name(task: Task, golds: Sequence[Gold]) -> str:
    corpus, group = task
    recipes = [recipe(corpus, settings) for settings in group]
    return fingerprint(recipes, [gold.pairs for gold in golds], revisions("neighbors", "wordsim")) + ".json"


def _read(file: PathLike) -> list[list[list[float]]] | None:
    with suppress(OSError, ValueError):
        return list(json.loads(Path(file).read_text()))
    return None


def _score(corpus: Corpus, group: list[Settings], golds: Sequence[Gold]) -> list[list[list[float]]]:
    return [[cosines(model, gold).tolist() for gold in golds] for model in train_each(corpus, group, threads=1)]
