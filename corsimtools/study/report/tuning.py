"""The second paper's part of a study's report."""

from collections.abc import Iterator
from statistics import mean

from corsimtools.base.tables.table import Row, grouped
from corsimtools.study.report.figures import lines
from corsimtools.study.report.page import Section


def tuning_sections(results: dict[str, list[Row]], source: str) -> Iterator[Section]:
    if not results["winners"]:
        return
    sentences = [
        "After Bhatia, Aggarwal and Vaidya (2021). Scores are Spearman's rho with people's ratings, on the "
        "pairs that every model covers. The best score is flattered by the search; the cross-validated one is not."
    ]
    for lang, (best, *_) in grouped(results["winners"], lambda row: row["lang"]).items():
        checked = "" if best["cross_validated"] is None else f", or {best['cross_validated']:.2f} cross-validated"
        sentences.append(f"In {lang} the best model is {best['model']}, with {best['best']:.2f}{checked}.")
    tables = {"Each model's best settings": "winners", "The winner's lead, under a paired bootstrap": "leads"}
    tables |= {"Each value's average effect": "effects", "An SVD model of each corpus": "wordsim"}
    yield Section("Tuning", sentences, tables={caption: results[name] for caption, name in tables.items()})
    yield _transfer(results["transfer"], source)


def _transfer(rows: list[Row], source: str) -> Section:
    charts = []
    tuned = [row for row in rows if row["preset"] == "tuned" and row["spearman"] is not None]
    for lang, own in grouped(tuned, lambda row: row["lang"]).items():
        for number, (dataset, scored) in enumerate(grouped(own, lambda row: row["dataset"]).items(), 1):
            series = {
                model: [(r["words"], r["spearman"]) for r in each]
                for model, each in grouped(scored, lambda row: row["model"]).items()
            }
            charts.append(
                lines(
                    f"slices-{lang}-{number}",
                    f"Figure 1: slices of the text, {lang}, {dataset}",
                    series,
                    "words",
                    "Spearman",
                )
            )
    whole = grouped((row for row in rows if row["share"] == 1), lambda row: row["preset"])
    rivals = [row for row in whole["vanilla"] + whole["levy2015"] if row["lead"] is not None]
    leads = {(row["lang"], row["preset"], row["model"]): row for row in rivals}.values()
    sentences = [
        f"Settings tuned on {source} are tried on each language; on {source} itself they are "
        "scored on the pairs that chose them.",
        f"They are clearly ahead of a preset in {sum(row['lead_low'] > 0 for row in leads)} of {len(leads)} "
        f"comparisons, by {mean([row['lead'] for row in leads] or [0]):+.2f} on average.",
        "A smaller slice covers fewer and commoner pairs, so the points of a line are not scores on one test.",
    ]
    tables = {"Table 3: vanilla": whole["vanilla"], "Table 4: levy2015": whole["levy2015"]}
    return Section(
        "Transfer",
        sentences,
        charts,
        tables | {"Table 5: tuned, and pretrained vectors": whole["tuned"] + whole["pretrained"]},
    )
