"""Brings a study of an earlier format to today's. Its data, settings and history stay as they are."""

import re
import shutil
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from corsimtools.base.errors import CorsimError, remark
from corsimtools.base.files.config import listed, mapping, read_yaml
from corsimtools.base.hashing import fingerprint
from corsimtools.study.pipeline import editing, repository
from corsimtools.study.pipeline.check import remove
from corsimtools.study.pipeline.params import FORMAT, PARAMS, format_of, read_document
from corsimtools.study.pipeline.upgrade_params import upgrade_first_params


class _Pipeline(NamedTuple):
    """The stages that `corsim init` once wrote."""

    names: set[str]
    fingerprint: str


_IN_EVERY_FORMAT = {
    *("check", "background", "gold", "pretrained", "sample", "vocab", "featurize", "rho", "rho-by-size", "registers"),
    *("train", "overlap", "svd", "wordsim", "tune", "transfer", "summarize", "report"),
}
_PIPELINES = {
    1: _Pipeline(_IN_EVERY_FORMAT | {"fetch", "text", "plan", "correlate"}, "4b6bb88d56ee6962"),
    2: _Pipeline(_IN_EVERY_FORMAT | {"read", "reliability", "compare"}, "3b6e9ecb2e2f7d23"),
}
_FIRST_OUTPUTS = ("work/check", "work/inputs", "work/plan", "metrics/correlation.json")  # those that no stage makes now
_DVC_YAML = Path("dvc.yaml")
_DVC_LOCK = Path("dvc.lock")


def upgrade() -> bool:
    """Upgrade the study in the current folder. Returns whether it needed it."""
    old_format = format_of(read_document())
    if old_format == FORMAT:
        return False
    params = editing.load(Path(PARAMS))
    if old_format == 1:
        _upgrade_first_release(params)
    else:
        _upgrade_files(params, _PIPELINES[old_format])
    return True


def _upgrade_first_release(params: Any) -> None:
    """It fetched the example's text with a stage, let git see data/, and had other files in work/."""
    fetched = [f"data/{name}.txt" for name in listed(params.pop("example", []))]
    upgrade_first_params(params)
    _upgrade_files(params, _PIPELINES[1])
    repository.ignore_data(Path.cwd())
    repository.put_under_dvc(Path.cwd(), [path for path in fetched if Path(path).exists()])
    for path in _FIRST_OUTPUTS:
        remove(Path(path))
    todays = _stages_of(editing.PIPELINE)
    for name, stage in _stages_of(_DVC_YAML).items():
        if name not in todays and re.search(r"\bwork/", str(stage)):
            remark(f"your stage '{name}' uses work/, whose files have new names; compare it with the stages above it")


def _upgrade_files(params: Any, old: _Pipeline) -> None:
    """params.yaml comes last, so that an upgrade that stops half way can be run again."""
    _replace_stages(old)
    if "format" in params:
        params["format"] = FORMAT
    else:
        params.insert(0, "format", FORMAT)
    editing.save(Path(PARAMS), params)


def _stages_of(path: Path) -> dict[str, Any]:
    return mapping(read_yaml(path).get("stages"), f"{path}: stages")


def _replace_stages(old: _Pipeline) -> None:
    stages, todays = _stages_of(_DVC_YAML), _stages_of(editing.PIPELINE)
    if all(stages.get(name) == stage for name, stage in todays.items()):
        return
    ours = {name: stage for name, stage in stages.items() if name in old.names}
    pipeline = _with_todays_stages(editing.load(_DVC_YAML), old.names)
    if fingerprint(ours) != old.fingerprint:
        copy = shutil.copyfile(_DVC_YAML, "dvc.before-upgrade.yaml")
        remark(f"you had changed stages of ours, which are now replaced; carry your changes over from {copy}")
    _forget_runs([name for name, stage in ours.items() if stage != todays.get(name)])
    editing.save(_DVC_YAML, pipeline)


def _with_todays_stages(old: Any, replaced: Collection[str]) -> Any:
    """Today's stages, followed by the user's own, with whatever else the user's file holds."""
    new = editing.load(editing.PIPELINE)
    for name, stage in old.pop("stages").items():
        if name in replaced:
            continue
        if name in new["stages"]:
            raise CorsimError(f"dvc.yaml: your stage '{name}' has the name of one of ours; rename it, and try again")
        new["stages"][name] = stage
    new.update(old)
    return new


def _forget_runs(stages: Collection[str]) -> None:
    """DVC would keep the entries of stages that are gone in the lock file for ever."""
    if _DVC_LOCK.exists():
        lock = editing.load(_DVC_LOCK)
        for name in list(lock["stages"]):
            if name.partition("@")[0] in stages:
                del lock["stages"][name]
        editing.save(_DVC_LOCK, lock)
