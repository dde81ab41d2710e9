"""Which model a study advises for a language: the choice for each corpus, as an audit makes it, counted over them."""

from collections import Counter

from corsimtools.base.tables.table import Row, grouped
from corsimtools.study.report.estimates import estimates, leaders
from corsimtools.study.report.wording import in_words, isolated
from corsimtools.study.trust.choice import Choice, choose_model


def recommended_model(learnt: list[Row]) -> str | None:
    """The model that is clearly the one to train on some corpus, if no other model is on another."""
    models = {choice.model for choice in _clear_choices(learnt).values()}
    return models.pop() if len(models) == 1 else None


def model_advice(learnt: list[Row]) -> list[str]:
    models = list(dict.fromkeys(row["model"] for row in learnt))
    if len(models) < 2:
        return []
    choices = _clear_choices(learnt)
    if not choices:
        return [f"Unseen text does not show that one of {in_words(models)} is better to train."]
    if not (best := recommended_model(learnt)):
        return [f"Which model to train depends on the corpus: {_for_each_corpus(choices)}."]
    advice = f"Of {in_words(models)}, train {best}"
    ahead = sum(choice.reason == "held_out" for choice in choices.values())
    if not ahead:
        where = _share(len(choices), learnt)
        return [f"{advice}: it learns clearly more from {where}, though unseen text does not tell them apart."]
    sentences = [f"{advice}: on text that it has not seen, it is clearly ahead for {_share(ahead, learnt)}."]
    for model, count in _learning_most(learnt).most_common():
        subject = "It also" if model == best else f"However, {model}"
        sentences.append(f"{subject} learns clearly more from {_share(count, learnt)}.")
    return sentences


def _by_corpus(learnt: list[Row]) -> dict[str, list[Row]]:
    return grouped(learnt, lambda row: row["corpus"])


def _clear_choices(learnt: list[Row]) -> dict[str, Choice]:
    """Under the name of each corpus on which one model is ahead by more than chance."""
    choices = {corpus: choose_model(rows) for corpus, rows in _by_corpus(learnt).items()}
    return {corpus: choice for corpus, choice in choices.items() if choice.reason}


def _for_each_corpus(choices: dict[str, Choice]) -> str:
    """`blend for news and wiki; fasttext for tweets`."""
    corpora_of = grouped(choices, lambda corpus: choices[corpus].model)
    return "; ".join(f"{model} for {in_words(list(map(isolated, corpora)))}" for model, corpora in corpora_of.items())


def _learning_most(learnt: list[Row]) -> Counter[str]:
    """From how many corpora each model learns clearly more than all the others."""
    tops = [leaders(estimates(rows, "learnt", by="model")) for rows in _by_corpus(learnt).values()]
    return Counter(top[0].name for top in tops if len(top) == 1)


def _share(count: int, learnt: list[Row]) -> str:
    corpora = len(_by_corpus(learnt))
    if count == corpora:
        return "this corpus" if count == 1 else "every corpus"
    return f"{count} of the {corpora} corpora"
