"""The first stage of every run. It makes sure that the other stages see nothing stale."""

import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from corsimtools.base.errors import remark
from corsimtools.base.files.config import write_yaml
from corsimtools.base.files.writing import write_text
from corsimtools.base.hashing import file_fingerprint
from corsimtools.base.revisions import REVISIONS
from corsimtools.embeddings.settings import MODELS, Settings
from corsimtools.embeddings.trainer import revisions_behind
from corsimtools.study.pipeline.params import Params, Section, read_params
from corsimtools.study.pipeline.repository import Outputs
from corsimtools.study.pipeline.validation import MODEL_SECTIONS, NAMED_FILES, validate
from corsimtools.study.tune.grid import configurations

REVISIONS_FILE = "revisions.yaml"
# Stages read these whole, or through a glob, so they must hold the outputs of today's stages and nothing else.
_STAGE_FOLDERS = ("text", "gold", "vectors", "vocab", "features", "samples", "models", "reliability", "svd", "scores")
_OPTIONAL_INPUTS = ("text/backgrounds", "gold", "vectors")


def check() -> None:
    params, outputs = read_params(), Outputs()
    validate(params, outputs.are_made)
    _remark_on_unversioned(params, outputs)
    _remove_stale(outputs)
    _make_optional_folders(params)
    _write_revisions(params)


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _remark_on_unversioned(params: Params, outputs: Outputs) -> None:
    """Git ignores data/, so a file that is copied there by hand is kept by nothing."""
    entries = [entry for entries in params.inputs.values() for entry in entries.values()]
    for section in [*entries, *params.flags.values()]:
        for path in filter(None, map(section.get, ("path", *NAMED_FILES))):
            if Path(path).is_relative_to("data") and not outputs.hold(path):
                remark(f"{path}: is not under DVC, so `dvc push` would not save it; run `dvc add` on it")


def _remove_stale(outputs: Outputs) -> None:
    stale = [path for folder in _STAGE_FOLDERS for path in _not_outputs(Path("work", folder), outputs)]
    for grid in Path("results/tuning").glob("*.tsv"):
        if not outputs.hold(grid):
            stale += [grid, grid.with_suffix(".yaml")]
    for path in stale:
        remove(path)


def _not_outputs(path: Path, outputs: Outputs) -> Iterator[Path]:
    if path.is_dir() and outputs.are_inside(path):
        for child in path.iterdir():
            yield from _not_outputs(child, outputs)
    elif not outputs.hold(path):
        yield path


def _make_optional_folders(params: Params) -> None:
    """Stages depend on these even where a language has no such input. DVC refuses a dependency that is missing, and
    warns of one that is empty on every run, so each holds a hidden file."""
    for lang in params.languages:
        for folder in _OPTIONAL_INPUTS:
            write_text(Path("work", folder, lang, ".keep"), "")


def _write_revisions(params: Params) -> None:
    models = {name: _behind(params.models(name)) for name in MODEL_SECTIONS}
    models["grid"] = _behind(_tuned_models(params))
    files: Section = {name: _named_files(params.flags[name]) for name in MODEL_SECTIONS}
    for kind, entries in params.inputs.items():
        files[kind] = {key: _named_files(entry) for key, entry in entries.items()}
    heading = "# `dvc repro` writes this file. A stage reruns when one of its entries here changes.\n"
    write_text(REVISIONS_FILE, heading + write_yaml(REVISIONS | {"models": models, "files": files}))


def _tuned_models(params: Params) -> list[Settings]:
    """Without a gold file, tuning tries every kind of model."""
    tuning = params.tuning
    have_gold = all(params.names("gold", lang) for lang in tuning.languages)
    return configurations(tuning.grid if have_gold else {"model": list(MODELS)} | tuning.grid)


def _named_files(section: Section) -> dict[str, str]:
    """A preset may be one of ours instead of a file."""
    return {name: file_fingerprint(section[name]) for name in NAMED_FILES if os.path.isfile(section.get(name, ""))}


def _behind(models: Iterable[Settings]) -> dict[str, int]:
    """The revision of each method that any of these models rests on."""
    methods: dict[str, int] = {}
    for settings in models:
        methods |= revisions_behind(settings)
    return methods
