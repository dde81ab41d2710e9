"""Gathers every language's scores into the study's tables and metrics."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from corsimtools.base.files.writing import write_text
from corsimtools.base.tables.table import Row, Table, signed_json
from corsimtools.evaluation.correlate import correlate
from corsimtools.study.pipeline.experiments import Experiments, Tree, leaves
from corsimtools.study.pipeline.params import Params
from corsimtools.study.pipeline.plan import PLAN

VERSION = 1
# For each file of metrics: its tables, and the columns that identify their rows.
_METRICS = {
    "similarity": {
        "rho": "lang a b",
        "homogeneity": "lang corpus",
        "registers": "lang type",
        "rho_by_size": "lang a b size",
        "robustness": "lang a b",
    },
    "reliability": {
        "overlap": "lang a b size",
        "stability": "lang corpus size",
        "growth": "lang corpus",
        "reliability": "lang corpus",
        "correlations": "x y lang size",
    },
    "tuning": {
        "wordsim": "lang model dataset",
        "winners": "lang model",
        "leads": "lang against",
        "effects": "lang model option value",
        "transfer": "lang preset model share dataset",
    },
}
POOLED = "pooled"


def summarize(params: Params) -> None:
    plans = json.loads((PLAN / "plan.json").read_text())
    rows: defaultdict[str, list[Row]] = defaultdict(list)
    features = {}
    for lang, plan in plans.items():
        scores = {
            file.stem: json.loads(file.read_text("utf-8") or "{}") for file in Path("work/scores", lang).glob("*.json")
        }
        features[lang] = scores["rho"]["signature"]["type"]
        for name, found in [*_first_paper(plan, scores), *(_second_paper(scores) if lang in params.tuned else [])]:
            rows[name] += [{"lang": lang, **row} for row in found]
    rows["correlations"] = list(_correlations(rows, plans))
    settings = {"seed": params.seed, **params.flags, "feature_type": features}
    settings["run"] = {
        lang: {name: each["run"] for name, each in plan["corpora"].items()} for lang, plan in plans.items()
    }
    settings["disjoint"] = {lang: plan["disjoint"] for lang, plan in plans.items()}
    settings["tuning"] = {"source": params.source, "words": params.tuning_words, "grid": json.dumps(params.grid)}
    for file, keys in _METRICS.items():
        tables = [Table(name, tuple(columns.split()), rows[name]) for name, columns in keys.items()]
        write_text(f"metrics/{file}.json", signed_json({table.name: table.nested() for table in tables}, settings))
        for table in tables:
            write_text(f"results/tables/{table.name}.tsv", table.to_tsv() if table.rows else "")
    study = {"format": "corsimtools study", "version": VERSION, "plans": plans, "tables": rows}
    write_text("results/study.json", signed_json(study, settings))


def _first_paper(plan: Tree, scores: dict[str, Tree]) -> Iterator[tuple[str, list[Row]]]:
    experiments = Experiments(plan, scores)
    yield "rho", leaves(experiments.rhos, "a", "b")
    yield "homogeneity", leaves(experiments.homogeneities, "corpus")
    yield "registers", leaves(scores["registers"].get("registers", {}), "type")
    for name in ("overlap", "overlap_with_rho", "stability", "growth", "reliability", "rho_by_size", "robustness"):
        yield name, getattr(experiments, name)()


def _second_paper(scores: dict[str, Tree]) -> Iterator[tuple[str, list[Row]]]:
    yield "wordsim", leaves(scores["wordsim"]["wordsim"], "model", "dataset")
    yield "winners", leaves(scores["tuning"]["winners"], "model")
    yield "leads", leaves(scores["tuning"]["leads"], "against")
    yield "effects", leaves(scores["tuning"]["effects"], "model", "option", "value")
    transfer = leaves(scores["transfer"]["transfer"], "preset", "model", "share", "dataset")
    yield "transfer", [row | {"share": float(row["share"])} for row in transfer]


def _correlations(rows: dict[str, list[Row]], plans: Tree) -> Iterator[Row]:
    """The paper's correlations within each language, and each one pooled over the languages."""
    for x, y, table in (
        ("rho", "overlap", "overlap_with_rho"),
        ("homogeneity", "increase", "growth"),
        ("homogeneity", "slope", "growth"),
        ("z", "reliability", "reliability"),
    ):
        points = [{"size": "all"} | row for row in rows[table]]
        for row in correlate(points, x, y, ["lang", "size"]).rows:
            yield {"x": x, "y": y, **row, "groups": 1}
        # Languages may have sizes of their own, so those are pooled by their place in the list.
        for end, place in (("smallest", 0), ("largest", -1)) if x == "rho" else (("all", 0),):
            chosen = [row for row in points if row["size"] in ("all", plans[row["lang"]]["nested"][place])]
            for row in correlate(chosen, x, y, within="lang").rows:
                yield {"x": x, "y": y, "lang": POOLED, "size": end, **row}
