"""What more text would bring. For the default model the answer is `predict`'s, so that the two never disagree."""

import numpy as np

from corsimtools.base.tables.table import Row
from corsimtools.study.trust.prediction import REACH, Predictor

_RECENT_POINTS = 3  # of the curve, which give its gain
_STEPS = 64  # sizes that are tried for the goal


def growth(curve: list[Row], words: int, goal: float, predictor: Predictor | None) -> Row:
    """`curve` has the measured sizes, rising, and `words` is the size of the whole corpus."""
    whole = predictor.at(words) if predictor else {}
    is_reached = curve[-1]["learnt"] >= goal
    return {
        "per_doubling": _gain_per_doubling(curve),
        "whole_corpus": whole.get("reliability"),
        **{name: whole.get(name) for name in ("learnt", "learnt_low", "learnt_high")},
        "goal": goal,
        "words_needed": _measured_need(curve, goal) if is_reached else _predicted_need(curve, words, goal, predictor),
    }


def _gain_per_doubling(curve: list[Row]) -> float | None:
    if len(curve) < _RECENT_POINTS:
        return None
    recent = curve[-_RECENT_POINTS:]
    slope, _ = np.polyfit(np.log2([row["words"] for row in recent]), [row["learnt"] for row in recent], 1)
    return float(slope)


def _measured_need(curve: list[Row], goal: float) -> int:
    """The size from which the curve stays at the goal or above it."""
    first = len(curve) - 1
    while first > 0 and curve[first - 1]["learnt"] >= goal:
        first -= 1
    return int(curve[first]["words"])


def _predicted_need(curve: list[Row], words: int, goal: float, predictor: Predictor | None) -> int | None:
    """To two digits, if it is within reach. Without a predictor, the curve is extended from its end in a line."""
    last, gain = curve[-1], max(_gain_per_doubling(curve) or 0, 0)
    for size in np.geomspace(last["words"], REACH * words, _STEPS)[1:]:
        extended = last["learnt"] + gain * np.log2(size / last["words"])
        if (predictor.at(round(size))["learnt"] if predictor else extended) >= goal:
            return int(float(f"{size:.2g}"))
    return None
