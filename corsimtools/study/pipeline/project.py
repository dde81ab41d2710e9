"""Starting a user's own study, and adding inputs to it."""

import os
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from corsimtools.base.errors import CorsimError, remark
from corsimtools.base.files.sources import PathLike
from corsimtools.similarity.chunks import HOMOGENEITY_CHUNKS
from corsimtools.study.pipeline import editing, repository
from corsimtools.study.pipeline.additions import Additions, Paths
from corsimtools.study.pipeline.params import NO_LANGUAGE, PARAMS, Params, read_params
from corsimtools.study.pipeline.sizes import Sizes, fitting_chunk, fitting_sizes, remark_on_small
from corsimtools.study.tune.grid import PAPER_GRID
from corsimtools.text.normalization import Normalization
from corsimtools.text.reader import DEFAULT_READING, Reading
from corsimtools.text.sampling import Sampler

_TUNING_WORDS = 1_000_000  # where no gold file asks for tuning, this cap keeps it to minutes
_FEWEST_TUNING_WORDS = 50_000  # without a gold file; less text gives too few held-out pairs to choose by
_FIRST_COMMIT = (PARAMS, "dvc.yaml", ".dvc", ".dvcignore", ".gitignore", "data")
_TAKEN = (*_FIRST_COMMIT, "dvc.lock", "revisions.yaml", ".git", "work", "results", "metrics")


def create_study(
    folder: PathLike,
    corpora: Paths,
    reading: Reading = DEFAULT_READING,
    background: PathLike | None = None,
    pairs: Paths = (),
    gold_options: Mapping[str, str | None] | None = None,
) -> None:
    """Write the study, with copies of its inputs under data/. Nothing that is in the folder already is touched."""
    folder = Path(folder).absolute()
    if folder.is_file():
        raise CorsimError(f"{folder}: is a file, and init overwrites nothing; choose a new folder")
    if taken := [name for name in _TAKEN if os.path.lexists(folder / name)]:
        raise CorsimError(f"{folder}: already has {', '.join(taken)}, and init overwrites nothing; choose a new folder")
    additions = Additions(corpora, reading, background, pairs, gold_options or {})
    lang = reading.normalization.lang or NO_LANGUAGE
    document = _first_params(additions, lang)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", suffix=".partial", dir=folder) as scratch:
        root = Path(scratch)
        data = additions.enter(document, lang, root)
        editing.save(root / PARAMS, document)
        shutil.copyfile(editing.PIPELINE, root / "dvc.yaml")
        repository.write_settings(root)
        for path in root.iterdir():
            path.rename(folder / path.name)
    repository.start_history(folder, data, _FIRST_COMMIT)


def add_to_study(additions: Additions) -> None:
    """Add inputs to the study in the current folder. Its sizes stay, but a new language gets sizes of its own."""
    if not any((additions.corpora, additions.background, additions.pairs, additions.vectors)):
        raise CorsimError("there is nothing to add; name a corpus, or give --background, --pairs or --vectors")
    params, document, folder = read_params(), editing.load(Path(PARAMS)), Path.cwd()
    lang = _language_for(additions, params)
    if additions.vectors and not (additions.pairs or params.names("gold", lang)):
        raise CorsimError(f"vectors are scored on gold files, and {lang} has none; give --pairs too")
    normalization = _spelling_for_all(additions.reading.normalization, document, params, lang)
    additions = replace(additions, reading=replace(additions.reading, normalization=normalization))
    samplers, samples = additions.read(), params.flags["reliability"]["samples"]
    sizes = params.languages.get(lang) or _add_language(document, lang, samplers, samples)
    remark_on_small(samplers, sizes, samples)
    if additions.pairs:
        _tune(document, lang)
    outputs = repository.Outputs()
    data = additions.enter(document, lang, folder)
    repository.put_under_dvc(folder, [path for path in data if not outputs.hold(path)])
    editing.save(Path(PARAMS), document)


def _first_params(additions: Additions, lang: str) -> Any:
    document, samplers = editing.load(editing.DEFAULTS), additions.read()
    samples = document["reliability"]["samples"]
    sizes = fitting_sizes(samplers, samples)
    remark_on_small(samplers, sizes, samples)
    editing.put(document["languages"], lang, {})
    for name, size in sizes.to_params().items():
        editing.put(document["sizes"], name, size)
    document["chunk"]["size"] = fitting_chunk(sizes)
    document["text"].update(additions.reading.normalization.to_params())
    if additions.pairs:  # the paper's models, which are all that tune would try, and ours
        editing.put(document["tuning"], "grid", {"model": [*PAPER_GRID["model"], "blend"]})
    else:
        document["tuning"]["words"] = _TUNING_WORDS
    if additions.pairs or _can_hold_out(samplers):
        _tune(document, lang)
    return document


def _add_language(document: Any, lang: str, samplers: list[Sampler], samples: int) -> Sizes:
    sizes = fitting_sizes(samplers, samples)
    editing.put(document["languages"], lang, sizes.to_params())
    if sizes.nested[-1] < HOMOGENEITY_CHUNKS * document["chunk"]["size"]:
        document["chunk"]["size"] = fitting_chunk(sizes)
        remark(f"chunks now have {fitting_chunk(sizes):,} words in every language, so that {lang} has enough of them")
    if document["tuning"]["languages"] and _can_hold_out(samplers):
        _tune(document, lang)
    return sizes


def _can_hold_out(samplers: list[Sampler]) -> bool:
    return sum(len(sampler.corpus) for sampler in samplers) >= _FEWEST_TUNING_WORDS


def _tune(document: Any, lang: str) -> None:
    tuning = document["tuning"]
    if not tuning["languages"]:
        tuning["source"] = lang
    if lang not in tuning["languages"]:
        editing.put(tuning, "languages", [*tuning["languages"], lang])


def _language_for(additions: Additions, params: Params) -> str:
    """The key under `languages` that the inputs belong to, which may be a new one."""
    wanted = additions.reading.normalization.lang
    if not wanted and len(params.languages) == 1:
        return next(iter(params.languages))
    if not wanted and NO_LANGUAGE not in params.languages:
        raise CorsimError(f"this study has several languages; give --lang, such as {' or '.join(params.languages)}")
    if known := params.language_key(wanted):
        return known
    if not additions.corpora:
        raise CorsimError(f"this study has no corpus in {wanted}; add one first, or check --lang")
    return str(wanted)


def _spelling_for_all(given: Normalization, document: Any, params: Params, lang: str) -> Normalization:
    """Corpora can be compared only if they are spelt alike, so options such as --fold go to the whole study."""
    defaults, current = Normalization().to_params(), params.flags["text"]
    changes = {name: value for name, value in given.to_params().items() if value != defaults.get(name)}
    for name, value in changes.items():
        if isinstance(value, str) and current.get(name, value) != value:
            raise CorsimError(f"this study has `{name}: {current[name]}` for all its text; change it in {PARAMS}")
        if current.get(name) != value:
            document["text"][name] = value
            remark(f"{name} is now set for every corpus of the study, under `text` in {PARAMS}")
    return Normalization.from_params(current | changes, lang)
