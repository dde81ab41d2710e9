"""The few figures that `dvc metrics diff` shows. All the others are in the tables."""

from statistics import mean

from corsimtools.base.tables.table import Row
from corsimtools.study.pipeline.results import Results

_SCORE_DIGITS = 3
_PERCENT_DIGITS = 1


def headline_metrics(results: Results) -> dict[str, Row]:
    """Each file's content, under its name. It grows with the number of corpora, and not with that of their pairs."""
    parts = {"similarity": _similarity, "reliability": _reliability, "tuning": _tuning}
    return {name: {lang: part(results, lang) for lang in results.plans} for name, part in parts.items()}


def _similarity(results: Results, lang: str) -> Row:
    between = [row for row in results.rows("rho", lang) if row["a"] != row["b"]]
    return _means(_SCORE_DIGITS, rho=between, homogeneity=results.rows("homogeneity", lang))


def _reliability(results: Results, lang: str) -> Row:
    plan = results.plans[lang]
    corpora: dict[str, Row] = {}
    for row in results.rows("learnt", lang):
        figures = _means(_PERCENT_DIGITS, learnt=[row]) | _means(_SCORE_DIGITS, held_out=[row])
        corpora.setdefault(row["corpus"], {})[row["model"]] = figures
    largest = [row for row in results.rows("overlap", lang) if row["size"] == plan["nested"][-1]]
    means = _means(_PERCENT_DIGITS, reliability=results.rows("reliability", lang), overlap=largest)
    return {"words": plan["disjoint"], "corpora": corpora} | means


def _tuning(results: Results, lang: str) -> Row:
    if not (winners := results.rows("winners", lang)):
        return {}
    return {"model": winners[0]["model"]} | _means(_SCORE_DIGITS, best=winners[:1], cross_validated=winners[:1])


def _means(digits: int, **columns: list[Row]) -> Row:
    """The mean of each column over its rows. One with no values is left out, since DVC shows null as a change."""
    means = {}
    for name, rows in columns.items():
        if values := [row[name] for row in rows if row[name] is not None]:
            means[name] = round(mean(values), digits)
    return means
