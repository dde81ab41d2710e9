"""What default fastText models would learn from a corpus, foretold from quick probes of it."""

import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from corsimtools.base.errors import CorsimError, remark
from corsimtools.base.executor import Executor
from corsimtools.base.hashing import fingerprint
from corsimtools.base.revisions import revisions
from corsimtools.base.tables.table import Row, Table
from corsimtools.study.trust.predictors import Predictors, probe, terms
from corsimtools.study.trust.reliability import FEWEST_WORDS
from corsimtools.text.corpus import Corpora, Corpus, read_corpora
from corsimtools.text.sampling import Sampler

CALIBRATION = Path(__file__).with_name("calibration.json")  # written by benchmarks/calibrate.py
LEVEL = 0.9
REACH = 9  # times the corpus's size
_FIGURES = "reliability", "learnt"
_STEPS = 8


def predict(
    corpora: Corpora, words: int | None = None, seed: int = 0, executor: Executor | None = None, **options: Any
) -> Table:
    """A row for each corpus: what to expect of models of two independent samples of `words`, with 90% intervals.

    `words` defaults to the corpus's size. `calibrated` is false where sizes lie outside those that were measured.
    The options are those of reading.
    """
    if words is not None and words < FEWEST_WORDS:
        raise CorsimError(f"--words {words} is too few for a model; give at least {FEWEST_WORDS}")
    rows = []
    for corpus in read_corpora(corpora, **options):
        size = words or len(corpus)
        found = Predictor(corpus, seed, executor or Executor(), size).at(size)
        row = {"corpus": corpus.name, "words": size} | {
            name: found.pop(name) for name in ("reliability", "low", "high")
        }
        rows.append(row | {"calibrated": _is_calibrated(corpus, size)} | found)
    methods = revisions("reading", "spelling", "sampling", "skip-gram", "neighbors", "prediction")
    settings = {"seed": seed, "level": LEVEL, "calibration": fingerprint(_calibration()), "revisions": methods}
    return Table("prediction", ("corpus",), rows, settings)


class Predictor:
    """Probes a corpus once, as near to `words` as it allows, and then answers for that size and any larger one."""

    def __init__(self, corpus: Corpus, seed: int, executor: Executor, words: int | None = None) -> None:
        sampler = Sampler(corpus, seed)
        if (half := sampler.largest(2)) < FEWEST_WORDS:
            copies = f", {2 * half:,} of them in disjoint halves" if len(corpus) >= 2 * FEWEST_WORDS else ""
            raise CorsimError(
                f"{corpus.name}: has {len(corpus):,} words{copies}; a prediction needs {2 * FEWEST_WORDS:,}"
            )
        self.predictors = probe(sampler, min(half, words or half), executor)

    def at(self, words: int) -> Row:
        return estimate(self.predictors, words, _calibration())


def estimate(predictors: Predictors, words: int, calibration: Mapping[str, Any]) -> Row:
    """Each figure is the highest for any size up to this one, since more text never does worse."""
    sizes = np.geomspace(predictors["words"], words, _STEPS)
    steps = [terms(predictors, size) for size in sizes]
    log_odds, learnt = (max(_weighted(calibration[name], step[name]) for step in steps) for name in _FIGURES)
    reliability, values = 50 + 50 * math.tanh(log_odds / 2), steps[-1]
    learnt = min(learnt, reliability)
    margin, learnt_margin = (
        math.exp(_weighted(calibration[f"log_margin_{part}"], values["margin"])) for part in _FIGURES
    )
    row = {"reliability": reliability, "low": max(0.0, reliability - margin), "high": min(100.0, reliability + margin)}
    row |= {"control": reliability - learnt, "learnt": learnt}
    return row | {"learnt_low": learnt - learnt_margin, "learnt_high": learnt + learnt_margin}


def _weighted(weights: Mapping[str, float], values: Mapping[str, float]) -> float:
    return sum(weights[name] * value for name, value in values.items())


def _is_calibrated(corpus: Corpus, words: int) -> bool:
    smallest, largest = _calibration()["words"]
    if not smallest <= words <= largest:
        limits = f"{smallest:,} to {largest:,} words"
    elif words > REACH * len(corpus):
        limits = f"up to {REACH} times the corpus's size"
    else:
        return True
    remark(f"{corpus.name}: {words:,} words is outside the calibrated range ({limits}), so this is an extrapolation")
    return False


@cache
def _calibration() -> dict[str, Any]:
    return dict(json.loads(CALIBRATION.read_text()))
