"""Training from files to files, for one corpus or many side by side."""

import os
from collections.abc import Sequence
from contextlib import suppress

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.executor import Executor
from corsimtools.base.files.sources import STDIN, PathLike, Source, extension, name_sources
from corsimtools.base.files.writing import check_outputs, is_folder, is_stdout, path_inside
from corsimtools.base.machine import cores
from corsimtools.embeddings.formats import load_model, save_model
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.trainer import recipe
from corsimtools.embeddings.training import train
from corsimtools.text.corpus import read_corpus
from corsimtools.text.reader import DEFAULT_READING, Reading


def train_files(
    corpora: Sequence[PathLike | Source],
    output: PathLike | None,
    settings: Settings,
    reading: Reading = DEFAULT_READING,
    executor: Executor | None = None,
    threads: int | None = None,
    resume: bool = False,
) -> None:
    """Train a model for each corpus, and save it as soon as it is done: in a file, or as NAME.emb in a folder.

    With `resume`, a model that is there already, from the same text, settings and methods, is kept.
    """
    sources, executor = name_sources(corpora), executor or Executor()
    outputs = _outputs(sources, output)
    check_outputs(outputs, [source.path for source in sources])
    if any(source.path == STDIN or not _is_stored(source.path) for source in sources) or is_stdout(output):
        if executor.scheduler:
            raise CorsimError("workers cannot use this process's pipes; with --scheduler, name files and give -o")
        executor = Executor(jobs=1)
    if settings.engine == "native" and not threads:
        threads = 1 if executor.scheduler else max(1, cores() // min(executor.jobs or cores(), len(sources)))
    if executor.scheduler:
        sources = [Source(name, os.path.abspath(path)) for name, path in sources]
        outputs = [path and os.path.abspath(path) for path in outputs]
    tasks = [(source, path, settings, reading, threads, resume) for source, path in zip(sources, outputs, strict=True)]
    executor.map(_train_file, tasks)


def _is_stored(path: str) -> bool:
    return (os.path.isfile(path) or os.path.isdir(path)) and not path.startswith("/dev/fd/")


def _outputs(sources: list[Source], output: PathLike | None) -> list[str | None]:
    path = None if output is None or is_stdout(output) else os.fspath(output)
    if len(sources) == 1 and not is_folder(path):
        return [path]
    if not path or os.path.isfile(path) or (extension(path) in (".emb", ".vec", ".bin") and not os.path.isdir(path)):
        raise CorsimError(f"{len(sources)} corpora make {len(sources)} models; give -o FOLDER, or `cat` them into one")
    return [path_inside(path, f"{source.name}.emb") for source in sources]


def _train_file(
    source: Source, output: str | None, settings: Settings, reading: Reading, threads: int | None, resume: bool
) -> None:
    corpus = read_corpus(source, reading)
    if resume and output and os.path.isfile(output):
        with suppress(CorsimError):
            if load_model(output).settings.get("recipe") == recipe(corpus, settings):
                remark(f"{source.name}: kept {output}, which is up to date")
                return
    model = train(corpus, settings, threads)
    save_model(model, output)
    rare = int(corpus.counts[corpus.counts < settings.min_count].sum())
    remark(
        f"{source.name}: {counted(len(model.words), 'vector')} from {counted(len(corpus), 'word')}; "
        f"{rare:,} of the words were below --min-count {settings.min_count}"
    )
