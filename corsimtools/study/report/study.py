"""The report of a study: both papers' figures and tables, with a sentence on what each shows."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from corsimtools.base.errors import CorsimError, counted
from corsimtools.base.files.config import parse_json
from corsimtools.base.files.reading import read_small_text
from corsimtools.base.files.sources import PathLike, label
from corsimtools.base.files.writing import write_text
from corsimtools.base.tables.table import Row, grouped
from corsimtools.study.pipeline.plan import EXPERIMENTS
from corsimtools.study.pipeline.summary import POOLED, VERSION
from corsimtools.study.report.figures import Chart, heat_map, lines
from corsimtools.study.report.page import Section, render
from corsimtools.study.report.tuning import tuning_sections


def study_report(path: PathLike, figures: PathLike | None = None) -> str:
    """The HTML for a study's results/study.json. With `figures`, each chart is saved in that folder too."""
    study = parse_json(read_small_text(path), label(path))
    if not isinstance(study, dict) or study.get("format") != "corsimtools study":
        raise CorsimError(f"{label(path)}: is not a study's results; run `dvc repro`, which writes results/study.json")
    if study.get("version") != VERSION:
        raise CorsimError(f"{label(path)}: is from a newer corsimtools; upgrade to read it")
    report = _Report(study)
    parts = report.data, report.similarity, report.registers, report.overlap, report.stability, report.reliability
    sections = [part() for part in (*parts, report.robustness)] + list(
        tuning_sections(report.rows, study["signature"]["tuning"]["source"])
    )
    for chart in (chart for section in sections for chart in section.charts) if figures else ():
        write_text(Path(figures or "", f"{Path(chart.name).name}.svg"), chart.svg)
    corpora = counted(sum(len(plan["corpora"]) for plan in study["plans"].values()), "corpus", "corpora")
    lead = f"{corpora} in {counted(len(study['plans']), 'language')}, after Dunn, Li and Sastre (2022)."
    return render("How far can these embeddings be trusted?", lead, sections, study["signature"])


def _name(row: Row) -> str:
    """Each name is isolated, so that one written from right to left does not reorder the text around it."""
    return " – ".join(f"\u2068{row[key]}\u2069" for key in ("corpus", "a", "b") if key in row)


