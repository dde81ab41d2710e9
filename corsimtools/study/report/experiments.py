"""The parts of a study's report that repeat the four experiments of Dunn, Li and Sastre (2022)."""

from collections.abc import Iterator

from corsimtools.base.errors import counted
from corsimtools.base.tables.table import Row, grouped
from corsimtools.study.pipeline.results import POOLED, Results
from corsimtools.study.report.estimates import with_interval
from corsimtools.study.report.figures import Chart, lines
from corsimtools.study.report.page import Section
from corsimtools.study.report.tables import only
from corsimtools.study.report.wording import in_words, name_of, targets_of

FEWEST_POINTS = 6  # for a correlation; with fewer, chance alone often gives one above 0.8
_MOST_LINES = 6  # in a chart; more cannot be told apart
_ALPHA = 0.05
_CORRELATION_COLUMNS = {
    "x": "one measure",
    "y": "the other",
    "pearson": "Pearson's correlation between them",
    "n": "how many points there are",
    "groups": "how many languages they come from",
}


def experiment_sections(results: Results) -> Iterator[Section]:
    parts = {"overlap": _overlap, "stability": _stability, "reliability": _reliability, "robustness": _robustness}
    for table, section in parts.items():
        if results.rows(table):
            yield section(results)


def _overlap(results: Results) -> Section:
    rows = results.rows("overlap_with_rho")
    sentences = [
        "This and the next three experiments are those of Dunn, Li and Sastre (2022). Overlap is the share of a "
        "word's nearest neighbours that models of two corpora agree on. Do similar corpora give similar models?",
        _finding(results, "overlap", "Overlap", "rho", "pairs of corpora"),
        _on_targets(results),
    ]
    rhos = {(row["lang"], row["a"], row["b"]): row for row in results.rows("rho")}
    largest = [row for row in rows if row["size"] == results.plans[row["lang"]]["nested"][-1]]
    points = [(rhos.get((row["lang"], row["a"], row["b"])), row) for row in largest]
    charts = _by_size(results, "overlap", "Overlap between corpora", "overlap", "overlap (%)")
    charts += _scatter(
        "rho-overlap", "Rho and overlap at the largest size: a point for each pair", points, "rho", "overlap"
    )
    tables = {"Overlap and rho": rows, "Their correlation": _correlations(results, "overlap")}
    return Section("Experiment 1: register", sentences, charts, tables, columns=_CORRELATION_COLUMNS)


def _stability(results: Results) -> Section:
    sentences = [
        "Stability is the overlap between models of one sample and of the next larger one, on the same targets as "
        "above. The larger sample contains the smaller, so it is higher than reliability. Does homogeneity foretell "
        "how it grows?",
        _finding(results, "increase", "The increase", "homogeneity", "corpora"),
    ]
    charts = _by_size(results, "stability", "Stability", "stability", "overlap with the size before (%)")
    tables = {"Stability at each size": results.rows("stability"), "Its growth": results.rows("growth")}
    tables["Correlations"] = _correlations(results, "increase", "slope")
    columns = {
        "smaller": "the words in the sample before",
        "stability": "the overlap between the models of the two samples; under growth, at the largest size",
        "increase": "how many points stability gains from the first size to the last",
        "slope": "the points that it gains for each million words",
    }
    return Section("Experiment 2: size", sentences, charts, tables, columns=_CORRELATION_COLUMNS | columns)


def _reliability(results: Results) -> Section:
    rows = results.rows("reliability")
    sentences = [
        "Is a more homogeneous corpus more reliable? As in the paper, this takes reliability with no control, so it "
        "counts agreement on spelling too.",
        _finding(results, "reliability", "Reliability", "homogeneity", "corpora"),
    ]
    homogeneities = {(row["lang"], row["corpus"]): row for row in results.rows("homogeneity")}
    points = [(homogeneities.get((row["lang"], row["corpus"])), row) for row in rows]
    title = "Homogeneity and reliability: a point for each corpus"
    charts = _scatter("homogeneity-reliability", title, points, "homogeneity", "reliability")
    tables = {"Reliability and homogeneity": rows, "Their correlation": _correlations(results, "reliability")}
    columns = {"pairs": "how many pairs of samples were compared"}
    return Section("Experiment 3: reliability", sentences, charts, tables, columns=_CORRELATION_COLUMNS | columns)


