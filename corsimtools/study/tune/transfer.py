"""Presets side by side on one language, and over slices of its text: the second paper's Tables 3 to 5 and Figure 1."""

from collections.abc import Mapping, Sequence

from corsimtools.base.executor import Executor
from corsimtools.base.files.sources import PathLike
from corsimtools.base.tables.table import Row, Table
from corsimtools.embeddings.model import Model
from corsimtools.embeddings.settings import Settings, read_preset
from corsimtools.evaluation.gold import Gold
from corsimtools.evaluation.wordsim import cosines
from corsimtools.study.tune.scoring import score_runs
from corsimtools.study.tune.selection import Contest
from corsimtools.study.tune.tuning import results, signature
from corsimtools.text.corpus import Corpus
from corsimtools.text.sampling import sentence_slice


def transfer(
    corpus: Corpus,
    golds: Sequence[Gold],
    presets: Mapping[str, str],
    pretrained: Sequence[Model] = (),
    slices: Sequence[float] = (),
    seed: int = 0,
    executor: Executor | None = None,
    cache: PathLike | None = None,
) -> Table:
    """A row for each preset, model, share of the text and gold file. `presets` maps labels to names or files.

    The last preset is the one on trial. It chooses the models and whatever the others leave open, such as the
    dimension; it alone is trained on the slices; and `lead` is how far it is ahead of the row, on all the gold files.
    """
    *_, trial = presets
    options = {name: read_preset(preset)[1] for name, preset in presets.items()}
    texts = {share: sentence_slice(corpus, share, seed) for share in sorted(set(slices) - {1})} | {1.0: corpus}
    runs = {
        (name, model, share): (text, Settings.of(model, seed=seed, **(chosen | preset[model])))
        for name, preset in options.items()
        for model, chosen in options[trial].items()
        for share, text in texts.items()
        if model in preset and (share == 1 or name == trial)
    }
    values = dict(zip(runs, score_runs(list(runs.values()), golds, executor or Executor(), cache), strict=True))
    values |= {("pretrained", model.name, 1.0): [cosines(model, gold) for gold in golds] for model in pretrained}
    rows: list[Row] = []
    for share, text in reversed(texts.items()):
        keys = [key for key in values if key[2] == share]
        contest = Contest(golds, [values[key] for key in keys], seed)
        for at, (name, model, _) in enumerate(keys):
            rival = keys.index((trial, model if name in presets else next(iter(options[trial])), share))
            lead = contest.lead(rival, at) if rival != at and contest.files else {}
            head = {"preset": name, "model": model, "share": share, "words": len(text) if name in presets else None}
            tail = {"lead": lead.get("lead"), "lead_low": lead.get("low"), "lead_high": lead.get("high")}
            rows += [head | row | tail for row in results(golds, values[name, model, share], contest, at)]
    trained = {f"{name} {model}": settings.options() for (name, model, _), (_, settings) in runs.items()}
    return Table("transfer", ("preset", "model", "share", "dataset"), rows, signature(corpus, golds, seed) | trained)
