"""How far two models agree on words' nearest neighbours."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from corsimtools.base.errors import CorsimError, counted, remark, unknown
from corsimtools.base.files.sources import PathLike
from corsimtools.base.hashing import fingerprint
from corsimtools.base.revisions import revisions
from corsimtools.base.statistics import clip_interval, mean_interval
from corsimtools.base.tables.table import Row, Table
from corsimtools.embeddings.formats import ModelLike, as_models
from corsimtools.embeddings.model import Lookup, Model
from corsimtools.evaluation.neighbors import NEIGHBOURS, check_k, signatures
from corsimtools.evaluation.one_spelling import OneSpelling
from corsimtools.evaluation.search import nearest
from corsimtools.evaluation.targets import Targets, background_targets, given_targets, shared_targets
from corsimtools.similarity.features import TOP_TARGETS
from corsimtools.text.normalization import Normalization
from corsimtools.text.reader import DEFAULT_READING, Reading

OOV_POLICIES = ("skip", "subword")
Neighbourhoods = list[list[str]]  # for each target; empty where the model has no vector for it


class _Side(NamedTuple):
    """What one model says of the targets."""

    name: str
    neighbours: Neighbourhoods
    counts: list[int | None]

    @property
    def unseen(self) -> np.ndarray:
        return np.array([count == 0 for count in self.counts])


def overlap(
    models: Iterable[ModelLike],
    targets: Targets = None,
    k: int = NEIGHBOURS,
    per_word: bool = False,
    top: int | None = None,
    oov: str = "skip",
    background: PathLike | None = None,
    reading: Reading = DEFAULT_READING,
) -> Table:
    """A row for each pair of models, or for each pair and target. Targets default to the commonest shared words.

    A target outside a model's vocabulary stays out of the mean, unless `oov` is "subword". `reading` is for the
    background, and its normalisation for foreign models.
    """
    if oov not in OOV_POLICIES:
        raise unknown("--oov", oov, OOV_POLICIES)
    check_k(k)
    loaded = as_models(models, reading.normalization)
    if len(loaded) < 2:
        raise CorsimError("overlap compares models, so it needs at least two; name another")
    spelling = OneSpelling(loaded)
    respelt = list(map(spelling.model, loaded))
    normalization = min((model.normalization.current() for model in loaded), key=lambda each: each.keep_case)
    if background is not None:
        if targets is not None:
            raise CorsimError("--targets and --background both choose the targets; give one of them")
        targets = background_targets(background, replace(reading, normalization=normalization), top)
    chosen = _distinct(_targets(respelt, targets, normalization, top), spelling)
    words, spelt = list(chosen.values())[:top], list(chosen)[:top]
    sides = [_side(model, spelt, k, per_word or oov == "subword") for model in respelt]
    rows = [row for a, b in combinations(sides, 2) for row in _compared(a, b, words, per_word)]
    settings = {"k": k, "top": len(words), "targets": fingerprint(words), "oov": oov, "models": signatures(loaded)}
    keys = ("a", "b", "word") if per_word else ("a", "b")
    return Table("overlap", keys, rows, settings | {"revisions": revisions("neighbors")})


def neighbourhoods(model: Model, targets: Sequence[str], k: int = NEIGHBOURS) -> Neighbourhoods:
    """Each target's neighbours. A target outside the vocabulary uses its subwords, where the model has them."""
    return _spelt_neighbours(model, model.lookup(targets, subword=True), k)


def agreement(first: Neighbourhoods, second: Neighbourhoods) -> np.ndarray:
    """For each target, the percentage of its neighbours that both models have; NaN where either has none."""
    return np.array(
        [100 * _shared(a, b) / max(len(a), len(b)) if a and b else np.nan for a, b in zip(first, second, strict=True)]
    )


def summary(shares: np.ndarray) -> Row:
    """The mean over the targets that were scored, with an interval for another draw of targets."""
    shares = shares[~np.isnan(shares)]
    low, high = clip_interval(mean_interval(shares), 0.0, 100.0)
    return {"overlap": float(shares.mean()) if len(shares) else None, "low": low, "high": high, "targets": len(shares)}


def _targets(models: list[Model], targets: Targets, normalization: Normalization, top: int | None) -> list[str]:
    if (given := given_targets(targets, normalization)) is not None:
        return given
    if not (shared := shared_targets([model.words for model in models], top or TOP_TARGETS)):
        names = " and ".join(model.name for model in models[:3])
        raise CorsimError(f"{names} share no words; compare models of one language, or give --targets")
    return shared


def _distinct(targets: list[str], spelling: OneSpelling) -> dict[str, str]:
    """Each target's spelling, and the first way in which it was written."""
    distinct: dict[str, str] = {}
    for spelt, target in zip(spelling.targets(targets), targets, strict=True):
        distinct.setdefault(spelt, target)
    if len(distinct) < len(targets):
        remark(f"dropped {counted(len(targets) - len(distinct), 'repeated target')}")
    return distinct


def _side(model: Model, targets: list[str], k: int, subword: bool) -> _Side:
    phrases = model.lexicon.phrases(targets)
    queries = model.lookup_phrases(phrases, subword)
    side = _Side(model.name, _spelt_neighbours(model, queries, k), list(map(model.count, phrases)))
    of_all = f"of {counted(len(targets), 'target')}"
    if skipped := side.neighbours.count([]):
        remark(f"{model.name}: skipped {skipped:,} {of_all}, which it learnt no vector for")
    if by_spelling := np.count_nonzero(side.unseen & queries.found):
        remark(f"{model.name}: {by_spelling:,} {of_all} are outside its vocabulary, and scored by spelling alone")
    if 0 < (longest := max(map(len, side.neighbours))) < k:
        remark(f"{model.name}: has only {counted(longest, 'neighbour')} for a word, fewer than -k {k}")
    return side


def _compared(a: _Side, b: _Side, targets: list[str], per_word: bool) -> list[Row]:
    shares = agreement(a.neighbours, b.neighbours)
    if np.isnan(shares).all():
        raise CorsimError(
            f"{a.name} and {b.name} have vectors for none of the {counted(len(targets), 'target')} in common; "
            "take the targets from text in their language"
        )
    names = {"a": a.name, "b": b.name}
    if not per_word:
        return [names | summary(shares)]
    by_spelling = (a.unseen | b.unseen).tolist()
    return [
        names
        | {"word": targets[at], "overlap": float(shares[at])}
        | {"count_a": a.counts[at], "count_b": b.counts[at], "spelling": by_spelling[at]}
        for at in np.flatnonzero(~np.isnan(shares))
    ]


def _spelt_neighbours(model: Model, queries: Lookup, k: int) -> Neighbourhoods:
    spellings = model.words if model.lexicon.style else model.spellings
    return [[spellings[row] for row, _ in rows] for rows in nearest(model, queries, k)]


def _shared(a: list[str], b: list[str]) -> int:
    distinct = set(a)  # a foreign model's `Rye` and `rye` are both spelt `rye`
    return len(distinct.intersection(b)) if len(distinct) == len(a) else (Counter(a) & Counter(b)).total()
