"""The sentences that a study's report opens with: what one language's results come to."""

from corsimtools.base.tables.table import Row
from corsimtools.study.pipeline.results import Results
from corsimtools.study.pipeline.sizes import WORTH_MEASURING
from corsimtools.study.report.estimates import Estimate, estimates, leaders
from corsimtools.study.report.model_choice import model_advice, recommended_model
from corsimtools.study.report.tuning import tuning_verdict
from corsimtools.study.report.wording import in_words, isolated, targets_of


def answer(results: Results, lang: str) -> list[str]:
    """A paragraph each on which corpora are alike, which is best, which model to train, and what limits that."""
    learnt = results.rows("learnt", lang)
    paragraphs = [
        _on_similarity(results.rows("rho", lang)),
        _on_corpora(learnt) if learnt else _on_reliability_alone(results.rows("reliability", lang)),
        model_advice(learnt) + tuning_verdict(results, lang),
        _on_limits(results.plans[lang]),
    ]
    return [" ".join(sentences) for sentences in paragraphs if sentences]


def _on_similarity(rows: list[Row]) -> list[str]:
    pairs = estimates([row for row in rows if row["a"] != row["b"]], "rho")
    within = [row["rho"] for row in rows if row["a"] == row["b"] and row["rho"] is not None]
    if not pairs:
        return []
    lowest, highest = f"{min(within):.2f}", f"{max(within):.2f}"
    span = lowest if lowest == highest else f"{lowest} to {highest}"
    scale = f"For comparison, two parts of one corpus have {span}."
    if len(pairs) == 1:
        return [f"The pair {pairs[0].name} has a similarity (rho) of {pairs[0].text('.3f')}.", scale]
    top, last = leaders(pairs), pairs[-1]
    if len(top) == 1:
        sentences = [f"The most alike corpora are the pair {top[0].name}, with a rho of {top[0].text('.3f')}."]
    else:
        tied = in_words([f"{pair.name} ({pair.value:.3f})" for pair in top])
        sentences = [f"No pair of corpora is clearly the most alike: the intervals of rho overlap for {tied}."]
    if all(pair.is_above(last) for pair in pairs[:-1]):
        sentences.append(f"The least alike are {last.name}, with {last.text('.3f')}.")
    return [*sentences, scale]


def _on_corpora(learnt: list[Row]) -> list[str]:
    model = recommended_model(learnt) or learnt[0]["model"]
    rows = [row for row in learnt if row["model"] == model]
    ranked = estimates(rows, "learnt")
    best, top = ranked[0], leaders(ranked)
    basis = f"{model}, trained on {rows[0]['words']:,} words and judged on {targets_of(rows)}"
    meaning = "of a word's nearest neighbours are learnt from how it is used, and would recur with other such text"
    if best.low is None or best.low <= 0:
        return [
            f"No corpus has clearly taught more than spelling ({basis}): at most {best.text('.1f', '%')} {meaning}."
        ]
    if len(ranked) == 1:
        return [f"In embeddings of {best.name} ({basis}), {best.text('.1f', '%')} {meaning}."]
    if len(top) == 1:
        return [
            f"The best embeddings come from {best.name} ({basis}): {best.text('.1f', '%')} {meaning}.",
            f"Next is {ranked[1].name}, with {ranked[1].text('.1f', '%')}.",
        ]
    return [
        f"No corpus clearly gives the best embeddings ({basis}): the intervals of {_listed(top)} overlap.",
        f"That is, about {best.value:.0f}% {meaning}.",
    ]


def _on_reliability_alone(rows: list[Row]) -> list[str]:
    """Results of the first release have no control, so they cannot say which embeddings are best."""
    if not rows:
        return ["No corpus is large enough for the study's samples, so it cannot say what embeddings learn from them."]
    return [
        f"At {rows[0]['words']:,} words, reliability is {_listed(estimates(rows, 'reliability'))}.",
        "Much of that may be spelling alone. To measure how much, upgrade the study and run it again.",
    ]


def _on_limits(plan: Row) -> list[str]:
    sentences = ["Ranges in brackets are 95% intervals, and nothing is called best unless its interval stands clear."]
    measured, size = plan["members"]["disjoint"], plan["disjoint"]
    if left_out := [isolated(name) for name in plan["corpora"] if name not in measured]:
        sentences.append(f"Too small for {plan['samples']} samples of {size:,} words: {in_words(left_out)}.")
    if measured and size < WORTH_MEASURING:
        sentences.append(f"Samples of {size:,} words are small, and more text would teach a model more.")
    elif measured:
        sentences.append("A whole corpus teaches more than its samples, so a larger one may overtake a better one.")
    return sentences


def _listed(ranked: list[Estimate]) -> str:
    return in_words([f"{each.name} ({each.value:.1f}%)" for each in ranked])
