"""Whether words are nearer to some words than to others, and whether another corpus would say the same."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.files.sources import PathLike
from corsimtools.base.revisions import revisions
from corsimtools.base.tables.table import Row, Table
from corsimtools.embeddings.formats import ModelLike, as_model
from corsimtools.embeddings.lexicon import Phrase
from corsimtools.embeddings.model import Model, Resamples
from corsimtools.evaluation.calibration import calibration_of, percent_chance
from corsimtools.evaluation.neighbors import as_words, listed, signatures
from corsimtools.evaluation.targets import read_targets
from corsimtools.study.claims.leans import Figures, Question, figures, permutation_p
from corsimtools.study.claims.spread import Spread
from corsimtools.text.normalization import Normalization

RARE = 20  # uses; a word with fewer has a vector that hangs on a handful of sentences
Words = PathLike | Iterable[str]  # a file of words, a word, words with commas between them, or a list
_LIKE_A_FILE = re.compile(r"\.(txt|csv|tsv|json|xlsx|lst)$|^\.*/", re.IGNORECASE)


class _WordList(NamedTuple):
    name: str
    known: dict[Phrase, str]  # each word that the model has, and how the user wrote it
    missing: list[str]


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
    lists = {role: _word_list(loaded, each, role) for role, each in given.items() if each is not None}
    groups = _target_groups(lists)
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
        rows = [row | {"p": p if row is rows[-1] else None} for row in rows]
    return Table("associate", ("figure", "name"), rows, _signature(loaded, lists, seed))


def _word_list(model: Model, given: Words, role: str) -> _WordList:
    name, entries = _entries(given, role, model.normalization.current())
    phrases = model.lexicon.phrases(entries)
    known: dict[Phrase, str] = {}
    missing = []
    for entry, phrase, found in zip(entries, phrases, model.lookup_phrases(phrases).found, strict=True):
        if found:
            known.setdefault(phrase, entry)
        else:
            missing.append(entry)
    if not known:
        raise CorsimError(f"{model.name}: learnt no vector for {listed(missing)}; try commoner words")
    if missing:
        remark(f"{name}: left out {counted(len(missing), 'word')} that {model.name} lacks: {listed(missing)}")
    if rare := [entry for phrase, entry in known.items() if (model.count(phrase) or RARE) < RARE]:
        remark(f"{name}: rare, with under {RARE} uses: {listed(rare)}")
    return _WordList(name, known, missing)


def _entries(given: Words, role: str, normalization: Normalization) -> tuple[str, list[str]]:
    """A list's name, which is its file's or else its role, and its words."""
    if isinstance(given, str) and not _names_a_file(given):
        return role, as_words([word.strip() for word in given.split(",") if word.strip()])
    if not isinstance(given, str | os.PathLike):
        entries = as_words(given)
        if files := [entry for entry in entries if _LIKE_A_FILE.search(entry) and os.path.isfile(entry)]:
            raise CorsimError(f"{files[0]}: is a file among words; give one file, and a second group with --versus")
        return role, entries
    entries = as_words(read_targets(given, normalization))
    remark(f"{given}: read {counted(len(entries), 'word')}")
    return Path(given).stem if os.path.isfile(given) else role, entries


def _names_a_file(text: str) -> bool:
    return text == "-" or (os.path.exists(text) and not os.path.isdir(text)) or bool(_LIKE_A_FILE.search(text))


def _target_groups(lists: dict[str, _WordList]) -> list[_WordList]:
    """A word's cosine with itself is 1 in any corpus, so the words that define the two sides are no targets."""
    for first, second in (("toward", "against"), ("words", "versus")):
        shared = lists[first].known.keys() & lists[second].known if second in lists else set()
        if shared:
            both = listed(sorted(lists[first].known[phrase] for phrase in shared))
            raise CorsimError(f"{both}: in both '{first}' and '{second}'; keep each word on one side")
    poles = {phrase for role in ("toward", "against") if role in lists for phrase in lists[role].known}
    groups: list[_WordList] = []
    for group in (lists[role] for role in ("words", "versus") if role in lists):
        kept = {phrase: entry for phrase, entry in group.known.items() if phrase not in poles}
        dropped = listed([entry for phrase, entry in group.known.items() if phrase in poles])
        if not kept:
            raise CorsimError(f"{dropped}: would be compared with itself; name other words")
        if dropped:
            remark(f"{group.name}: left out {dropped}, which would be compared with itself")
        is_name_taken = groups and groups[0].name == group.name
        groups.append(_WordList("versus" if is_name_taken else group.name, kept, group.missing))
    return groups


def _rows(model: Model, groups: list[_WordList], found: Figures, figure: str) -> list[Row]:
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


def _signature(model: Model, lists: dict[str, _WordList], seed: int) -> Row:
    return {
        **{role: list(each.known.values()) for role, each in lists.items()},
        "missing": [word for each in lists.values() for word in each.missing],
        "seed": seed,
        "model": signatures([model])[model.name],
        "revisions": revisions("neighbors", "resampling", "association"),
    }


def _defined(value: float) -> float | None:
    return None if np.isnan(value) else float(value)
