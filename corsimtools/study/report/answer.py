"""The sentences that a study's report opens with: what one language's results come to."""

from collections import Counter

from corsimtools.base.tables.table import Row, grouped
from corsimtools.study.pipeline.results import Results
from corsimtools.study.pipeline.sizes import WORTH_MEASURING
from corsimtools.study.report.estimates import Estimate, estimates, in_words, leaders, targets_of
from corsimtools.study.report.figures import isolated
from corsimtools.study.report.tuning import tuning_verdict


def answer(results: Results, lang: str) -> list[str]:
    """A paragraph each on which corpora are alike, which is best, which model to train, and what limits that."""
    learnt = results.rows("learnt", lang)
    paragraphs = [
        _on_similarity(results.rows("rho", lang)),
        _on_corpora(learnt) if learnt else _on_reliability_alone(results.rows("reliability", lang)),
        _on_models(learnt) + tuning_verdict(results, lang),
        _on_limits(results.plans[lang]),
    ]
    return [" ".join(sentences) for sentences in paragraphs if sentences]


def _on_similarity(rows: list[Row]) -> list[str]:
    pairs = estimates([row for row in rows if row["a"] != row["b"]], "rho")
    within = [row["rho"] for row in rows if row["a"] == row["b"] and row["rho"] is not None]
    if not pairs:
        return []
    ends = dict.fromkeys(f"{end(within):.2f}" for end in (min, max))
    scale = f"For comparison, two parts of one corpus have {' to '.join(ends)}."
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
    model = _best_model(learnt) or learnt[0]["model"]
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


def _on_models(learnt: list[Row]) -> list[str]:
    models = list(dict.fromkeys(row["model"] for row in learnt))
    if len(models) < 2:
        return []
    best, ahead, learning = _best_model(learnt), _wins(learnt, "held_out"), _wins(learnt, "learnt")
    choice = f"Of {in_words(models)}, train {best}"
    if best and not ahead:
        where = _share(learning[best], learnt)
        return [f"{choice}: it learns clearly more from {where}, though unseen text does not tell them apart."]
    if best:
        sentences = [f"{choice}: on text that it has not seen, it is clearly ahead for {_share(ahead[best], learnt)}."]
    elif ahead:
        each = in_words([f"{model} for {_share(count, learnt)}" for model, count in ahead.most_common()])
        sentences = [f"Which model to train depends on the corpus. On unseen text, the one clearly ahead is {each}."]
    else:
        sentences = [f"Unseen text does not show that one of {in_words(models)} is better to train."]
    for model, count in learning.most_common():
        subject = "It also" if model == best else f"However, {model}"
        sentences.append(f"{subject} learns clearly more from {_share(count, learnt)}.")
    return sentences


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


def _wins(learnt: list[Row], column: str) -> Counter[str]:
    """For how many corpora each model is clearly ahead of all the others."""
    wins: Counter[str] = Counter()
    for rows in grouped(learnt, lambda row: row["corpus"]).values():
        ranked = estimates(rows, column, by="model")
        if len(ranked) > 1 and len(leaders(ranked)) == 1:
            wins[ranked[0].name] += 1
    return wins


def _best_model(learnt: list[Row]) -> str | None:
    """The one that wins somewhere, if no other does. Held-out text ranks models as people do; learnt breaks a tie."""
    wins = _wins(learnt, "held_out") or _wins(learnt, "learnt")
    return next(iter(wins)) if len(wins) == 1 else None


def _share(count: int, learnt: list[Row]) -> str:
    corpora = len({row["corpus"] for row in learnt})
    if count == corpora:
        return "this corpus" if count == 1 else "every corpus"
    return f"{count} of the {corpora} corpora"


def _listed(ranked: list[Estimate]) -> str:
    return in_words([f"{each.name} ({each.value:.1f}%)" for each in ranked])
