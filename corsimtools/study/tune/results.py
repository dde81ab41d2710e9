"""What `tune` and `transfer` both report: a model's rows, and the signature."""

from collections.abc import Iterable, Sequence

from corsimtools.base.revisions import revisions
from corsimtools.base.tables.table import Row
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.trainer import revisions_behind
from corsimtools.evaluation.gold import Gold
from corsimtools.evaluation.wordsim import gold_signature, score
from corsimtools.study.tune.scoring import Cosines
from corsimtools.study.tune.selection import ModelSelection
from corsimtools.text.corpus import Corpus


def model_rows(golds: Sequence[Gold], cosines: Cosines, selection: ModelSelection, model: int) -> list[Row]:
    """For each gold file, what `wordsim` gives, and then the model's score on the pairs that every model covers."""
    rows = []
    for gold, values in zip(golds, cosines, strict=True):
        scores = score(gold, values)
        del scores["pearson"]
        rows.append({"dataset": gold.name} | scores | selection.common(model, gold))
    return rows


def signature(corpus: Corpus, golds: Sequence[Gold], models: Iterable[Settings], seed: int) -> Row:
    text = {"corpus": corpus.fingerprint, "words": len(corpus), "normalization": corpus.normalization.to_record()}
    methods = revisions("sampling", "neighbors", "wordsim", "held-out", "tuning")
    for settings in models:
        methods |= revisions_behind(settings)
    return {**text, "seed": seed, "oov": "skip", **gold_signature(golds), "revisions": methods}
