"""The report of an audit."""

from corsimtools.base.tables.table import Row
from corsimtools.study.report.estimates import with_interval
from corsimtools.study.report.figures import Chart, dots, lines
from corsimtools.study.report.page import Section, render
from corsimtools.study.trust import verdict
from corsimtools.study.trust.audit import Audit

_BEST_WORDS = 10
_WORD_COLUMNS = {
    "count": "how often the corpus has the word",
    "stability": "the percentage of its neighbours that both halves give",
    "neighbors": "its neighbours that hold in every run",
    "spelling": "those of them that scrambled text gives too",
}
_OUTLIER_COLUMNS = {
    "chunk": "the number of the piece, from 0",
    "first_word": "where in the corpus it begins",
    "rho": "how like the other pieces it is",
}


def audit_report(result: Audit, command: str) -> str:
    models, words = result.models.rows, result.words.rows
    best_words = sorted(words, key=lambda row: -row["learnt"])[:_BEST_WORDS]
    sections = [
        Section("More text", verdict.on_size(result), [_curve(result)], {"By size": result.curve.rows}),
        Section(
            "What to train",
            verdict.on_training(result),
            _model_charts(models),
            {"Each model, between the halves": models},
            command,
            {"seeds": "the percentage of neighbours that two seeds agree on, for the same text"},
        ),
        Section(
            "Words",
            verdict.on_words(result),
            tables={"The best learnt": best_words, "Every word judged": words},
            columns=_WORD_COLUMNS,
        ),
        Section(
            "The text",
            [" ".join(verdict.on_text(result))],
            tables={"What does not belong": result.outliers.rows},
            columns=_OUTLIER_COLUMNS,
        ),
    ]
    if result.addition:
        sections.insert(0, Section("Adding another corpus", verdict.on_addition(result)))
    headlines = {
        "learnt": f"{result.learnt:z.1f}",
        "reliability": f"{result.reliability:.1f}%",
        "control": f"{result.control:.1f}%",
        "repeated text": f"{result.corpus['repeated']:.1f}%",
    }
    answer, *evidence = verdict.on_learning(result)
    title = f"What can embeddings learn from {result.corpus['name']}?"
    return render(title, [answer, " ".join(evidence)], sections, result.signature, headlines)


def _curve(result: Audit) -> Chart:
    rows = result.curve.rows
    series = {
        "learnt": [(row["words"], *with_interval(row, "learnt")) for row in rows],
        "reliability": [(row["words"], *with_interval(row, "reliability")) for row in rows],
    }
    return lines("curve", "What is learnt, by size", series, "words in each sample", "percent of neighbours")


def _model_charts(models: list[Row]) -> list[Chart]:
    learnt = [(row["model"], *with_interval(row, "learnt")) for row in models]
    charts = [dots("learnt", "What each model learns", {"learnt": learnt}, "learnt (points)")]
    if scored := [row for row in models if row["held_out"] is not None]:
        scores = [(row["model"], *with_interval(row, "held_out")) for row in scored]
        charts.append(dots("held-out", "Scores on held-out pairs", {"held-out": scores}, "Spearman's rho"))
    return charts
