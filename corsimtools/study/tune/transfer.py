"""Presets side by side on one language, and over slices of its text: the second paper's Tables 3 to 5 and Figure 1."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from corsimtools.base.executor import Executor
from corsimtools.base.files.sources import PathLike
from corsimtools.base.tables.table import Row, Table
from corsimtools.embeddings.formats import ModelLike, as_models
from corsimtools.embeddings.settings import Settings, read_preset
from corsimtools.evaluation.gold import Gold, all_entries
from corsimtools.evaluation.wordsim import as_golds, cosines
from corsimtools.study.tune.criterion import Golds, text_and_pairs
from corsimtools.study.tune.results import model_rows, signature
from corsimtools.study.tune.scoring import Cosines, score_runs
from corsimtools.study.tune.selection import ModelSelection
from corsimtools.text.corpus import Corpora, read_corpus
from corsimtools.text.sampling import sentence_slice

BASELINES = {"vanilla": "vanilla", "levy2015": "levy2015"}


class Key(NamedTuple):
    preset: str  # its label
    model: str
    share: float  # of the text


def transfer(
    corpus: Corpora,
    golds: Golds = None,
    presets: Mapping[str, str] | PathLike = "bhatia2021",
    pretrained: Iterable[ModelLike] = (),
    slices: Sequence[float] = (),
    seed: int = 0,
    executor: Executor | None = None,
    cache: PathLike | None = None,
) -> Table:
    """A row for each preset, model, share of the text and gold file. Without gold files, pairs are held out.

    `presets` is the preset on trial, to set beside the baselines; or it maps labels to presets, the last on trial. That
    one chooses the models and whatever the others leave open, such as the dimension; it alone is trained on the slices;
    and `lead` is how far it is ahead of the row, on all the gold files.
    """
    labelled = presets if isinstance(presets, Mapping) else BASELINES | {"tuned": os.fspath(presets)}
    *_, trial = labelled
    chosen = _settings_of(labelled, trial, seed)
    min_count = max(settings.min_count for settings in chosen.values())
    whole, datasets = text_and_pairs(read_corpus(corpus), as_golds(golds or ()), min_count, seed)
    shares = sorted(set(slices) - {1}, reverse=True)
    texts = {1.0: whole} | {share: sentence_slice(whole, share, seed) for share in shares}
    runs = {
        Key(name, model, share): (text, settings)
        for (name, model), settings in chosen.items()
        for share, text in texts.items()
        if share == 1 or name == trial
    }
    values = dict(zip(runs, score_runs(list(runs.values()), datasets, executor or Executor(), cache), strict=True))
    if pretrained:
        for model in as_models(pretrained, whole.normalization, all_entries(datasets)):
            values[Key("pretrained", model.name, 1.0)] = [cosines(model, gold) for gold in datasets]
    rows: list[Row] = []
    for share, text in texts.items():
        of_share = {key: each for key, each in values.items() if key.share == share}
        rows += _rows(of_share, datasets, trial, len(text), seed)
    trained = {f"{name} {model}": settings.options() for (name, model), settings in chosen.items()}
    keys = "preset", "model", "share", "dataset"
    return Table("transfer", keys, rows, signature(whole, datasets, chosen.values(), seed) | trained)


def _settings_of(presets: Mapping[str, str], trial: str, seed: int) -> dict[tuple[str, str], Settings]:
    options = {name: read_preset(preset)[1] for name, preset in presets.items()}
    return {
        (name, model): Settings.of(model, seed=seed, **(on_trial | preset[model]))
        for name, preset in options.items()
        for model, on_trial in options[trial].items()
        if model in preset
    }


def _rows(values: dict[Key, Cosines], golds: list[Gold], trial: str, words: int, seed: int) -> Iterator[Row]:
    """For one share of the text. Pretrained vectors are set against the first model of the preset on trial."""
    selection = ModelSelection(golds, list(values.values()), seed)
    on_trial = {model: at for at, (name, model, _) in enumerate(values) if name == trial}
    for at, ((name, model, share), own) in enumerate(values.items()):
        is_pretrained = name == "pretrained"
        rival = next(iter(on_trial.values())) if is_pretrained else on_trial[model]
        lead = selection.lead(rival, at) if rival != at and selection.files else {}
        head = {"preset": name, "model": model, "share": share, "words": None if is_pretrained else words}
        tail = {"lead": lead.get("lead"), "lead_low": lead.get("low"), "lead_high": lead.get("high")}
        yield from (head | row | tail for row in model_rows(golds, own, selection, at))
