"""How well a model's cosines follow people's ratings of word pairs."""

from collections.abc import Sequence

import numpy as np

from corsimtools.base.errors import CorsimError, remark, unknown
from corsimtools.base.hashing import fingerprint
from corsimtools.base.revisions import revisions
from corsimtools.base.statistics import correlation_interval, pearson, spearman
from corsimtools.base.tables.table import Row, Table
from corsimtools.embeddings.matrices import row_products
from corsimtools.embeddings.model import Model
from corsimtools.evaluation.gold import Gold, all_entries
from corsimtools.evaluation.overlap import signatures

OOV_POLICIES = ("skip", "zero", "subword")


def wordsim(models: Sequence[Model], golds: Sequence[Gold], oov: str = "skip") -> Table:
    """A row for each model and gold file. A pair with an unknown word is skipped, scored 0, or scored by subwords."""
    if oov not in OOV_POLICIES:
        raise unknown("--oov", oov, OOV_POLICIES)
    rows, covered = [], False
    for model in models:
        if oov == "subword" and not model.subwords:
            raise CorsimError(f"{model.name}: has no subword vectors; use --oov skip or zero, or a fastText model")
        for gold in golds:
            values = cosines(model, gold, oov == "subword")
            if missing := int(np.isnan(values).sum()):
                done = "scored as 0" if oov == "zero" else "skipped"
                remark(
                    f"{model.name}: {missing:,} of {len(values):,} pairs in {gold.name} have an unknown word, {done}"
                )
            covered = covered or missing < len(values)
            rows.append(
                {
                    "model": model.name,
                    "dataset": gold.name,
                    **score(gold, np.nan_to_num(values) if oov == "zero" else values),
                }
            )
    if not covered:
        raise CorsimError(
            f"{models[0].name}: knows both words of none of the {len(golds[0].pairs):,} pairs in {golds[0].name}; "
            "check that they are in one language, or train with a lower --min-count"
        )
    settings = {"oov": oov, "models": signatures(models), **gold_signature(golds)}
    return Table("wordsim", ("model", "dataset"), rows, settings | {"revisions": revisions("neighbors", "wordsim")})


def gold_signature(golds: Sequence[Gold]) -> Row:
    return {"datasets": {gold.name: fingerprint(gold.pairs, gold.scores.tolist()) for gold in golds}}


def cosines(model: Model, gold: Gold, subword: bool = False) -> np.ndarray:
    """The cosine of each pair; NaN where the model lacks a word."""
    entries = {entry: number for number, entry in enumerate(all_entries([gold]))}
    vectors, found, _ = model.lookup(list(entries), subword)
    first, second = np.array([[entries[word] for word in pair] for pair in gold.pairs]).T
    # Rounded, so that pairs of a word with itself tie.
    return np.where(found[first] & found[second], row_products(vectors[first], vectors[second]).round(12), np.nan)


def score(gold: Gold, values: np.ndarray) -> Row:
    """Correlations of the gold scores with those values that are not NaN. The interval is Spearman's."""
    scored = ~np.isnan(values)
    x, y = gold.scores[scored], values[scored]
    rho = spearman(x, y)
    low, high = correlation_interval(rho, len(x), of_ranks=True)
    return {"spearman": rho, "pearson": pearson(x, y), "low": low, "high": high, "pairs": len(values), "scored": len(x)}
