"""The reliability to expect of default models, from a corpus alone and without training."""

import json
import math
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from corsimtools.base.errors import CorsimError, remark
from corsimtools.base.hashing import derive_seed, fingerprint
from corsimtools.base.tables.table import Row, Table
from corsimtools.study.trust.predictors import probe
from corsimtools.text.corpus import Corpus
from corsimtools.text.sampling import Sampler

CALIBRATION = Path(__file__).with_name("calibration.json")  # written by benchmarks/calibrate.py
REACH = 9  # times the corpus's size
LEAST_WORDS = 2000
_MOST_PROBE_WORDS = 500_000


def predict(corpora: Iterable[Corpus], words: int | None = None, seed: int = 0) -> Table:
    """A row for each corpus: the overlap of models of two independent samples of `words`, with a 90% interval.

    `words` defaults to the corpus's size. `calibrated` is false where sizes lie outside those that were measured.
    """
    calibration, rows = _calibration(), []
    for corpus in corpora:
        size = words or len(corpus)
        predictors = examine(corpus, size, seed)
        least, most = calibration["words"]
        within, near = least <= size <= most, size <= REACH * len(corpus)
        if not (within and near):
            limits = f"{least:,} to {most:,} words" if not within else f"up to {REACH} times the corpus's size"
            remark(
                f"{corpus.name}: {size:,} words is outside the calibrated range ({limits}), so this is an extrapolation"
            )
        rows.append(
            {
                "corpus": corpus.name,
                "words": size,
                **estimate(predictors, size, calibration),
                "calibrated": within and near,
            }
        )
    return Table("prediction", ("corpus",), rows, {"seed": seed, "level": 0.9, "calibration": fingerprint(calibration)})


def examine(corpus: Corpus, words: int, seed: int = 0) -> dict[str, float]:
    """The predictors, from disjoint samples as near to `words` as the corpus allows; small ones are drawn again."""
    sampler = Sampler(corpus, seed)
    half = sampler.largest(2)
    if 2 * half < LEAST_WORDS:
        copies = f", {2 * half:,} outside repeated lines" * (len(corpus) >= LEAST_WORDS)
        raise CorsimError(
            f"{corpus.name}: has {len(corpus):,} words{copies}, and a prediction needs {LEAST_WORDS:,}; add text"
        )
    if words < LEAST_WORDS // 2:
        raise CorsimError(f"--words {words} is too few for a model; give at least {LEAST_WORDS // 2}")
    size = min(words, half, _MOST_PROBE_WORDS)
    samplers = [sampler, *(Sampler(corpus, derive_seed(seed, n)) for n in range(min(3, 300_000 // size - 1)))]
    probes = [probe(*each.disjoint([size, size])) for each in samplers if each.fits([size, size])]
    return {name: float(np.mean([each[name] for each in probes])) for name in probes[0]}


def terms(predictors: dict[str, float], words: float) -> dict[str, float]:
    """What the regression weighs: the predictors, and how they matter as the size goes beyond the probe's."""
    beyond = min(math.log(words) - predictors["probe"], math.log(2 * REACH))  # no more gain than has been measured
    growing = {f"beyond*{name}": beyond * predictors[name] for name in ("both", "probe", "vocabulary", "targets")}
    return {**predictors, "beyond": beyond, "beyond^2": beyond**2, **growing}


def spread_terms(predictors: dict[str, float], words: int) -> dict[str, float]:
    """What the size of the error depends on."""
    return {"beyond": math.log(words) - predictors["probe"], "probe": predictors["probe"]}


def estimate(predictors: dict[str, float], words: int, calibration: dict[str, Any]) -> Row:
    def weighed(part: str, values: dict[str, float]) -> float:
        return float(
            calibration[part]["constant"] + sum(calibration[part][name] * value for name, value in values.items())
        )

    sizes = np.geomspace(math.exp(predictors["probe"]), words, 12)
    centre = max(weighed("logit", terms(predictors, size)) for size in sizes)  # more text never predicts less
    margin = math.exp(min(weighed("log_margin", spread_terms(predictors, words)), 3))
    return {
        name: 50 + 50 * math.tanh((centre + shift) / 2)
        for name, shift in (("reliability", 0), ("low", -margin), ("high", margin))
    }


@cache
def _calibration() -> dict[str, Any]:
    return dict(json.loads(CALIBRATION.read_text()))
