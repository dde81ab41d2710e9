"""The second paper's search for the best PPMI, SVD and SGNS settings (Bhatia, Aggarwal and Vaidya 2021)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from corsimtools.base.errors import CorsimError, remark
from corsimtools.base.executor import Executor
from corsimtools.base.files.config import write_yaml
from corsimtools.base.files.sources import PathLike
from corsimtools.base.tables.table import Row, Table, display, signed_json
from corsimtools.embeddings.model import Model
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.vocabulary import Vocabulary
from corsimtools.evaluation.gold import Gold
from corsimtools.evaluation.wordsim import cosines, gold_signature, score
from corsimtools.study.tune.grid import Grid, configurations, presets_like, varied_options
from corsimtools.study.tune.scoring import Cosines, score_runs
from corsimtools.study.tune.selection import LEAST_PAIRS, Contest
from corsimtools.text.corpus import Corpus

_COLUMNS = ("dim", "win", "cds", "neg", "eig", "add-context")


@dataclass(frozen=True)
class Tuning:
    grid: Table  # a row for each configuration and gold file
    winners: Table  # each model's best, the overall winner first
    leads: Table  # the winner against the runner-up, the other models' best, and each preset
    effects: Table  # each value of each option, averaged over the rest of the grid
    best: dict[str, Settings]
    cross_validated: float | None  # of choosing among all the models

    def to_preset(self) -> str:
        """A file for `train --preset`."""
        return write_yaml(
            {"model": next(iter(self.best)), **{name: best.options() for name, best in self.best.items()}}
        )

    def to_json(self, with_grid: bool = True) -> str:
        winner = self.winners.rows[0] | {"cross_validated": self.cross_validated}
        tables = [self.winners, self.leads, self.effects, *[self.grid] * with_grid]
        return signed_json({"winner": winner, **{table.name: table.nested() for table in tables}}, self.grid.settings)

    def to_text(self) -> str:
        winner = self.winners.rows[0]
        return (
            f"the best is {next(iter(self.best.values())).to_flags()}, with {display(winner['best'])} on the "
            "pairs that "
            f"chose it and {display(self.cross_validated) or 'too few pairs to be'} cross-validated\n\n"
            f"{self.winners.to_aligned()}\nIts lead, under a paired bootstrap:\n{self.leads.to_aligned()}\n"
            f"Each value's average effect:\n{self.effects.to_aligned()}"
        ).rstrip()


def tune(
    corpus: Corpus,
    golds: Sequence[Gold],
    grid: Grid | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    cache: PathLike | None = None,
) -> Tuning:
    """Score every configuration of the grid, by default the paper's. With `cache`, an interrupted run resumes."""
    tried = configurations(grid or {}, seed)
    _check_coverage(corpus, golds, max(settings.min_count for settings in tried))
    firsts = {settings.model: settings for settings in reversed(tried)}
    presets = {
        f"{name} {model}": each for model in reversed(firsts) for name, each in presets_like(firsts[model]).items()
    }
    everything = [*tried, *presets.values()]
    values = score_runs([(corpus, settings) for settings in everything], golds, executor or Executor(), cache)
    contest = Contest(golds, values, seed)
    if not contest.files:
        raise CorsimError(
            f"{corpus.name}: fewer than {LEAST_PAIRS} pairs have vectors in every model; try a lower --neg"
        )
    for gold in golds:
        if gold.name not in contest.files:
            remark(
                f"{gold.name}: has no say in the winner, as fewer than {LEAST_PAIRS} of its pairs are in every model"
            )
    columns = [*_COLUMNS, *(name for name in varied_options(tried) if name not in _COLUMNS)]
    described = [{"model": s.model} | {n.replace("-", "_"): s.options().get(n) for n in columns} for s in tried]
    rows = [row | result for at, row in enumerate(described) for result in results(golds, values[at], contest, at)]
    ranking = contest.ranking(range(len(tried)))
    members = {tried[at].model: [other for other in ranking if tried[other].model == tried[at].model] for at in ranking}
    winners = [
        described[among[0]]
        | {"best": contest.scores[among[0]], "cross_validated": contest.cross_validated(sorted(among))}
        for among in members.values()
    ]
    rivals = dict(zip(["runner-up"], ranking[1:], strict=False)) | {
        f"best {name}": at[0] for name, at in list(members.items())[1:]
    }
    rivals |= {name: len(tried) + at for at, name in enumerate(presets)}
    leads = [
        {"against": name, "score": contest.scores[at], **contest.lead(ranking[0], at)} for name, at in rivals.items()
    ]
    fixed = {model: {n: v for n, v in first.options().items() if n not in columns} for model, first in firsts.items()}
    return Tuning(
        Table("grid", (*described[0], "dataset"), rows, signature(corpus, golds, seed) | fixed),
        Table("winners", ("model",), winners),
        Table("leads", ("against",), leads),
        Table("effects", ("model", "option", "value"), _effects(tried, contest.scores[: len(tried)])),
        {model: tried[among[0]] for model, among in members.items()},
        contest.cross_validated(range(len(tried))),
    )


def results(golds: Sequence[Gold], values: Cosines, contest: Contest, model: int) -> list[Row]:
    """One model's rows: what `wordsim` gives, and then its score on the pairs that every model covers."""
    return [
        {"dataset": gold.name}
        | {k: v for k, v in score(gold, each).items() if k != "pearson"}
        | contest.common(model, gold)
        for gold, each in zip(golds, values, strict=True)
    ]


def signature(corpus: Corpus, golds: Sequence[Gold], seed: int) -> Row:
    text = {"corpus": corpus.fingerprint, "words": len(corpus), "normalization": corpus.normalization.to_record()}
    return {**text, "seed": seed, "oov": "skip", **gold_signature(golds)}


def _check_coverage(corpus: Corpus, golds: Sequence[Gold], min_count: int) -> None:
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
    for model in dict.fromkeys(settings.model for settings in tried):
        members = [settings for settings in tried if settings.model == model]
        own = scores[[settings.model == model for settings in tried]]
        for option in varied_options(members):
            values = [settings.options()[option] for settings in members]
            for value in dict.fromkeys(values):
                mean = own[np.array(values) == value].mean()
                row = {"model": model, "option": option, "value": display(value, exact=True)}
                rows.append(row | {"mean": mean, "effect": mean - own.mean()})
    return rows
