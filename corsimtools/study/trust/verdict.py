"""An audit in plain words."""

import shlex
import textwrap

from corsimtools.base.errors import counted
from corsimtools.base.files.sources import STDIN
from corsimtools.base.tables.table import Row
from corsimtools.study.trust.audit import Audit
from corsimtools.study.trust.bands import NOTHING, band_of
from corsimtools.study.trust.choice import choose_model
from corsimtools.study.trust.prediction import REACH
from corsimtools.text.reader import Reading

FIRM = 30  # points of learnt for one word: three of its ten neighbours
_MANY_REPEATS = 2  # percent
_NAMED_OUTLIERS = 10
_WIDTH = 100  # characters
_MARGIN = 13  # for the titles
_NAMES = {"fasttext": "fastText", "blend": "the blend", "sgns": "SGNS", "svd": "SVD", "ppmi": "PPMI"}


def train_command(result: Audit, path: str, reading: Reading) -> str:
    """The recommended `train`, reading the corpus as the audit did, ready to paste into a shell."""
    corpus, output = _not_an_option(path), _not_an_option(f"{result.corpus['name']}.emb")
    engine = [] if result.settings.engine == "native" else ["--engine", result.settings.engine]
    flags = [*result.settings.to_flags().split(), *engine, *reading.to_flags()]
    return shlex.join(["train", corpus, *flags, "-o", output])


def _not_an_option(path: str) -> str:
    return f"./{path}" if path[0] in "-@" and path != STDIN else path


def verdict(result: Audit, command: str = "") -> str:
    """What `corsim audit` prints."""
    parts = {
        "Learnt": on_learning(result),
        "More text": on_size(result),
        "Adding": on_addition(result),
        "Words": on_words(result),
        "The text": on_text(result),
        "Train": on_training(result),
    }
    wrap = textwrap.TextWrapper(_WIDTH, subsequent_indent=" " * _MARGIN).fill
    paragraphs = [wrap(title.ljust(_MARGIN) + " ".join(sentences)) for title, sentences in parts.items() if sentences]
    ending = [" " * _MARGIN + command] if command else []
    return "\n\n".join([headline(result), *paragraphs, *ending]) + "\n"


def headline(result: Audit) -> str:
    corpus = result.corpus
    documents = f" in {corpus['documents']:,} documents" if corpus["documents"] > 1 else ""
    return f"{corpus['name']}: learnt {result.learnt:z.1f}, from {corpus['words']:,} words{documents}"


def on_learning(result: Audit) -> list[str]:
    row, corpus = result.models.rows[0], result.corpus
    sentences = [
        band_of(result.learnt).advice,
        f"With {_NAMES[row['model']]} on two disjoint samples of {row['words']:,} words, {row['reliability']:.1f}% of "
        f"a word's ten nearest neighbours recur (reliability), and {row['control']:.1f}% still do when one sample is "
        f"scrambled (the control). The difference, {row['learnt']:z.1f} points, is what was learnt (95% interval "
        f"{row['low']:z.1f} to {row['high']:z.1f}).",
        f"The unit of sampling is the {corpus['unit']}.",
    ]
    if corpus["sampled"]:
        sentences.append("The corpus was sampled to save time, and has room for larger samples: see --words.")
    return sentences


def on_size(result: Audit) -> list[str]:
    growth, measured = result.growth, result.curve.rows[-1]["words"]
    goal, needed, sentences = growth["goal"], growth["words_needed"], []
    if _no_model_learns(result):
        return ["Check that the words are in their running order. If they are, it will take far more text."]
    if growth["per_doubling"] is not None:
        sentences.append(f"Each doubling has added about {growth['per_doubling']:z.1f} points.")
    if growth["learnt"] is not None:
        sentences += _on_whole_corpus(growth, result.learnt)
    if needed and needed <= measured:
        return [*sentences, f"{needed:,} words already reach {goal:g}."]
    if needed:
        return [*sentences, f"To reach {goal:g} would take roughly {needed:,} words."]
    if not sentences:
        return ["There is no curve over sizes to say how much text would help."]
    return [*sentences, f"To reach {goal:g} would take more than {REACH} times this text."]


