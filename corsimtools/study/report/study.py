"""The report of a study: the answer first, and then the figures and tables that it rests on."""

from dataclasses import replace
from pathlib import Path

from corsimtools.base.errors import counted
from corsimtools.base.files.sources import PathLike
from corsimtools.base.files.writing import write_text
from corsimtools.study.pipeline.results import Results, read_results
from corsimtools.study.report.answer import answer
from corsimtools.study.report.corpora import corpus_sections
from corsimtools.study.report.experiments import experiment_sections
from corsimtools.study.report.page import Section, render
from corsimtools.study.report.tables import without
from corsimtools.study.report.tuning import tuning_sections


def study_report(path: PathLike, figures: PathLike | None = None) -> str:
    """The HTML for a study's results/study.json. With `figures`, each chart is saved in that folder too."""
    results = read_results(path)
    sections = [*corpus_sections(results), *experiment_sections(results), *tuning_sections(results)]
    if len(results.plans) == 1:
        (lang,) = results.plans
        lead = answer(results, lang)
        sections = [_without_language(section) for section in sections]
    else:
        lead = [_overview(results)]
        sections = [Section(f"The answer for {lang}", answer(results, lang)) for lang in results.plans] + sections
    if figures:
        _save_charts(sections, figures)
    return render("How far can these embeddings be trusted?", lead, sections, results.settings)


def _save_charts(sections: list[Section], folder: PathLike) -> None:
    for section in sections:
        for chart in section.charts:
            name = Path(chart.name).name  # it holds a language from the results, which must not lead out of the folder
            write_text(Path(folder, f"{name}.svg"), chart.svg)


def _overview(results: Results) -> str:
    corpora = counted(sum(len(plan["corpora"]) for plan in results.plans.values()), "corpus", "corpora")
    return (
        f"{corpora} in {len(results.plans)} languages. Figures compare only within a language, so each has its answer."
    )


def _without_language(section: Section) -> Section:
    return replace(section, tables={caption: without(rows, "lang") for caption, rows in section.tables.items()})
