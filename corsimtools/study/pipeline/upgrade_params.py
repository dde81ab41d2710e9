"""params.yaml of the first release, brought up to date. Later formats have had the same parameters."""

from typing import Any

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.config import listed
from corsimtools.study.pipeline import editing
from corsimtools.study.pipeline.params import INPUTS, PARAMS
from corsimtools.study.pipeline.results import FIRST_SAMPLES

# What the first release took where params.yaml gave no value. Today's stages name these, so they must be there.
_ONCE_OPTIONAL = {
    "sizes": ("nested", "held-out", "disjoint"),
    "chunk": ("size",),
    "features": ("top",),
    "targets": ("top",),
    "overlap": ("k", "oov"),
    "tuning": ("languages", "source", "words"),
}


def upgrade_first_params(params: Any) -> None:
    defaults = editing.load(editing.DEFAULTS)
    if missing := [name for name in (*INPUTS, *_ONCE_OPTIONAL) if not isinstance(params.get(name), dict)]:
        raise CorsimError(f"{PARAMS}: has no '{missing[0]}'; is this a study that `corsim init` made?")
    for section, names in _ONCE_OPTIONAL.items():
        for name in names:
            params[section].setdefault(name, defaults[section][name])
    tuning = params["tuning"]
    tuning.setdefault("slices", [])
    for name, values in tuning.setdefault("grid", {}).items():
        tuning["grid"][name] = listed(values)
    defaults["reliability"]["samples"] = FIRST_SAMPLES
    for name in ("compare", "reliability"):
        if name not in params:
            params.insert(list(params).index("overlap") + 1, name, defaults[name])
