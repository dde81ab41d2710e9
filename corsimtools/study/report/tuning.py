"""The parts of a study's report that repeat Bhatia, Aggarwal and Vaidya (2021)."""

from collections.abc import Iterator
from statistics import mean

from corsimtools.base.tables.table import Row, grouped
from corsimtools.study.pipeline.results import Results
from corsimtools.study.report.figures import Chart, lines
from corsimtools.study.report.page import Section
from corsimtools.study.report.tables import without
from corsimtools.study.report.wording import in_words
from corsimtools.study.tune.transfer import BASELINES

_PAIRS = {"pairs": "how many word pairs there are"}
_TUNING_COLUMNS = _PAIRS | {
    "best": "its best score in the search, which the search flatters",
    "cross_validated": "its score on pairs that had no say in choosing the settings",
    "against": "the rival",
    "score": "the rival's score",
    "lead": "how far the winner is ahead of it, on the same pairs",
    "beats": "whether the interval of that lead is above 0",
    "option": "the setting",
    "value": "its value",
    "mean": "the mean score of all the models with that value",
    "effect": "that mean, less the mean of all the models of the kind",
}
_TRANSFER_COLUMNS = _PAIRS | {
    "preset": "the settings: tuned, vanilla or levy2015 from the paper, or pretrained vectors",
    "words": "the words that it was trained on",
    "common": "the same score, on the pairs that every model has",
    "shared": "how many those are",
    "lead": "how far the tuned settings are ahead of this row, on all the pairs",
}


def tuning_sections(results: Results) -> Iterator[Section]:
    if results.rows("winners"):
        yield _tuning(results)
        yield _transfer(results)


def tuning_verdict(results: Results, lang: str) -> list[str]:
    """The search's winner is named only if it clearly beats the best model of every other kind."""
    if not (winners := results.rows("winners", lang)):
        return []
    best, *others = winners
    ties = [row["against"] for row in results.rows("leads", lang) if not row["beats"]]
    tied = [row["model"] for row in others if f"best {row['model']}" in ties]
    judge = "people's ratings" if results.rows("wordsim", lang) else "held-out text"
    search = (
        f"A separate search, with all the text as one, tuned {in_words([row['model'] for row in winners])} on {judge}:"
    )
    if tied:
        close = "they" if len(tied) == len(others) else in_words([best["model"], *tied])
        return [f"{search} {close} are too close to call."]
    score = best["best"] if best["cross_validated"] is None else best["cross_validated"]
    if not others:
        return [f"{search} the best scores {score:.2f}."]
    return [f"{search} {best['model']} is clearly ahead, with {score:.2f}. Its settings are in results/tuning."]


def _tuning(results: Results) -> Section:
    sentences = [
        "After Bhatia, Aggarwal and Vaidya (2021), on all of a language's text as one. A score is Spearman's "
        "correlation with the gold files, or with pairs from held-out text where there are none. "
        "Each language's best settings are in results/tuning, for train --preset."
    ]
    if len(results.plans) == 1:
        sentences += tuning_verdict(results, *results.plans)
    tables = {
        "Each model's best settings": results.rows("winners"),
        "The first one's lead, under a paired bootstrap": results.rows("leads"),
        "Each value's average effect": results.rows("effects"),
        "An SVD model of each corpus": [_of_corpus(row) for row in results.rows("wordsim")],
    }
    return Section("Tuning", sentences, tables=tables, columns=_TUNING_COLUMNS)


def _of_corpus(row: Row) -> Row:
    """Each model has the name of its corpus. The interval is Spearman's, so Pearson's correlation is left out."""
    scores = {column: row[column] for column in ("dataset", "spearman", "low", "high", "pairs", "scored")}
    return {"lang": row["lang"], "corpus": row["model"], **scores}


def _transfer(results: Results) -> Section:
    source = results.settings["tuning"]["source"]
    whole = [row for row in results.rows("transfer") if row["share"] == 1]
    sentences = [f"On {source}, the tuned settings are scored on the pairs that chose them, which flatters them."]
    if leads := _leads([row for row in whole if row["lang"] != source]):
        sentences.append(
            f"On the other languages they are clearly ahead of a preset in {sum(row['lead_low'] > 0 for row in leads)} "
            f"of {len(leads)} comparisons, and their mean lead is {mean(row['lead'] for row in leads):+.2f}."
        )
    if charts := list(_slices(results)):
        sentences.append("A smaller slice covers fewer and commoner pairs, so a line's points are not of one test.")
    tables = {"Tuned settings beside presets": without(whole, "share")}
    return Section("Transfer", sentences, charts, tables, columns=_TRANSFER_COLUMNS)


def _leads(rows: list[Row]) -> list[Row]:
    """A row for each comparison with a baseline. A lead is over all the gold files, and each file's row repeats it."""
    rivals = [row for row in rows if row["preset"] in BASELINES and row["lead"] is not None]
    comparisons = grouped(rivals, lambda row: (row["lang"], row["preset"], row["model"]))
    return [same[0] for same in comparisons.values()]


def _slices(results: Results) -> Iterator[Chart]:
    tuned = [row for row in results.rows("transfer") if row["preset"] == "tuned" and row["spearman"] is not None]
    for lang, own in grouped(tuned, lambda row: row["lang"]).items():
        for number, (dataset, scored) in enumerate(grouped(own, lambda row: row["dataset"]).items(), 1):
            series = {
                model: [(row["words"], row["spearman"], row["low"], row["high"]) for row in rows]
                for model, rows in grouped(scored, lambda row: row["model"]).items()
            }
            if len({row["share"] for row in scored}) > 1:
                title = results.titled(f"Slices of the text, scored on {dataset}", lang)
                yield lines(f"slices-{lang}-{number}", title, series, "words", "Spearman")
