"""A model's nearest words, with what a reader needs to weigh them."""

from collections.abc import Iterable, Sequence

from corsimtools.base.errors import CorsimError, counted, remark, wrong_type
from corsimtools.base.revisions import revisions
from corsimtools.base.tables.table import Row, Table
from corsimtools.embeddings.formats import ModelLike, as_models
from corsimtools.embeddings.lexicon import Phrase
from corsimtools.embeddings.model import Model, Resamples
from corsimtools.evaluation.calibration import calibration_of, percent_chance
from corsimtools.evaluation.recurrence import gather_evidence, predictors
from corsimtools.evaluation.search import nearest
from corsimtools.text.normalization import Normalization

NEIGHBOURS = 10  # the first paper's number
_COLUMNS = ("model", "word", "rank", "neighbor", "cosine", "count", "neighbor_count", "recurs", "spelling")
_NAMED_WORDS = 10  # in one message


def neighbors(
    model: ModelLike | Iterable[ModelLike],
    words: str | Iterable[str],
    k: int = NEIGHBOURS,
    normalization: Normalization | None = None,
) -> Table:
    """A row for each word and each of its neighbours; with several models, for each model too.

    With resamples, `recurs` is the chance in percent that another corpus of this kind and size lists the neighbour
    too, and `spelling` says whether scrambled text lists it.
    A word outside the vocabulary has count 0. Its neighbours come from its spelling, if the model has subwords.
    """
    check_k(k)
    models, entries = as_models(model, normalization), as_words(words)
    keys: tuple[str, ...] = ("word", "neighbor")
    if len(models) == 1:
        rows = _rows(models[0], entries, k)
        described = {"model": signatures(models)[models[0].name]}
    else:
        keys = ("model", *keys)
        rows = [{"model": each.name, **row} for each in models for row in _rows(each, entries, k)]
        described = {"models": signatures(models)}
    columns = dict.fromkeys(name for name in _COLUMNS if any(name in row for row in rows))
    settings = {"k": k, **described, "revisions": revisions("neighbors", "resampling")}
    return Table("neighbors", keys, [columns | row for row in rows], settings)


def as_words(words: str | Iterable[str]) -> list[str]:
    """One word or many, each once."""
    given = list(words) if isinstance(words, Iterable) and not isinstance(words, str | bytes) else [words]
    for word in given:
        if not isinstance(word, str):
            raise wrong_type(word, "a word or a list of words")
    if not given:
        raise CorsimError("no words; give at least one")
    return list(dict.fromkeys(map(str, given)))


def check_k(k: int) -> None:
    if not hasattr(k, "__index__"):
        raise wrong_type(k, "a whole number of neighbours")
    if k < 1:
        raise CorsimError(f"k is {k}; ask for at least 1 neighbour")


def signatures(models: Sequence[Model]) -> Row:
    described = {}
    for model in models:
        described[model.name] = {**model.settings, "normalization": model.normalization.to_record()}
        if model.resamples:
            described[model.name]["resamples"] = model.resamples.settings
    return described


def listed(words: Sequence[str]) -> str:
    """Some words, for a message."""
    more = f" and {len(words) - _NAMED_WORDS:,} more" if len(words) > _NAMED_WORDS else ""
    return ", ".join(words[:_NAMED_WORDS]) + more


def _rows(model: Model, words: list[str], k: int) -> list[Row]:
    phrases = model.lexicon.phrases(words)
    queries = model.lookup_phrases(phrases, subword=True)
    counts = list(map(model.count, phrases))
    _report_unknown(model, words, queries.found.tolist(), counts)
    rows: list[Row] = []
    for word, count, found in zip(words, counts, nearest(model, queries, k), strict=True):
        for rank, (row, cosine) in enumerate(found, 1):
            uses = None if model.counts is None else int(model.counts[row])
            line = {"word": word, "rank": rank, "neighbor": model.words[row], "cosine": cosine}
            rows.append(line | {"count": count, "neighbor_count": uses})
    for line in rows:
        if model.resamples:
            line["recurs"] = None
        if line["count"] == 0:
            line["spelling"] = True
    if model.resamples and (learnt := [line for line in rows if line["count"]]):
        _add_recurrence(learnt, model, model.resamples, dict(zip(words, phrases, strict=True)), k)
    return rows


def _add_recurrence(rows: list[Row], model: Model, resamples: Resamples, phrases: dict[str, Phrase], k: int) -> None:
    remark(f"{model.name}: {resamples}")
    neighbours = [(phrases[row["word"]], row["rank"], row["neighbor"]) for row in rows]
    evidence = gather_evidence(model, resamples, neighbours, k)
    chances = percent_chance(predictors(evidence, k), calibration_of(model)["neighbors"])
    for row, chance, rank in zip(rows, chances, evidence.control, strict=True):
        row |= {"recurs": int(chance), "spelling": bool(rank <= k)}


def _report_unknown(model: Model, words: list[str], found: list[bool], counts: list[int | None]) -> None:
    missing = [word for word, has_vector in zip(words, found, strict=True) if not has_vector]
    if len(missing) == len(words):
        raise CorsimError(f"{model.name}: has no vector for {listed(missing)}; try commoner words")
    if missing:
        remark(f"{model.name}: skipped {counted(len(missing), 'word')} with no vector: {listed(missing)}")
    if unseen := [word for word, has_vector, n in zip(words, found, counts, strict=True) if has_vector and n == 0]:
        remark(
            f"{model.name}: learnt nothing about {listed(unseen)}, which the corpus had too seldom or never; "
            "those neighbours come from spelling alone"
        )
