"""What more text would bring. For the default model the answer is `predict`'s, so that the two never disagree."""

import numpy as np

from corsimtools.base.tables.table import Row
from corsimtools.study.trust.prediction import REACH, Predictor

_RECENT_POINTS = 3  # of the curve, which give its gain
_STEPS = 64  # sizes that are tried for the goal


def growth(curve: list[Row], words: int, goal: float, predictor: Predictor | None) -> Row:
    """`curve` has the measured sizes, rising. Without a predictor, it is extended from its last point in a line."""
    sizes, values = np.array([row["words"] for row in curve]), np.array([row["learnt"] for row in curve])
    gain = None
    if len(curve) >= _RECENT_POINTS:
        gain = float(np.polyfit(np.log2(sizes[-_RECENT_POINTS:]), values[-_RECENT_POINTS:], 1)[0])
    whole = predictor.at(words) if predictor else {}
    larger = np.geomspace(sizes[-1], REACH * words, _STEPS)[1:]
    if predictor:
        foretold = np.array([predictor.at(round(size))["learnt"] for size in larger])
    else:
        foretold = values[-1] + max(gain or 0, 0) * np.log2(larger / sizes[-1])
    needed: int | None
    if values[-1] >= goal:
        needed = int(sizes[np.flatnonzero(np.append(True, values < goal))[-1]])  # from where the curve stays above it
    else:
        needed = next((int(float(f"{size:.2g}")) for size in larger[foretold >= goal]), None)
    return {
        "per_doubling": gain,
        "whole_corpus": whole.get("reliability"),
        **{name: whole.get(name) for name in ("learnt", "learnt_low", "learnt_high")},
        "goal": goal,
        "words_needed": needed,
    }
