"""Copies of a study's inputs, under its data/ folder."""

import os
import shutil
from pathlib import Path

from corsimtools.base.errors import CorsimError
from corsimtools.study.pipeline.names import safe_name


def store(path: str, study: Path, kind: str) -> str:
    """Copy a file or folder to data/KIND/, unless it is under data/ already. Returns its path in the study."""
    original, study = Path(path).resolve(), study.resolve()
    if study.is_relative_to(original):
        raise CorsimError(f"the study would be inside its input {path}; choose a folder outside it")
    if original.parent.is_relative_to(study / "data"):
        return original.relative_to(study).as_posix()
    copy = _free_path(study / "data" / kind, Path(os.path.abspath(path)).name)
    copy.parent.mkdir(parents=True, exist_ok=True)
    if original.is_dir():
        shutil.copytree(original, copy, ignore=shutil.ignore_patterns(".*"), copy_function=shutil.copyfile)
    else:
        shutil.copyfile(original, copy)
    return copy.relative_to(study).as_posix()


def _free_path(folder: Path, name: str) -> Path:
    """The file keeps its name as far as that is safe, since a table of metadata may know it by that."""
    name = ".".join(safe_name(part) for part in name.lstrip(".").split("."))
    path, number = folder / name, 1
    while os.path.lexists(path) or os.path.lexists(f"{path}.dvc"):
        number += 1
        path = folder / str(number) / name
    return path
