"""Neither .vec nor .bin has room for a model's spelling, so any but the default is kept in a small file beside it."""

import json
from pathlib import Path
from typing import NamedTuple

from corsimtools.base.errors import CorsimError, remark
from corsimtools.base.files.reading import read_small_text
from corsimtools.base.files.sources import PathLike
from corsimtools.base.files.writing import write_text
from corsimtools.base.hashing import fingerprint
from corsimtools.embeddings.model import Model
from corsimtools.text.normalization import Normalization


class Sidecar(NamedTuple):
    normalization: Normalization
    words: str  # a fingerprint, which tells whether the model has been replaced since


def sidecar_path(path: PathLike) -> Path:
    return Path(f"{path}.spelling")


def write_sidecar(model: Model, path: PathLike) -> None:
    if model.normalization.rules() == Normalization().rules():
        sidecar_path(path).unlink(missing_ok=True)
        return
    record = {"normalization": model.normalization.to_record(), "words": fingerprint(model.words)}
    write_text(sidecar_path(path), json.dumps(record) + "\n")
    remark(f"{sidecar_path(path)}: records how the model spells its words; keep it beside {Path(path).name}")


def read_sidecar(path: PathLike) -> Sidecar | None:
    beside = sidecar_path(path)
    if not beside.is_file():
        return None
    try:
        record = json.loads(read_small_text(beside))
        return Sidecar(Normalization.from_record(record["normalization"], str(beside)), record["words"])
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise CorsimError(f"{beside}: is damaged; save the model again, or delete this file") from error