def _on_whole_corpus(growth: Row, of_halves: float) -> list[str]:
    """The prediction comes from quick models, and has an error of its own."""
    prediction = f"{growth['learnt']:z.1f} (90% interval {growth['learnt_low']:z.1f} to {growth['learnt_high']:z.1f})"
    if round(growth["learnt"], 1) >= round(of_halves, 1):
        return [f"For the whole corpus, expect {prediction}."]
    return [
        f"For the whole corpus the prediction is {prediction}.",
        f"That is probably too low, since the smaller samples already reach {of_halves:z.1f}.",
    ]


def _no_model_learns(result: Audit) -> bool:
    return all(band_of(row["learnt"]) is NOTHING for row in result.models.rows)


def on_addition(result: Audit) -> list[str]:
    if not (found := result.addition):
        return []
    name = found["corpus"]
    if found["with"] is None:
        return [f"No: all of {name} repeats text that the corpus has already."]
    if found["low"] > 0:
        answer = f"Yes, add {name}: it raises"
    elif found["high"] < 0:
        answer = f"No, leave {name} out: it lowers"
    else:
        answer = f"{name} makes no clear difference: it moves"
    sentences = [
        f"{answer} the held-out score of {_NAMES[found['model']]} from {found['without']:z.3f} to "
        f"{found['with']:z.3f} (a change of {found['change']:+z.3f}, 95% interval {found['low']:+z.3f} to "
        f"{found['high']:+z.3f})."
    ]
    if found["repeated"] >= _MANY_REPEATS:
        sentences.append(f"{found['repeated']:.0f}% of it repeats other text, and was left out.")
    if found["share"] < 1:
        sentences.append(f"To save time, this used {100 * found['share']:.0f}% of each corpus.")
    return sentences


def on_words(result: Audit) -> list[str]:
    rows = result.words.rows
    firm = sum(row["learnt"] >= FIRM for row in rows)
    anchored = sum(row["neighbors"] != row["spelling"] for row in rows)
    return [
        f"Of the {counted(len(rows), 'word')} judged, {firm:,} keep at least three neighbours more than the control "
        f"does, and {anchored:,} have a neighbour that holds in every run and is not down to spelling."
    ]


def on_text(result: Audit) -> list[str]:
    corpus, alike = result.corpus, result.homogeneity
    homogeneity = f"Homogeneity is {alike['homogeneity']:.2f}, over chunks of {alike['size']:,} words."
    repeated = f"{corpus['repeated']:.1f}% of the words are in passages that repeat earlier text"
    effect = ", which inflates homogeneity; the samples leave them out." if corpus["repeated"] >= _MANY_REPEATS else "."
    order = {
        True: "The lines look shuffled or unrelated, which inflates homogeneity and reliability.",
        False: "The lines are in running order.",
        None: "There is too little text to tell whether the lines are shuffled.",
    }
    return [homogeneity, *_on_outliers(result), repeated + effect, order[corpus["shuffled"]]]


def _on_outliers(result: Audit) -> list[str]:
    rows = result.outliers.rows
    if not rows:
        return []
    if result.corpus["documents"] > 1:
        kind, names = "document", list(dict.fromkeys(row["document"] for row in rows))
    else:
        kind, names = "chunk", [f"from word {row['first_word']:,}" for row in rows]
    shown = "; ".join(names[:_NAMED_OUTLIERS]) + ("; ..." if len(names) > _NAMED_OUTLIERS else "")
    return [f"Unlike the rest: {counted(len(names), kind)} ({shown})."]


def on_training(result: Audit) -> list[str]:
    rows, choice = result.models.rows, choose_model(result.models.rows)
    name, tied = _NAMES[choice.model], " and ".join(_NAMES[model] for model in choice.tied)
    if all(row["held_out"] is None for row in rows):
        which = ", which learns clearly the most" if choice.reason else ""
        return [f"There is too little text for held-out pairs to choose a model, so this is {name}{which}."]
    if _no_model_learns(result):
        advice = "No model learns anything from this text, so none is worth training."
    elif choice.reason == "held_out":
        advice = f"Use {name}, which scores best."
    elif choice.reason == "learnt":
        advice = f"Use {name}: held-out text cannot tell it from {tied}, and it learns clearly more."
    else:
        advice = f"Use {name}, which scores best, though its lead over {tied} may be chance."
    return [advice, f"On pairs from held-out text the scores are {', '.join(map(_scores_of, rows))}."]


def _scores_of(row: Row) -> str:
    score = "nothing" if row["held_out"] is None else f"{row['held_out']:z.2f}"
    return f"{score} for {_NAMES[row['model']]} (learnt {row['learnt']:z.1f})"
