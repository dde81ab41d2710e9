"""Training from files to files, for one corpus or many side by side."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.executor import Executor
from corsimtools.base.files.sources import PathLike, Source, extension, is_stored, name_sources
from corsimtools.base.files.writing import check_outputs, is_folder, is_stdout, path_inside
from corsimtools.embeddings.formats import is_native, load_model, save_model
from corsimtools.embeddings.resampling import check_resamples, resampling_record, threads_for_each
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.trainer import recipe
from corsimtools.embeddings.training import train
from corsimtools.text.corpus import Corpus, read_corpora, read_corpus
from corsimtools.text.reader import DEFAULT_READING, Reading


def train_files(
    corpora: Sequence[PathLike | Source],
    output: PathLike | None,
    settings: Settings,
    reading: Reading = DEFAULT_READING,
    executor: Executor | None = None,
    threads: int | None = None,
    resume: bool = False,
    resamples: int = 0,
) -> None:
    """Train a model for each corpus, and save it as soon as it is done: in a file, or as NAME.emb in a folder.

    With `resume`, a model that is there already, from the same text, settings and methods, is kept.
    """
    check_resamples(resamples)
    _check_output_holds(output, resume, resamples)
    sources, executor = name_sources(corpora), executor or Executor()
    inputs: Sequence[Source | Corpus] = list(read_corpora(sources, reading)) if reading.split else sources
    outputs = _outputs([each.name for each in inputs], output)
    check_outputs(outputs, [source.path for source in sources])
    job = _Job(settings, reading, threads, resume, resamples)
    if resamples:  # each corpus has models enough for the executor
        for corpus, path in zip(inputs, outputs, strict=True):
            job.run(corpus, path, executor)
        return
    if is_stdout(output) or not all(map(_is_open_to_workers, inputs)):
        if executor.scheduler:
            raise CorsimError("workers cannot use this process's pipes; with --scheduler, name files and give -o")
        executor = Executor(jobs=1)
    job = replace(job, threads=threads_for_each(settings, executor, threads, len(inputs)))
    if executor.scheduler:
        job, inputs, outputs = _with_absolute_paths(job, inputs, outputs)
    executor.map(job.run, list(zip(inputs, outputs, strict=True)))


@dataclass(frozen=True)
class _Job:
    """What is done with each corpus."""

    settings: Settings
    reading: Reading
    threads: int | None
    resume: bool
    resamples: int

    def run(self, source: Source | Corpus, output: str | None, executor: Executor | None = None) -> None:
        corpus = source if isinstance(source, Corpus) else read_corpus(source, self.reading)
        if self.resume and output and os.path.isfile(output):
            if not (reason := self._why_stale(corpus, output)):
                remark(f"{corpus.name}: kept {output}, which is up to date")
                return
            remark(f"{corpus.name}: training again, since {output} {reason}")
        model = train(corpus, self.settings, self.threads, self.resamples, executor)
        save_model(model, output)
        rare = int(corpus.counts[corpus.counts < self.settings.min_count].sum())
        remark(
            f"{corpus.name}: {counted(len(model.words), 'vector')} from {counted(len(corpus), 'word')}; "
            f"{rare:,} of the words were below --min-count {self.settings.min_count}"
        )
        if model.resamples:
            remark(f"{corpus.name}: {model.resamples}")

    def _why_stale(self, corpus: Corpus, output: str) -> str | None:
        try:
            stored = load_model(output)
        except CorsimError:
            return "cannot be read"
        if stored.settings.get("recipe") != recipe(corpus, self.settings):
            return "comes from other text, settings or methods"
        wanted = resampling_record(corpus, self.resamples) if self.resamples else None
        if wanted and (not stored.resamples or stored.resamples.settings != wanted):
            return "lacks these resamples"
        return None


def _check_output_holds(output: PathLike | None, resume: bool, resamples: int) -> None:
    if resume and is_stdout(output):
        raise CorsimError("--resume keeps a model that is in a file already; give -o, or leave it out")
    if (resume or resamples) and not is_native(output) and not is_folder(output):
        flag, lack = ("--resume", "how it was trained") if resume else ("--resamples", "the models of the halves")
        raise CorsimError(
            f"{flag} needs an .emb file, since {output} cannot record {lack}; train into one, then use corsim convert"
        )


def _is_open_to_workers(source: Source | Corpus) -> bool:
    return isinstance(source, Corpus) or is_stored(source.path)


def _with_absolute_paths(
    job: _Job, inputs: Sequence[Source | Corpus], outputs: list[str | None]
) -> tuple[_Job, list[Source | Corpus], list[str | None]]:
    """A cluster's workers have other working folders."""
    if job.reading.metadata:
        job = replace(job, reading=replace(job.reading, metadata=os.path.abspath(job.reading.metadata)))
    inputs = [Source(each.name, os.path.abspath(each.path)) if isinstance(each, Source) else each for each in inputs]
    return job, inputs, [path and os.path.abspath(path) for path in outputs]


def _outputs(names: list[str], output: PathLike | None) -> list[str | None]:
    path = None if output is None or is_stdout(output) else os.fspath(output)
    if len(names) == 1 and not is_folder(path):
        return [path]
    if not path or os.path.isfile(path) or (extension(path) in (".emb", ".vec", ".bin") and not os.path.isdir(path)):
        raise CorsimError(f"{len(names)} corpora make {len(names)} models; give -o FOLDER, or `cat` them into one")
    return [path_inside(path, f"{name}.emb") for name in names]
