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
from corsimtools.study.trust.predictors import Predictors, Probe, terms
from corsimtools.study.trust.reliability import FEWEST_WORDS, check_sample_size
from corsimtools.text.corpus import Corpora, Corpus, read_corpora
from corsimtools.text.sampling import Sampler

CALIBRATION = Path(__file__).with_name("calibration.json")  # written by benchmarks/calibrate.py
LEVEL = 0.9  # of the intervals
REACH = 9  # times the corpus's size
_STEPS = 8  # sizes from the probe's to the one asked for


def predict(
    corpora: Corpora, words: int | None = None, seed: int = 0, executor: Executor | None = None, **options: Any
) -> Table:
    """A row for each corpus: what to expect of models of two independent samples of `words`, with 90% intervals.

    `words` defaults to the corpus's size. `calibrated` is false where sizes lie outside those that were measured.
    The options are those of reading.
    """
    check_sample_size(words)
    predictors = [Predictor(corpus, seed, words) for corpus in read_corpora(corpora, **options)]
    (executor or Executor()).finish([job for predictor in predictors for job in predictor.jobs])
    rows = [_row(predictor, words or predictor.corpus_words) for predictor in predictors]
    methods = revisions("reading", "spelling", "sampling", "skip-gram", "neighbors", "prediction")
    settings = {"seed": seed, "level": LEVEL, "calibration": fingerprint(_calibration()), "revisions": methods}
    return Table("prediction", ("corpus",), rows, settings)


class Predictor:
    """Probes a corpus as near to `words` as it allows. Once its `jobs` are finished, it answers for any larger size."""

    def __init__(self, corpus: Corpus, seed: int, words: int | None = None) -> None:
        sampler = Sampler(corpus, seed)
        if (half := sampler.largest(2)) < FEWEST_WORDS:
            copies = f", {2 * half:,} of them in disjoint halves" if len(corpus) >= 2 * FEWEST_WORDS else ""
            raise CorsimError(
                f"{corpus.name}: has {len(corpus):,} words{copies}; a prediction needs {2 * FEWEST_WORDS:,}"
            )
        self.name, self.corpus_words = corpus.name, len(corpus)
        self._probe = Probe(sampler, min(half, words or half))
        self.jobs = self._probe.jobs

    def at(self, words: int) -> Row:
        return estimate(self._probe.predictors, words, _calibration())


def _row(predictor: Predictor, words: int) -> Row:
    figures = predictor.at(words)
    reliability = {name: figures.pop(name) for name in ("reliability", "low", "high")}
    calibrated = _is_calibrated(predictor, words)
    return {"corpus": predictor.name, "words": words, **reliability, "calibrated": calibrated, **figures}


def estimate(predictors: Predictors, words: int, calibration: Mapping[str, Any]) -> Row:
    """Each figure is the highest for any size up to this one, since more text never does worse."""
    steps = [terms(predictors, size) for size in np.geomspace(predictors["words"], words, _STEPS)]

    def highest(figure: str) -> float:
        return max(_weighted(calibration[figure], step[figure]) for step in steps)

    def margin(figure: str) -> float:
        return math.exp(_weighted(calibration[f"log_margin_{figure}"], steps[-1]["margin"]))

    reliability = 50 + 50 * math.tanh(highest("reliability") / 2)  # from log odds to percent
    learnt = min(highest("learnt"), reliability)
    return {
        "reliability": reliability,
        "low": max(0.0, reliability - margin("reliability")),
        "high": min(100.0, reliability + margin("reliability")),
        "control": reliability - learnt,
        "learnt": learnt,
        "learnt_low": learnt - margin("learnt"),
        "learnt_high": learnt + margin("learnt"),
    }


def _weighted(weights: Mapping[str, float], values: Mapping[str, float]) -> float:
    return sum(weights[name] * value for name, value in values.items())


def _is_calibrated(predictor: Predictor, words: int) -> bool:
    smallest, largest = _calibration()["words"]
    if not smallest <= words <= largest:
        limits = f"{smallest:,} to {largest:,} words"
    elif words > REACH * predictor.corpus_words:
        limits = f"up to {REACH} times the corpus's size"
    else:
        return True
    remark(f"{predictor.name}: {words:,} words is outside the calibrated range ({limits}), so this is an extrapolation")
    return False


@cache
def _calibration() -> dict[str, Any]:
    return dict(json.loads(CALIBRATION.read_text()))
