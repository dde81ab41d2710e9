"""How well a model's cosines follow people's ratings of word pairs."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np

from corsimtools.base.errors import CorsimError, remark, unknown, wrong_type
from corsimtools.base.files.sources import PathLike, Source, name_sources
from corsimtools.base.hashing import fingerprint
from corsimtools.base.revisions import revisions
from corsimtools.base.statistics import correlation_interval, pearson, spearman
from corsimtools.base.tables.table import Row, Table
from corsimtools.embeddings.formats import ModelLike, as_models, is_path
from corsimtools.embeddings.matrices import row_products
from corsimtools.embeddings.model import Model
from corsimtools.evaluation.gold import Gold, all_entries, read_gold
from corsimtools.evaluation.neighbors import signatures
from corsimtools.text.normalization import Normalization
from corsimtools.text.reader import DEFAULT_READING, Reading

if TYPE_CHECKING:
    from corsimtools.text.corpus import Corpora

OOV_POLICIES = ("skip", "zero", "subword")
GoldLike = Gold | PathLike | Source


def wordsim(
    models: ModelLike | Iterable[ModelLike],
    golds: GoldLike | Iterable[GoldLike] = (),
    oov: str = "skip",
    normalization: Normalization | None = None,
    held_out: "Corpora | None" = None,
    reading: Reading = DEFAULT_READING,
    seed: int = 0,
) -> Table:
    """A row for each model and gold file. A pair with an unknown word is skipped, scored 0, or scored by subwords.

    `held_out` is a corpus that the models were not trained on, to draw pairs from, and `reading` is for it.
    """
    if oov not in OOV_POLICIES:
        raise unknown("--oov", oov, OOV_POLICIES)
    datasets = as_golds(golds)
    if held_out is not None:
        loaded = as_models(models, normalization)
        datasets.append(_held_out(loaded, held_out, reading, seed))
    elif datasets:
        loaded = as_models(models, normalization, only=all_entries(datasets))
    else:
        raise CorsimError("there is nothing to score on; give a gold file with --pairs, or other text with --held-out")
    rows, covered = [], False
    for model, gold in product(loaded, datasets):
        values = _reported_cosines(model, gold, oov)
        covered = covered or not np.isnan(values).all()
        scores = score(gold, np.nan_to_num(values) if oov == "zero" else values)
        rows.append({"model": model.name, "dataset": gold.name, **scores})
    if not covered:
        raise CorsimError(
            f"{loaded[0].name}: knows both words of none of the {len(datasets[0].pairs):,} pairs in "
            f"{datasets[0].name}; check that they are in one language, or train with a lower --min-count"
        )
    settings: Row = {"oov": oov, "models": signatures(loaded), **gold_signature(datasets)}
    settings["revisions"] = revisions("neighbors", "wordsim")
    if held_out is not None:
        settings |= {"seed": seed, "revisions": revisions("neighbors", "wordsim", "held-out")}
    return Table("wordsim", ("model", "dataset"), rows, settings)


def _held_out(models: list[Model], corpus: "Corpora", reading: Reading, seed: int) -> Gold:
    from corsimtools.evaluation.held_out import pairs_for_models
    from corsimtools.text.corpus import Corpus, read_corpus

    if not isinstance(corpus, Corpus):
        corpus = read_corpus(corpus, reading, normalization=models[0].normalization.current())
    return pairs_for_models(models, corpus, seed)


def as_golds(golds: GoldLike | Iterable[GoldLike]) -> list[Gold]:
    """One gold file or many, each read already or a path."""
    given: list[Any] = list(golds) if isinstance(golds, Iterable) and not is_path(golds) else [golds]
    for gold in given:
        if not isinstance(gold, Gold) and not is_path(gold):
            raise wrong_type(gold, "a Gold or the path of a gold file")
    paths = [gold for gold in given if is_path(gold)]
    sources = iter(name_sources(paths) if paths else [])
    return [gold if isinstance(gold, Gold) else read_gold(next(sources)) for gold in given]


def _reported_cosines(model: Model, gold: Gold, oov: str) -> np.ndarray:
    if oov == "subword" and not model.subwords:
        raise CorsimError(f"{model.name}: has no subword vectors; use --oov skip or zero, or a fastText model")
    values = cosines(model, gold, oov == "subword")
    if missing := int(np.isnan(values).sum()):
        done = "scored as 0" if oov == "zero" else "skipped"
        remark(f"{model.name}: {missing:,} of {len(values):,} pairs in {gold.name} have an unknown word, {done}")
    return values


def gold_signature(golds: Sequence[Gold]) -> Row:
    return {"datasets": {gold.name: fingerprint(gold.pairs, gold.scores.tolist()) for gold in golds}}


def cosines(model: Model, gold: Gold, subword: bool = False) -> np.ndarray:
    """The cosine of each pair; NaN where the model lacks a word."""
    gold = replace(gold, pairs=model.lexicon.with_tags(gold.pairs, gold.tags))
    entries = {entry: number for number, entry in enumerate(all_entries([gold]))}
    vectors, found, _ = model.lookup(list(entries), subword)
    first, second = np.array([[entries[word] for word in pair] for pair in gold.pairs]).T
    # Rounded, so that pairs of a word with itself tie.
    return np.where(found[first] & found[second], row_products(vectors[first], vectors[second]).round(12), np.nan)


def held_out_score(model: Model, pairs: Gold) -> float | None:
    """A pair that a model has no vectors for counts as unrelated, so that all models are scored on the same pairs."""
    return spearman(pairs.scores, np.nan_to_num(cosines(model, pairs)))


def score(gold: Gold, values: np.ndarray) -> Row:
    """Correlations of the gold scores with those values that are not NaN. The interval is Spearman's."""
    scored = ~np.isnan(values)
    x, y = gold.scores[scored], values[scored]
    rho = spearman(x, y)
    low, high = correlation_interval(rho, len(x), of_ranks=True)
    return {"spearman": rho, "pearson": pearson(x, y), "low": low, "high": high, "pairs": len(values), "scored": len(x)}
