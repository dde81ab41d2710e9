"""The search for the best model and settings, after Bhatia, Aggarwal and Vaidya (2021)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from corsimtools.base.errors import CorsimError, remark, wrong_type
from corsimtools.base.executor import Executor
from corsimtools.base.files.config import write_yaml
from corsimtools.base.files.sources import PathLike
from corsimtools.base.tables.table import Row, Table, display, grouped, signed_json
from corsimtools.embeddings.model import Model
from corsimtools.embeddings.settings import MODELS, Settings
from corsimtools.embeddings.vocabulary import Vocabulary
from corsimtools.evaluation.gold import Gold
from corsimtools.evaluation.wordsim import as_golds, cosines
from corsimtools.study.tune.criterion import Golds, text_and_pairs
from corsimtools.study.tune.grid import Grid, checked_grid, configurations, presets_like, varied_options
from corsimtools.study.tune.results import model_rows, signature
from corsimtools.study.tune.scoring import Cosines, score_runs
from corsimtools.study.tune.selection import LEAST_PAIRS, ModelSelection
from corsimtools.text.corpus import Corpora, Corpus, read_corpus

_COLUMNS = ("dim", "win", "cds", "neg", "eig", "add-context")  # the paper's options, which always have a column


@dataclass(frozen=True, repr=False)
class Tuning:
    grid: Table  # a row for each configuration and gold file
    winners: Table  # each model's best, the overall winner first
    leads: Table  # the winner against the runner-up, the other models' best, and each preset
    effects: Table  # each value of each option, averaged over the rest of the grid
    best: dict[str, Settings]
    cross_validated: float | None  # of choosing among all the models

    @property
    def winner(self) -> Settings:
        return next(iter(self.best.values()))

    def __repr__(self) -> str:
        return f"<Tuning: {self.winner.to_flags()} wins with {display(self.winners.rows[0]['best'])}>"

    def _repr_html_(self) -> str:
        return self.winners._repr_html_()

    def to_preset(self) -> str:
        """A file for `train --preset`."""
        return write_yaml({"model": self.winner.model, **{name: best.options() for name, best in self.best.items()}})

    def to_json(self, with_grid: bool = True) -> str:
        winner = self.winners.rows[0] | {"cross_validated": self.cross_validated}
        tables = [self.winners, self.leads, self.effects]
        if with_grid:
            tables.append(self.grid)
        return signed_json({"winner": winner, **{table.name: table.nested() for table in tables}}, self.grid.settings)

    def to_text(self) -> str:
        best = display(self.winners.rows[0]["best"])
        checked = "too few pairs to be" if self.cross_validated is None else display(self.cross_validated)
        return (
            f"the best is {self.winner.to_flags()}, with {best} on the pairs that chose it and {checked} "
            f"cross-validated\n\n{self.winners.to_aligned()}\n"
            f"Its lead, under a paired bootstrap:\n{self.leads.to_aligned()}\n"
            f"Each value's average effect:\n{self.effects.to_aligned()}"
        ).rstrip()


def tune(
    corpus: Corpora,
    golds: Golds = None,
    grid: Grid | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    cache: PathLike | None = None,
    **values: Any,
) -> Tuning:
    """Score every configuration of the grid, whose values may be keywords too: `tune(corpus, model="svd", win=[2, 5])`.

    With gold files the default grid is the paper's. Without, it has every model, and the pairs come from held-out text.
    With `cache`, an interrupted run resumes.
    """
    if not isinstance(grid, Mapping | None):
        raise wrong_type(grid, "a grid such as {'win': [2, 5]}")
    given, datasets = checked_grid({**(grid or {}), **values}, "grid"), as_golds(golds or ())
    tried = configurations(given if datasets else {"model": list(MODELS)} | given, seed)
    min_count = max(settings.min_count for settings in tried)
    text, datasets = text_and_pairs(read_corpus(corpus), datasets, min_count, seed)
    _check_coverage(text, datasets, min_count)
    presets = _presets_beside(tried)
    runs = [(text, settings) for settings in [*tried, *presets.values()]]
    cosines_of = score_runs(runs, datasets, executor or Executor(), cache)
    selection = ModelSelection(datasets, cosines_of, seed)
    _check_shared_pairs(selection, datasets, text)
    ranking = selection.ranking(range(len(tried)))
    by_model = grouped(ranking, lambda at: tried[at].model)
    return Tuning(
        grid=_grid(text, datasets, tried, cosines_of, selection),
        winners=Table("winners", ("model",), _winners(tried, selection, by_model)),
        leads=Table("leads", ("against",), _leads(selection, ranking, by_model, list(presets))),
        effects=Table("effects", ("model", "option", "value"), _effects(tried, selection.scores[: len(tried)])),
        best={model: tried[ranked[0]] for model, ranked in by_model.items()},
        cross_validated=selection.cross_validated(range(len(tried))),
    )


def _first_of_each_model(tried: list[Settings]) -> list[Settings]:
    return [same[0] for same in grouped(tried, lambda settings: settings.model).values()]


def _presets_beside(tried: list[Settings]) -> dict[str, Settings]:
    """What the winner is set against, by labels such as `vanilla svd`."""
    presets: dict[str, Settings] = {}
    for first in _first_of_each_model(tried):
        presets |= {f"{name} {first.model}": settings for name, settings in presets_like(first).items()}
    return presets


def _grid(
    text: Corpus, golds: list[Gold], tried: list[Settings], cosines_of: list[Cosines], selection: ModelSelection
) -> Table:
    """Options that have no column are the same throughout a model's rows, and go into the signature."""
    columns = _option_columns(tried)
    described = [_described(settings, columns) for settings in tried]
    rows = []
    for at, options in enumerate(described):
        rows += [options | scores for scores in model_rows(golds, cosines_of[at], selection, at)]
    fixed = {first.model: _other_options(first, columns) for first in _first_of_each_model(tried)}
    return Table("grid", (*described[0], "dataset"), rows, signature(text, golds, tried, selection.seed) | fixed)


