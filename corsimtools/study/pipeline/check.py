"""The first stage's outputs: small files that change just when the stages that depend on them must rerun."""

import json
from dataclasses import asdict
from pathlib import Path

from corsimtools import __version__
from corsimtools.base.code import code_fingerprint
from corsimtools.base.documents import write_yaml
from corsimtools.base.hashing import file_fingerprint
from corsimtools.base.writing import write_text
from corsimtools.study.pipeline.params import Params

CHECK = Path("work/check")
# The modules behind each step. DVC cannot depend on installed code without writing its absolute path into dvc.lock.
_MODULES = {
    "fetch": ["study.pipeline.example"],
    "text": ["text.reader"],
    "vectors": ["study.pipeline.pretrained"],
    "sample": ["study.pipeline.samples"],
    "plan": ["study.pipeline.plan"],
    "vocab": ["similarity.features"],
    "featurize": ["similarity.chunks", "similarity.vectors"],
    "rho": ["similarity.scores"],
    "registers": ["similarity.registers"],
    "train": ["embeddings.batch"],
    "overlap": ["embeddings.formats", "evaluation.overlap"],
    "wordsim": ["embeddings.formats", "evaluation.wordsim"],
    "tune": ["study.tune.tuning", "text.sampling"],
    "transfer": ["embeddings.formats", "study.tune.transfer"],
    "summarize": ["study.pipeline.summary"],
    "correlate": ["evaluation.correlate"],
    "report": ["study.report.study"],
}
_SIGNED = ("summarize", "correlate", "report")  # their outputs state the version


def write_checks(params: Params) -> None:
    for step, modules in _MODULES.items():
        write_text(CHECK / step, code_fingerprint(*modules) + f" {__version__}" * (step in _SIGNED) + "\n")
    for key, entry in params.inputs["gold"].items():
        scores = file_fingerprint(entry["scores"]) if "scores" in entry else ""
        write_text(CHECK / "gold" / key, f"{code_fingerprint('evaluation.gold')} {scores}\n")
    for lang, sizes in params.languages.items():
        write_text(CHECK / "sizes" / f"{lang}.json", json.dumps(asdict(sizes)))
    write_text(CHECK / "grid.yaml", write_yaml(params.grid))