class _Report:
    def __init__(self, study: Row) -> None:
        self.plans, self.rows = study["plans"], defaultdict(list, study["tables"])

    def data(self) -> Section:
        rows, sentences = [], []
        for lang, plan in self.plans.items():
            for name, corpus in plan["corpora"].items():
                missed = [
                    f"{text} ({plan['least'][k]:,})"
                    for k, text in EXPERIMENTS.items()
                    if name not in plan["members"][k]
                ]
                rows.append({"lang": lang, "corpus": name, **corpus, "left out of (words needed)": "; ".join(missed)})
        if without := [lang for lang, plan in self.plans.items() if not plan["background"]]:
            sentences.append(
                f"With no background for {', '.join(without)}, features and target words come from the "
                "registers, in equal parts."
            )
        return Section(
            "The text", ["Samples are made of whole runs of consecutive words.", *sentences], tables={"Corpora": rows}
        )

    def similarity(self) -> Section:
        charts = []
        for lang, rows in grouped(self.rows["rho"], lambda row: row["lang"]).items():
            names = list(dict.fromkeys(row["a"] for row in rows))
            values = np.full((len(names), len(names)), np.nan)
            for row in rows:
                values[names.index(row["a"]), names.index(row["b"])] = values[
                    names.index(row["b"]), names.index(row["a"])
                ] = row["rho"]
            charts.append(heat_map(f"rho-{lang}", f"Rho between corpora, {lang}", names, values, values * np.nan))
        sentences = [
            "Rho says how alike two corpora's frequencies are. On the diagonal it is a corpus's homogeneity. "
            "Compare values only within a language."
        ]
        sentences += self._extremes([row for row in self.rows["rho"] if row["a"] != row["b"]], "rho", ".2f")
        return Section(
            "Corpus similarity", sentences, charts, {"Rho": self.rows["rho"], "Homogeneity": self.rows["homogeneity"]}
        )

    def registers(self) -> Section:
        by_language = grouped(self.rows["registers"], lambda row: row["lang"])
        best = [max(rows, key=lambda row: row["accuracy"]) for rows in by_language.values()]
        found = ", ".join(f"{row['accuracy']:.0f}% with {row['type']} in {row['lang']}" for row in best)
        sentences = ["Can rho tell whether two chunks come from the same register?", f"At best it is right {found}."]
        return self._section(
            "Register identification",
            "registers",
            sentences,
            [],
            {"Table 2: accuracy by feature type": self.rows["registers"]},
        )

    def overlap(self) -> Section:
        rows = self.rows["overlap_with_rho"]
        largest = [row for row in rows if row["size"] == self.plans[row["lang"]]["nested"][-1]]
        charts = self._by_size("overlap", "Figure 1: overlap between registers", "overlap", "overlap (%)")
        charts += self._scatter("rho-overlap", "Rho against overlap, at the largest size", largest, "rho", "overlap")
        sentences = [
            "Overlap is the share of a word's nearest neighbours that two models agree on. Do more similar "
            "corpora give more similar models?"
        ]
        tables = {"Table 3: overlap and rho": rows, "Table 4: their correlation": self._correlations("overlap")}
        return self._section("Experiment 1: register", "overlap", sentences + self._verdict("overlap"), charts, tables)

    def stability(self) -> Section:
        charts = self._by_size(
            "stability", "Figure 2: stability within registers", "stability", "overlap with the size before (%)"
        )
        sentences = [
            "Stability is the overlap between models of one sample and of the next larger one, which contains "
            "it. Does homogeneity foretell how it grows?"
        ]
        tables = {
            "Table 5: stability at the largest size, and its growth (the slope is per million words)": self.rows[
                "growth"
            ]
        }
        tables |= {
            "Stability at each size": self.rows["stability"],
            "Correlations": self._correlations("increase", "slope"),
        }
        return self._section(
            "Experiment 2: size",
            "stability",
            sentences + self._verdict("increase") + self._verdict("slope"),
            charts,
            tables,
        )

    def reliability(self) -> Section:
        rows = self.rows["reliability"]
        charts = self._scatter(
            "homogeneity-reliability", "Standardised homogeneity against reliability", rows, "z", "reliability"
        )
        sentences = [
            "Reliability is the mean overlap among models of five disjoint samples of one corpus: how much of "
            "a model other text of the same kind would give again."
        ]
        sentences += self._extremes(rows, "reliability", ".1f") + self._verdict("reliability")
        tables = {
            "Table 6: reliability and homogeneity": rows,
            "Table 7: their correlation": self._correlations("reliability"),
        }
        return self._section("Experiment 3: reliability", "reliability", sentences, charts, tables)

    def robustness(self) -> Section:
        rows = self.rows["robustness"]
        tested = [row["p"] for row in rows if row["p"] is not None]
        sentences = [
            "Does rho depend on how much text there is? Across sizes it moves by at most "
            f"{max((row['range'] for row in rows), default=0):.3f}.",
            f"In {sum(p < 0.05 for p in tested)} of {counted(len(tested), 'pair')} it differs from rho on "
            "held-out text at p < 0.05. "
            "Nested samples are not independent, so this test rejects too readily: look at the size of the difference.",
        ]
        charts = self._by_size("rho_by_size", "Figure 3: rho between registers", "rho", "rho")
        return self._section(
            "Experiment 4: rho and size",
            "robustness",
            sentences,
            charts,
            {"Table 8: the range of rho, and a t-test against held-out text": rows},
        )

    def _section(
        self, title: str, needs: str, sentences: list[str], charts: list[Chart], tables: dict[str, list[Row]]
    ) -> Section:
        if not self.rows[needs]:
            return Section(
                title,
                ["There are too few corpora, sizes or words for this. The first table says what each corpus lacks."],
            )
        return Section(title, sentences, charts, tables)

    def _by_size(self, table: str, title: str, column: str, axis: str) -> list[Chart]:
        charts = []
        for lang, rows in grouped(self.rows[table], lambda row: row["lang"]).items():
            series = {
                name: [(r["size"], r[column], r["low"], r["high"]) for r in each]
                for name, each in grouped(rows, _name).items()
            }
            charts.append(lines(f"{table.replace('_', '-')}-{lang}", f"{title}, {lang}", series, "words", axis))
        return charts

    def _scatter(self, name: str, title: str, rows: list[Row], x: str, y: str) -> list[Chart]:
        known = [row for row in rows if row[x] is not None]
        groups = grouped(known, _name if len(self.plans) == 1 else lambda row: row["lang"])
        series = {group: [(row[x], row[y]) for row in each] for group, each in groups.items()}
        return [lines(name, title, series, x, f"{y} (%)", joined=False)] if series else []

    def _correlations(self, *ys: str) -> list[Row]:
        return [
            row
            for row in self.rows["correlations"]
            if row["y"] in ys and (row["lang"] != POOLED or len(self.plans) > 1)
        ]

    def _verdict(self, y: str) -> list[str]:
        pooled = [
            row
            for row in self.rows["correlations"]
            if row["y"] == y and row["lang"] == POOLED and row["pearson"] is not None
        ]
        if not pooled:
            return []
        row = pooled[-1]
        x = "rho" if row["x"] == "rho" else "homogeneity"
        found = f"{y.capitalize()} correlates with {x} at {row['pearson']:.2f}, over {row['n']} points"
        if row["low"] is None:
            return [
                f"{found}; "
                f"{'this could well be chance' if row['p'] > 0.05 else 'an interval takes three languages'} (p "
                f"= {row['p']:.2f})."
            ]
        return [f"{found} within {row['groups']} languages (95% interval {row['low']:.2f} to {row['high']:.2f})."]

    def _extremes(self, rows: list[Row], column: str, style: str) -> list[str]:
        if len(rows) < 2 or len(self.plans) > 1:
            return []
        low, *_, high = sorted(rows, key=lambda row: row[column])
        return [
            f"It is highest for {_name(high)} ({high[column]:{style}}), and lowest for {_name(low)} "
            f"({low[column]:{style}})."
        ]