def _winners(tried: list[Settings], selection: ModelSelection, by_model: dict[str, list[int]]) -> list[Row]:
    columns, rows = _option_columns(tried), []
    for ranked in by_model.values():
        scores = {"best": selection.scores[ranked[0]], "cross_validated": selection.cross_validated(sorted(ranked))}
        rows.append(_described(tried[ranked[0]], columns) | scores)
    return rows


def _option_columns(tried: list[Settings]) -> list[str]:
    return [*_COLUMNS, *(name for name in varied_options(tried) if name not in _COLUMNS)]


def _described(settings: Settings, columns: list[str]) -> Row:
    return {"model": settings.model} | {name.replace("-", "_"): settings.options().get(name) for name in columns}


def _other_options(settings: Settings, columns: list[str]) -> Row:
    return {name: value for name, value in settings.options().items() if name not in columns}


def _leads(
    selection: ModelSelection, ranking: list[int], by_model: dict[str, list[int]], presets: list[str]
) -> list[Row]:
    """The presets' models follow the grid's in the selection."""
    rivals = {"runner-up": ranking[1]} if len(ranking) > 1 else {}
    rivals |= {f"best {model}": own[0] for model, own in by_model.items() if own[0] != ranking[0]}
    rivals |= {name: at for at, name in enumerate(presets, len(ranking))}
    return [
        {"against": name, "score": selection.scores[at], **selection.lead(ranking[0], at)}
        for name, at in rivals.items()
    ]


def _check_shared_pairs(selection: ModelSelection, golds: Sequence[Gold], corpus: Corpus) -> None:
    if not selection.files:
        raise CorsimError(f"{corpus.name}: fewer than {LEAST_PAIRS} pairs have vectors in every model; lower --neg")
    for gold in golds:
        if gold.name not in selection.files:
            remark(f"{gold.name}: has no say in the winner, as under {LEAST_PAIRS} of its pairs are in every model")


def _check_coverage(corpus: Corpus, golds: Sequence[Gold], min_count: int) -> None:
    """Before any training, by a model that has the right words and nothing else."""
    words = Vocabulary.of(corpus, min_count).words
    blank = Model(corpus.name, words, np.ones((len(words), 1), np.float32), corpus.normalization)
    covered = max(int(np.isfinite(cosines(blank, gold)).sum()) for gold in golds)
    if covered < LEAST_PAIRS:
        raise CorsimError(
            f"{corpus.name}: has both words of only {covered} pairs at --min-count {min_count}, and tuning needs "
            f"{LEAST_PAIRS}; check that the gold file is in its language, add text or lower --min-count"
        )


def _effects(tried: list[Settings], scores: np.ndarray) -> list[Row]:
    rows = []
    for model, members in grouped(tried, lambda settings: settings.model).items():
        own = scores[[settings.model == model for settings in tried]]
        for option in varied_options(members):
            values = [settings.options()[option] for settings in members]
            for value in dict.fromkeys(values):
                mean = own[np.array(values) == value].mean()
                row = {"model": model, "option": option, "value": display(value, exact=True)}
                rows.append(row | {"mean": mean, "effect": mean - own.mean()})
    return rows
