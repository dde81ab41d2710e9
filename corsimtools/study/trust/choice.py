"""Which model to train on a corpus. The audit and a study's report both ask here."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from corsimtools.base.tables.table import Row


class Choice(NamedTuple):
    model: str
    reason: Literal["held_out", "learnt"] | None  # the column in which it is clearly ahead, if there is one
    tied: list[str]  # the other models that held-out text cannot tell from the best


def choose_model(rows: Sequence[Row]) -> Choice:
    """From one corpus's rows, as `reliability` gives them, with a row for each model.

    Held-out pairs rank models more as people do, so they decide. Among the models that they cannot tell apart, one
    that learns clearly more than the others is chosen. Failing that, it is the one with the best held-out score.
    """
    best, *tied = candidates = _level_on_held_out(rows)
    if not tied:
        return Choice(best["model"], "held_out", [])
    most, *others = sorted(candidates, key=lambda row: -row["learnt"])
    if all(most["low"] > row["high"] for row in others):
        return Choice(most["model"], "learnt", [row["model"] for row in others])
    return Choice(best["model"], None, [row["model"] for row in tied])


def _level_on_held_out(rows: Sequence[Row]) -> list[Row]:
    """The best on held-out pairs, and those whose intervals overlap with its own. Without scores, all are level."""
    scored = sorted((row for row in rows if row["held_out"] is not None), key=lambda row: -row["held_out"])
    if not scored:
        return list(rows)
    return [row for row in scored if row["held_out_high"] >= scored[0]["held_out_low"]]
