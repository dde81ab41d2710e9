"""Whether words are nearer to some words than to others, and whether another corpus would say the same."""

import numpy as np

from corsimtools.base.errors import remark
from corsimtools.base.revisions import revisions
from corsimtools.base.tables.table import Row, Table
from corsimtools.embeddings.formats import ModelLike, as_model
from corsimtools.embeddings.model import Model, Resamples
from corsimtools.evaluation.calibration import calibration_of, percent_chance
from corsimtools.evaluation.neighbors import listed, signatures
from corsimtools.study.claims.leans import Figures, Question, figures, permutation_p
from corsimtools.study.claims.spread import Spread
from corsimtools.study.claims.word_lists import WordList, Words, check_sides_differ, target_groups, word_list
from corsimtools.text.normalization import Normalization


def associate(
    model: ModelLike,
    words: Words,
    toward: Words,
    against: Words | None = None,
    versus: Words | None = None,
    seed: int = 0,
    normalization: Normalization | None = None,
) -> Table:
    """A row for each word's lean, and one for their mean. Without `against`, a lean is a plain cosine.

    `versus` is a second group of words, and adds a row for WEAT. A model with resamples adds, for every figure, the
    range in which 95% of such corpora would put it, the chance that its sign recurs, and its value in scrambled text.
    """
    loaded = as_model(model, normalization)
    given = {"words": words, "versus": versus, "toward": toward, "against": against}
    lists = {role: word_list(loaded, each, role) for role, each in given.items() if each is not None}
    check_sides_differ(lists)
    groups = target_groups(lists)
    sides = [list(lists[role].known) if role in lists else [] for role in ("toward", "against")]
    question = Question([list(group.known) for group in groups], *sides)
    found = figures(loaded, question)
    rows = _rows(loaded, groups, found, "lean" if question.against else "cosine")
    if loaded.resamples:
        _add_uncertainty(rows, loaded, loaded.resamples, question)
    else:
        remark(f"{loaded.name}: has no resamples, so no figure has a range; for those, train with --resamples 8")
    if versus is not None:
        first, second = np.split(found.words, [len(groups[0].known)])
        p = permutation_p(first, second, seed)
        for row in rows:
            row["p"] = p if row["figure"] == "effect_size" else None
    return Table("associate", ("figure", "name"), rows, _signature(loaded, lists, seed))


def _rows(model: Model, groups: list[WordList], found: Figures, figure: str) -> list[Row]:
    rows: list[Row] = []
    for group in groups:
        for phrase, entry in group.known.items():
            rows.append({"figure": figure, "name": entry, "group": group.name, "count": model.count(phrase)})
    rows += [{"figure": "mean", "name": group.name, "group": group.name, "count": None} for group in groups]
    if len(groups) == 2:
        rows.append({"figure": "effect_size", "name": "weat", "group": None, "count": None})
    for row, value in zip(rows, np.concatenate(found), strict=True):
        row["value"] = _defined(value)
    return rows


def _add_uncertainty(rows: list[Row], model: Model, resamples: Resamples, question: Question) -> None:
    values = np.array([row["value"] for row in rows], float)
    spread = Spread.of(np.stack([np.concatenate(figures(half, question)) for half in resamples.halves], axis=1))
    calibration = calibration_of(model)
    factors = calibration["range"] | {"cosine": calibration["range"]["lean"]}
    if all(len(group) == 1 for group in question.groups):  # each mean is just one word's lean
        factors["mean"] = factors["lean"]
    margins = spread.margin * [factors[row["figure"]] for row in rows]
    chances = percent_chance(spread.sign_predictors(values), calibration["sign"])
    controls = np.concatenate(figures(resamples.control, question))
    for row, value, margin, chance, control in zip(rows, values, margins, chances, controls, strict=True):
        row |= {"low": _defined(value - margin), "high": _defined(value + margin)}
        row |= {"recurs": None if np.isnan(chance) else int(chance), "control": _defined(control)}
    remark(f"{model.name}: {resamples}")
    if unsure := [row["name"] for row in rows if row["low"] is None]:
        remark(f"{model.name}: no range for {listed(unsure)}, of which the halves say too little; use commoner words")


def _signature(model: Model, lists: dict[str, WordList], seed: int) -> Row:
    return {
        **{role: list(each.known.values()) for role, each in lists.items()},
        "missing": [word for each in lists.values() for word in each.missing],
        "seed": seed,
        "model": signatures([model])[model.name],
        "revisions": revisions("neighbors", "resampling", "association"),
    }


def _defined(value: float) -> float | None:
    return None if np.isnan(value) else float(value)
