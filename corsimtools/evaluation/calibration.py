"""Turns what a corpus's halves say into chances for a whole other corpus. benchmarks/claims.py fits the weights."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from corsimtools.base.errors import CorsimError
from corsimtools.embeddings.model import Model

CALIBRATION = Path(__file__).with_name("calibration.json")
_SUREST = 99  # percent; the measurements are too few to bear out more


def calibration_of(model: Model) -> dict[str, Any]:
    kind = model.settings.get("model")
    if kind not in _calibrations():
        raise CorsimError(f"{model.name}: is a {kind} model, for which this corsimtools has no calibration; upgrade")
    return _calibrations()[kind]


def percent_chance(predictors: Mapping[str, np.ndarray], weights: Mapping[str, float]) -> np.ndarray:
    """A logistic regression's chances, in whole percent."""
    log_odds = sum(weights[name] * values for name, values in predictors.items())
    return np.minimum(np.round(50 + 50 * np.tanh(np.asarray(log_odds) / 2)), _SUREST)


@cache
def _calibrations() -> dict[str, dict[str, Any]]:
    return json.loads(CALIBRATION.read_text())
