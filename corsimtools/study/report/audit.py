"""The report of an audit."""

from corsimtools.study.report.figures import lines
from corsimtools.study.report.page import Section, render
from corsimtools.study.trust import verdict
from corsimtools.study.trust.audit import Audit

_STEP = 10  # percent


def audit_report(result: Audit, command: str) -> str:
    default, words = result.models.rows[0], result.words.rows
    curve = [(row["words"], row["reliability"], row["low"], row["high"]) for row in result.curve.rows]
    shares = [
        (least, 100 * sum(row["stability"] >= least for row in words) / len(words)) for least in range(0, 101, _STEP)
    ]
    charts = [
        lines("curve", "Reliability by size", {"fastText": curve}, "words in each sample", "reliability (%)"),
        lines(
            "words", "Stability of frequent words", {"words": shares}, "stability of at least (%)", "share of words (%)"
        ),
    ]
    tables = {
        "Reliability between halves, and agreement between seeds": result.models.rows,
        "By size": result.curve.rows,
    }
    by_stability = sorted(words, key=lambda row: -row["stability"])
    sections = [
        Section(
            "Reliability", [" ".join(verdict.on_reliability(result)), " ".join(verdict.on_size(result))], charts, tables
        ),
        Section("What to train", verdict.on_training(result), command=command),
        Section(
            "Words",
            verdict.on_words(result),
            tables={"The most stable": by_stability[:10], "Every frequent word": words},
        ),
        Section(
            "The text", [" ".join(verdict.on_text(result))], tables={"Chunks that do not belong": result.outliers.rows}
        ),
    ]
    headlines = {
        "reliability": f"{result.reliability:.0f}%",
        "agreement between seeds": f"{default['seeds']:.0f}%",
        "homogeneity": f"{result.homogeneity['homogeneity']:.2f}",
        "in repeated lines": f"{result.corpus['repeated']:.1f}%",
    }
    return render(
        "Can you trust embeddings from this corpus?", verdict.headline(result), sections, result.signature, headlines
    )