def _robustness(results: Results) -> Section:
    rows = results.rows("robustness")
    sentences = [
        "Does rho depend on how much text there is? Across the sizes it moves by at most "
        f"{max(row['range'] for row in rows):.3f}."
    ]
    if tested := [row["p"] for row in rows if row["p"] is not None]:
        sentences.append(
            f"In {sum(p < _ALPHA for p in tested)} of {counted(len(tested), 'pair')} it differs from rho on held-out "
            f"text at p < {_ALPHA}. Nested samples are not independent, so this test rejects too readily: look at the "
            "size of the difference."
        )
    columns = {
        "mean": "the mean of rho over the sizes",
        "range": "its highest value less its lowest",
        "held_out": "rho between other samples, which share no text with those",
        "t": "the statistic of a t-test of the values against that one",
        "n": "how many sizes there are",
    }
    charts = _by_size(results, "rho_by_size", "Rho between corpora", "rho", "rho")
    return Section("Experiment 4: rho and size", sentences, charts, {"The range of rho": rows}, columns=columns)


def _on_targets(results: Results) -> str:
    having = [lang for lang, plan in results.plans.items() if plan["background"]]
    source = "the background corpus" if having else "all the corpora, in equal parts"
    if having and len(having) < len(results.plans):
        source += f" for {in_words(having)}, and elsewhere of all the corpora, in equal parts"
    is_spelt = results.settings["overlap"].get("oov") == "subword"
    lacking = "is judged by its spelling, if the model has subwords" if is_spelt else "is left out"
    return (
        f"Here the targets are the commonest words of {source}, so that every model is judged on the same words. "
        f"Some are rare in a sample, and one that it lacks {lacking}. So these figures differ from the audit's, which "
        "takes a corpus's own commonest words."
    )


def _by_size(results: Results, table: str, title: str, column: str, axis: str) -> list[Chart]:
    charts = []
    for lang, rows in grouped(results.rows(table), lambda row: row["lang"]).items():
        caption = results.titled(title, lang)
        if "targets" in rows[0]:
            caption += f", on {targets_of(rows)}"
        curves = sorted(grouped(rows, name_of).values(), key=lambda curve: -curve[-1][column])
        if len(curves) > _MOST_LINES:
            half = _MOST_LINES // 2
            caption += f": the {half} highest and the {half} lowest of {len(curves)}"
            curves = curves[:half] + curves[-half:]
        series = {
            _legend_name(curve[0]): [(row["size"], *with_interval(row, column)) for row in curve] for curve in curves
        }
        charts.append(lines(f"{table.replace('_', '-')}-{lang}", caption, series, "words in each sample", axis))
    return charts


def _legend_name(row: Row) -> str:
    return row.get("corpus") or f"{row['a']} –\n{row['b']}"


def _scatter(name: str, title: str, points: list[tuple[Row | None, Row]], x: str, y: str) -> list[Chart]:
    """Each point is the row that has its x, if there is one, and the row that has its y."""
    series: dict[str, list[tuple]] = {}
    for across, up in points:
        if across:
            point = across[x], up[y], up["low"], up["high"], across["low"], across["high"]
            series.setdefault(up["lang"], []).append(point)
    if sum(map(len, series.values())) < FEWEST_POINTS:
        return []
    return [lines(name, title, series, x, f"{y} (%)", joined=False)]


def _is_worth_showing(row: Row) -> bool:
    """Pooling spends a point on the mean of each further language."""
    return row["pearson"] is not None and row["n"] - row["groups"] + 1 >= FEWEST_POINTS


def _correlations(results: Results, *ys: str) -> list[Row]:
    rows = [row for row in results.rows("correlations") if row["y"] in ys and _is_worth_showing(row)]
    shown = [row for row in rows if row["lang"] != POOLED or len(results.plans) > 1]
    return only(shown, "x", "y", "lang", "size", "pearson", "low", "high", "n", "groups", "p")


def _finding(results: Results, y: str, subject: str, x: str, units: str) -> str:
    """What the correlation says, at the largest size and over all the languages, if it has the points to say it."""
    lang = POOLED if len(results.plans) > 1 else next(iter(results.plans))
    rows = [row for row in results.rows("correlations", lang) if row["y"] == y and row["size"] != "smallest"]
    if not rows or not _is_worth_showing(row := rows[-1]):
        return f"This study cannot say: a correlation takes at least {FEWEST_POINTS} {units}."
    if row["low"] is None:
        doubt = f"p = {row['p']:.2g}"
        is_clear = row["p"] < _ALPHA
    else:
        doubt = f"{row['low']:.2f} to {row['high']:.2f}"
        is_clear = row["low"] > 0 or row["high"] < 0
    found = f"{subject} correlates with {x} at {row['pearson']:.2f} ({doubt}), over {row['n']} {units}"
    return f"{found}." if is_clear else f"{found}, which could well be chance."
