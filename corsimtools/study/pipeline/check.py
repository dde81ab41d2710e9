"""The first stage's outputs: small files that change just when the stages that depend on them must rerun."""

import json
from dataclasses import asdict
from pathlib import Path

from corsimtools import __version__
from corsimtools.base.files.config import write_yaml
from corsimtools.base.files.writing import write_text
from corsimtools.base.hashing import file_fingerprint
from corsimtools.base.revisions import revisions
from corsimtools.study.pipeline.params import Params

CHECK = Path("work/check")
_TRAINERS = ["skip-gram", "counting", "svd"]
_METHODS = {
    "fetch": ["reading"],
    "text": ["reading", "spelling"],
    "vectors": ["neighbors"],
    "sample": ["sampling"],
    "plan": ["study"],
    "vocab": ["features"],
    "featurize": ["features"],
    "rho": ["similarity"],
    "registers": ["features", "similarity"],
    "train": _TRAINERS,
    "overlap": ["neighbors"],
    "wordsim": ["neighbors", "wordsim"],
    "tune": ["sampling", *_TRAINERS, "wordsim", "tuning"],
    "transfer": ["sampling", *_TRAINERS, "wordsim", "tuning"],
    "summarize": ["study"],
    "correlate": ["correlate"],
    "report": ["study"],
}
_SIGNED = ("summarize", "correlate", "report")  # their outputs state the version


def write_checks(params: Params) -> None:
    for step, methods in _METHODS.items():
        write_text(CHECK / step, json.dumps(revisions(*methods)) + f" {__version__}" * (step in _SIGNED) + "\n")
    for key, entry in params.inputs["gold"].items():
        scores = file_fingerprint(entry["scores"]) if "scores" in entry else ""
        write_text(CHECK / "gold" / key, f"{json.dumps(revisions('wordsim'))} {scores}\n")
    for lang, sizes in params.languages.items():
        write_text(CHECK / "sizes" / f"{lang}.json", json.dumps(asdict(sizes)))
    write_text(CHECK / "grid.yaml", write_yaml(params.grid))
