"""Gathers every language's scores into the study's tables and metrics."""

import json
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.writing import write_text
from corsimtools.base.revisions import REVISIONS
from corsimtools.base.tables.table import Row, Table
from corsimtools.similarity.chunks import HOMOGENEITY_CHUNKS
from corsimtools.similarity.registers import LEAST_CHUNKS
from corsimtools.study.pipeline.correlations import correlations
from corsimtools.study.pipeline.experiments import Experiments, Tree, leaves
from corsimtools.study.pipeline.metrics import headline_metrics
from corsimtools.study.pipeline.params import Params
from corsimtools.study.pipeline.results import Results
from corsimtools.study.pipeline.samples import MANIFEST


def summarize(params: Params) -> None:
    results = _results(params)
    write_text("results/study.json", results.to_json())
    for name, rows in results.tables.items():
        if rows:
            write_text(f"results/tables/{name}.tsv", Table(name, (), _with_all_columns(rows)).to_tsv())
    for name, metrics in headline_metrics(results).items():
        write_text(f"metrics/{name}.json", json.dumps(metrics, indent=2, ensure_ascii=False) + "\n")


def _results(params: Params) -> Results:
    tables: defaultdict[str, list[Row]] = defaultdict(list)
    plans, feature_types = {}, {}
    for lang, sizes in params.languages.items():
        corpora, scores = _corpora(params, lang), _scores(params, lang)
        own = Experiments(list(corpora), sizes.nested, scores).tables()
        if lang in params.tuning.languages:
            own |= _second_paper(scores)
        for name, rows in own.items():
            tables[name] += [{"lang": lang, **row} for row in rows]
        plans[lang] = _plan(params, lang, corpora, list(scores["train"]))
        feature_types[lang] = scores["rho"]["signature"]["type"]
    tables["correlations"] = list(correlations(tables, plans, params.seed))
    tuning = asdict(params.tuning) | {"grid": json.dumps(params.tuning.grid)}
    settings = {"seed": params.seed, **params.flags, "feature_type": feature_types, "tuning": tuning}
    return Results(plans, tables, settings | {"revisions": REVISIONS})


def _read(path: Path) -> Tree:
    if not path.is_file():
        raise CorsimError(f"{path}: is missing; run `dvc repro`, which makes it before this step")
    return dict(json.loads(path.read_text("utf-8")))


def _corpora(params: Params, lang: str) -> Tree:
    """Each corpus's description, in the order of params.yaml. An entry that is split has one for each part."""
    manifests = [_read(Path("work/samples", lang, name, MANIFEST)) for name in params.names("corpora", lang)]
    return {name: corpus for manifest in manifests for name, corpus in manifest.items()}


def _scores(params: Params, lang: str) -> dict[str, Tree]:
    names = ["rho", "homogeneity", "registers", "overlap", "rho-by-size"]
    if lang in params.tuning.languages:
        names += ["wordsim", "tuning", "transfer"]
    scores = {name: _read(Path("work/scores", lang, f"{name}.json")) for name in names}
    for section in ("train", "compare"):
        scores[section] = {}
        for name in params.names("corpora", lang):
            scores[section] |= _read(Path("work/reliability", lang, name, f"{section}.json"))["reliability"]
    return scores


def _plan(params: Params, lang: str, corpora: Tree, measured: list[str]) -> Row:
    """The language's sizes, the words that each step needs, and the corpora that have them."""
    sizes = params.languages[lang]
    chunk, samples = params.flags["chunk"]["size"], params.flags["reliability"]["samples"]
    least = {
        "similarity": HOMOGENEITY_CHUNKS * chunk,
        "registers": LEAST_CHUNKS * chunk,
        "nested": sizes.nested[-1],
        "held-out": sizes.nested[-1] + sizes.held_out,
        "disjoint": samples * sizes.disjoint,
    }
    members = {step: [name for name in corpora if corpora[name]["words"] >= words] for step, words in least.items()}
    members["disjoint"] = measured  # repeated passages and long documents may leave a corpus less room than its words
    plan = {"corpora": corpora, "least": least, "members": members, "background": lang in params.inputs["backgrounds"]}
    return plan | asdict(sizes) | {"samples": samples}


def _second_paper(scores: dict[str, Tree]) -> dict[str, list[Row]]:
    transfer = leaves(scores["transfer"]["transfer"], "preset", "model", "share", "dataset")
    return {
        "wordsim": leaves(scores["wordsim"]["wordsim"], "model", "dataset"),
        "winners": leaves(scores["tuning"]["winners"], "model"),
        "leads": leaves(scores["tuning"]["leads"], "against"),
        "effects": leaves(scores["tuning"]["effects"], "model", "option", "value"),
        "transfer": [row | {"share": float(row["share"])} for row in transfer],
    }


def _with_all_columns(rows: list[Row]) -> list[Row]:
    """Languages that are tuned with a gold file and without may differ in their columns."""
    columns = dict.fromkeys(column for row in rows for column in row)
    return [columns | row for row in rows]
