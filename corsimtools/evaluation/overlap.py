"""How far two models agree on words' nearest neighbours."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.hashing import fingerprint
from corsimtools.base.revisions import revisions
from corsimtools.base.statistics import clip_interval, mean_interval
from corsimtools.base.tables.table import Row, Table
from corsimtools.embeddings.model import Model
from corsimtools.evaluation.neighbors import nearest
from corsimtools.evaluation.targets import shared_targets
from corsimtools.similarity.features import TOP_TARGETS
from corsimtools.text.spelling.tokenizer import Tokenizer

NEIGHBOURS = 10
Neighbourhoods = list[list[str]]  # for each target; empty where the model has no vector for it


def overlap(
    models: Sequence[Model],
    targets: Sequence[str] | None = None,
    k: int = NEIGHBOURS,
    per_word: bool = False,
    top: int | None = None,
) -> Table:
    """A row for each pair of models, or for each pair and target. Targets default to the commonest shared words."""
    if len(models) < 2:
        raise CorsimError("overlap compares models, so it needs at least two; name another")
    if targets is None and not (targets := shared_targets([model.spellings for model in models], top or TOP_TARGETS)):
        names = " and ".join(model.name for model in models[:3])
        raise CorsimError(f"{names} share no words; compare models of one language, or give --targets")
    targets = _distinct(targets, models[0])[:top]
    found = [neighbourhoods(model, targets, k) for model in models]
    rows: list[Row] = []
    for (a, first), (b, second) in combinations(zip(models, found, strict=True), 2):
        shares = agreement(first, second)
        if np.isnan(shares).all():
            raise CorsimError(
                f"{a.name} and {b.name} have vectors for none of the {counted(len(targets), 'target')} in common; "
                "take the targets from text in their language"
            )
        scored = [{"word": w, "overlap": s} for w, s in zip(targets, shares.tolist(), strict=True) if s == s]
        rows += [{"a": a.name, "b": b.name, **row} for row in (scored if per_word else [summary(shares)])]
    for model, lists in zip(models, found, strict=True):
        if skipped := lists.count([]):
            remark(
                f"{model.name}: skipped {skipped:,} of {counted(len(targets), 'target')}, which it has no vector for"
            )
        if 0 < (most := max(map(len, lists))) < k:
            remark(f"{model.name}: has only {counted(most, 'neighbour')} for a word, fewer than -k {k}")
    settings = {"k": k, "top": len(targets), "targets": fingerprint(targets), "models": signatures(models)}
    settings["revisions"] = revisions("neighbors")
    return Table("overlap", ("a", "b", "word")[: 2 + per_word], rows, settings)


def signatures(models: Sequence[Model]) -> Row:
    return {model.name: {**model.settings, "normalization": model.normalization.to_record()} for model in models}


def neighbourhoods(model: Model, targets: Sequence[str], k: int = NEIGHBOURS) -> Neighbourhoods:
    """Each target's neighbours. A target outside the vocabulary uses its subwords, where the model has them."""
    return [
        [model.spellings[row] for row, _ in rows] for rows in nearest(model, model.lookup(targets, subword=True), k)
    ]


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


def _shared(a: list[str], b: list[str]) -> int:
    distinct = set(a)  # a foreign model's `Rye` and `rye` are both spelt `rye`
    return len(distinct.intersection(b)) if len(distinct) == len(a) else (Counter(a) & Counter(b)).total()


def _distinct(targets: Sequence[str], model: Model) -> list[str]:
    spellings: dict[str, str] = {}
    for spelling, target in zip(Tokenizer(model.normalization).respell(targets), targets, strict=True):
        spellings.setdefault(spelling, target)
    if len(spellings) < len(targets):
        remark(f"dropped {counted(len(targets) - len(spellings), 'repeated target')}")
    return list(spellings.values())
