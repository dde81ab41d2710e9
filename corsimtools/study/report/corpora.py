"""The parts of a study's report that are about each corpus: its text, what models learn from it, and its similarity."""

from collections.abc import Iterator

import numpy as np

from corsimtools.base.tables.table import Row, grouped
from corsimtools.study.pipeline.results import Results
from corsimtools.study.report.estimates import with_interval
from corsimtools.study.report.figures import Chart, dots, heat_map
from corsimtools.study.report.page import Section
from corsimtools.study.report.tables import without
from corsimtools.study.report.wording import targets_of

_STEPS = {
    "similarity": "similarity",
    "registers": "register identification",
    "disjoint": "learnt and reliability",
    "nested": "the largest size of experiments 1, 2 and 4",
    "held-out": "the test of experiment 4",
}


def corpus_sections(results: Results) -> Iterator[Section]:
    if results.rows("learnt"):
        yield _learnt(results)
    yield _similarity(results)
    if results.rows("registers"):
        yield _registers(results)
    yield _text(results)


def _learnt(results: Results) -> Section:
    sentences = [
        "Models are trained on samples of one size that share no text. Reliability is the share of a word's "
        f"{results.settings['overlap']['k']} nearest neighbours that they agree on. Models also agree on words that "
        "are spelt alike, even when the text is in random order: that is the control. What is left is learnt.",
        "A steady model need not be a good one, so models are also scored on word pairs from text that they have not "
        "seen. Choose a corpus by learnt. Choose a model by that held-out score or, if it is a tie, by learnt.",
        "The targets are each corpus's own commonest words. With two samples and default settings, these are the "
        "figures that an audit gives at the same size.",
    ]
    charts = []
    for lang, rows in grouped(results.rows("learnt"), lambda row: row["lang"]).items():
        size = f"from {rows[0]['words']:,} words"
        title = results.titled(f"Learnt, {size}, on {targets_of(rows)}", lang)
        charts.append(dots(f"learnt-{lang}", title, _by_model(rows, "learnt"), "learnt (%)"))
        if scores := _by_model(rows, "held_out"):
            charts.append(dots(f"held-out-{lang}", results.titled(f"Held-out score, {size}", lang), scores, "score"))
    tables = {"Each corpus and model": without(results.rows("learnt"), "unit")}
    return Section("What the models learn", sentences, charts, tables)


def _by_model(rows: list[Row], column: str) -> dict[str, list[tuple]]:
    """The corpora stay in the study's order, so that two charts can be read side by side."""
    known = [row for row in rows if row[column] is not None]
    return {
        model: [(row["corpus"], *with_interval(row, column)) for row in own]
        for model, own in grouped(known, lambda row: row["model"]).items()
    }


def _similarity(results: Results) -> Section:
    size = results.settings["chunk"]["size"]
    sentences = [
        f"Rho says how alike the frequencies in two chunks of {size:,} words are, on average. A corpus's rho with "
        "itself, on the diagonal, is its homogeneity, and is about the most that it can have with another."
    ]
    charts = [_rho_chart(results, lang) for lang in results.plans if len(results.rows("homogeneity", lang)) > 1]
    tables = {"Rho": [row for row in results.rows("rho") if row["a"] != row["b"]]}
    tables["Homogeneity"] = results.rows("homogeneity")
    columns = {"pairs": "how many pairs of chunks were compared", "unit": "what the interval takes to be independent"}
    return Section("How alike the corpora are", sentences, charts, tables, columns=columns)


def _rho_chart(results: Results, lang: str) -> Chart:
    names = [row["corpus"] for row in results.rows("homogeneity", lang)]
    values, margins = np.full((2, len(names), len(names)), np.nan)
    for row in results.rows("rho", lang):
        a, b = names.index(row["a"]), names.index(row["b"])
        values[a, b] = values[b, a] = row["rho"]
        if row["low"] is not None:
            margins[a, b] = margins[b, a] = max(row["high"] - row["rho"], row["rho"] - row["low"])
    title = results.titled("Rho, with the margin of its 95% interval", lang)
    return heat_map(f"rho-{lang}", title, names, values, margins)


def _registers(results: Results) -> Section:
    types = results.settings["feature_type"]
    used = [row for row in results.rows("registers") if row["type"] == types[row["lang"]]]
    found = ", ".join(
        results.titled(f"{row['accuracy']:.0f}% of the time with {row['type']}", row["lang"]) for row in used
    )
    sentences = [
        "Can rho tell whether two chunks come from the same corpus? With the features that this study uses, it is "
        f"right {found}. If another type does much better, set it under features in params.yaml."
    ]
    columns = {
        "type": "what is counted: runs of 2 to 4 characters (c2 to c4), words (w1) or pairs of words (w2)",
        "accuracy": "the percentage of pairs of chunks that are judged rightly, in cross-validation",
        "same": "the accuracy on pairs from one corpus",
        "cross": "the accuracy on pairs from two corpora",
        "threshold": "the rho above which two chunks are judged to be from one corpus",
        "pairs": "how many pairs of chunks were judged",
    }
    tables = {"Accuracy by feature type": results.rows("registers")}
    return Section("Register identification", sentences, tables=tables, columns=columns)


def _text(results: Results) -> Section:
    rows = []
    for lang, plan in results.plans.items():
        for name, corpus in plan["corpora"].items():
            missed = [step for step in _STEPS if name not in plan["members"][step]]
            left_out = "; ".join(f"{_STEPS[step]} ({plan['least'][step]:,})" for step in missed)
            rows.append({"lang": lang, "corpus": name, **corpus, "left_out_of": left_out})
    columns = {
        "words": "the words in the whole corpus",
        "documents": "its documents, or its groups if it has a group-by",
        "left_out_of": "the steps that it is too small for, with the words that each needs",
    }
    sentences = ["Corpora are compared at a common size. One that is too small for a step is left out of it."]
    return Section("The text", sentences, tables={"Corpora": rows}, columns=columns)
