"""Brings a study of the first release to today's format. Its data, settings and history stay as they are."""

import re
import shutil
from pathlib import Path
from typing import Any

from corsimtools.base.errors import CorsimError, remark
from corsimtools.base.files.config import listed, mapping, read_yaml
from corsimtools.base.hashing import fingerprint
from corsimtools.study.pipeline import editing, repository
from corsimtools.study.pipeline.check import remove
from corsimtools.study.pipeline.params import FORMAT, INPUTS, PARAMS, format_of, read_document
from corsimtools.study.pipeline.results import FIRST_SAMPLES

_FIRST_STAGES = {
    *("check", "fetch", "text", "background", "gold", "pretrained", "sample", "plan", "vocab", "featurize", "rho"),
    *("rho-by-size", "registers", "train", "overlap", "svd", "wordsim", "tune", "transfer", "summarize", "correlate"),
    "report",
}
_FIRST_STAGES_FINGERPRINT = "4b6bb88d56ee6962"  # of those stages, as that release wrote them
_FIRST_OUTPUTS = ("work/check", "work/inputs", "work/plan", "metrics/correlation.json")  # those that no stage makes now
# What the first release took where params.yaml gave no value. Today's stages name these, so they must be there.
_ONCE_OPTIONAL = {
    "sizes": ("nested", "held-out", "disjoint"),
    "chunk": ("size",),
    "features": ("top",),
    "targets": ("top",),
    "overlap": ("k", "oov"),
    "tuning": ("languages", "source", "words"),
}
_DVC_YAML = Path("dvc.yaml")


def upgrade() -> bool:
    """Upgrade the study in the current folder. Returns whether it needed it."""
    if format_of(read_document()) == FORMAT:
        return False
    stages = mapping(read_yaml(_DVC_YAML).get("stages"), f"{_DVC_YAML}: stages")
    params, pipeline = editing.load(Path(PARAMS)), _upgraded_pipeline(editing.load(_DVC_YAML))
    fetched = [f"data/{name}.txt" for name in listed(params.pop("example", []))]
    _upgrade_params(params)
    _keep_if_edited(stages)
    editing.save(_DVC_YAML, pipeline)
    _forget_old_stages(set(pipeline["stages"]))
    repository.ignore_data(Path.cwd())
    editing.save(Path(PARAMS), params)
    repository.put_under_dvc(Path.cwd(), [path for path in fetched if Path(path).exists()])
    for path in _FIRST_OUTPUTS:
        remove(Path(path))
    return True


def _upgrade_params(params: Any) -> None:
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
    params.pop("format", None)
    params.insert(0, "format", FORMAT)


def _upgraded_pipeline(old: Any) -> Any:
    """Today's stages, followed by the user's own, with whatever else the user's file holds."""
    new = editing.load(editing.PIPELINE)
    for name, stage in old.pop("stages", {}).items():
        if name in _FIRST_STAGES or stage == new["stages"].get(name):
            continue
        if name in new["stages"]:
            raise CorsimError(f"dvc.yaml: your stage '{name}' has the name of one of ours; rename it, and try again")
        new["stages"][name] = stage
        if re.search(r"\bwork/", str(stage)):
            remark(f"your stage '{name}' uses work/, whose files have new names; compare it with the stages above it")
    new.update(old)
    return new


def _keep_if_edited(stages: dict[str, Any]) -> None:
    ours = {name: stage for name, stage in stages.items() if name in _FIRST_STAGES}
    if "plan" in ours and fingerprint(ours) != _FIRST_STAGES_FINGERPRINT:
        copy = shutil.copyfile(_DVC_YAML, "dvc.before-upgrade.yaml")
        remark(f"you had changed stages of ours, which are now replaced; carry your changes over from {copy}")


def _forget_old_stages(stages: set[str]) -> None:
    """DVC would keep their entries in the lock file for ever."""
    if (path := Path("dvc.lock")).exists():
        lock = editing.load(path)
        for name in list(lock["stages"]):
            if name.partition("@")[0] not in stages:
                del lock["stages"][name]
        editing.save(path, lock)
