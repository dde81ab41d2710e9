"""An audit in plain words."""

import shlex
import textwrap
from collections.abc import Sequence

from corsimtools.base.errors import counted
from corsimtools.base.files.sources import STDIN
from corsimtools.study.trust.audit import FARTHEST, Audit
from corsimtools.text.reader import Reading

FIRM = 50  # a word keeps at least this percentage of its neighbours
_MANY_REPEATS = 2  # percent
_ADVICE = (
    (20, "Low: most neighbours are accidents of this sample. Draw no conclusion from a single word's list."),
    (40, "Modest: broad patterns will recur, and most single neighbours will not. Check a word before relying on it."),
    (101, "Good, as embeddings go: much of each list will recur. Check a word before relying on its details."),
)


def train_command(result: Audit, path: str, reading: Reading) -> str:
    """The recommended `train`, reading the corpus as the audit did, ready to paste into a shell."""
    text = reading.normalization
    values = {"lang": text.lang, "word-chars": text.word_chars, "encoding": reading.encoding}
    values |= {"format": reading.format, "text-field": reading.text_field}
    flags = [f"--{name}={value}" for name, value in values.items() if value]
    flags += ["--keep-case"] * text.keep_case + ["--no-normalize"] * (not text.normalize)
    corpus, output = (
        f"./{name}" if name[0] in "-@" and name != STDIN else name for name in (path, f"{result.corpus['name']}.emb")
    )
    return shlex.join(["train", corpus, *result.settings.to_flags().split(), *flags, "-o", output])


def verdict(result: Audit, command: str) -> str:
    parts = {
        "Reliability": on_reliability(result),
        "More text": on_size(result),
        "Words": on_words(result),
        "The text": on_text(result),
        "Train": on_training(result),
    }
    wrap = textwrap.TextWrapper(100, subsequent_indent=" " * 13).fill
    paragraphs = "\n\n".join(wrap(f"{title:13}{' '.join(sentences)}") for title, sentences in parts.items())
    return f"{headline(result)}\n\n{paragraphs}\n\n{' ' * 13}{command}\n"


def headline(result: Audit) -> str:
    corpus = result.corpus
    return (
        f"{corpus['name']}: {corpus['words']:,} words of {corpus['types']:,} types, {corpus['vocabulary']:,} "
        "of them common enough to train"
    )


def on_reliability(result: Audit) -> Sequence[str]:
    default, svd = result.models.rows
    return [
        f"{result.reliability:.0f}% of a frequent word's ten nearest neighbours are the same in fastText models of two "
        f"disjoint samples of {default['words']:,} words.",
        next(advice for limit, advice in _ADVICE if result.reliability < limit),
        f"Two seeds on the same text agree on {default['seeds']:.0f}%.",
        f"For SVD the figures are {svd['reliability']:.0f}% and {svd['seeds']:.0f}%.",
    ]


def on_size(result: Audit) -> Sequence[str]:
    growth, largest = result.growth, result.curve.rows[-1]["words"]
    gain, goal, needed = growth["per_doubling"], growth["goal"], growth["words_needed"]
    if needed is not None and needed <= largest:
        return [f"{needed:,} words already reach {goal:g}%."]
    if gain is None:
        return ["There is too little text for a curve over sizes; `corsim predict --words N` gives an estimate."]
    if gain <= 0:
        return ["Reliability does not yet rise with size, so the curve cannot say how much text would help."]
    whole = (
        ""
        if growth["whole_corpus"] is None
        else f", so the whole corpus should give up to {growth['whole_corpus']:.0f}%"
    )
    amount = f"roughly {needed:,}" if needed else f"more than {round(FARTHEST * largest, -5):,}"
    return [
        f"Each doubling adds about {gain:.1f} points{whole}.",
        f"At that rate, which tends to slow, {goal:g}% would take {amount} words.",
    ]


def on_words(result: Audit) -> Sequence[str]:
    rows = result.words.rows
    firm, anchored = sum(row["stability"] >= FIRM for row in rows), sum(bool(row["neighbors"]) for row in rows)
    return [
        f"Of the {len(rows):,} commonest words, {firm:,} keep at least half their neighbours, and {anchored:,} "
        "have a neighbour that holds in every run."
    ]


def on_text(result: Audit) -> Sequence[str]:
    corpus, alike, outliers = result.corpus, result.homogeneity, result.outliers.rows
    sentences = [
        f"Homogeneity is {alike['homogeneity']:.2f}, over {alike['chunks']} chunks of {alike['size']:,} words."
    ]
    if outliers:
        numbers = ", ".join(str(row["chunk"]) for row in outliers[:10]) + ", ..." * (len(outliers) > 10)
        sentences.append(f"Unlike the rest: {counted(len(outliers), 'chunk')} (numbered from 0: {numbers}).")
    repeated = f"{corpus['repeated']:.1f}% of the words are in repeated lines"
    inflates = ", which inflates homogeneity; copies of a long line were kept to one half."
    sentences.append(repeated + (inflates if corpus["repeated"] >= _MANY_REPEATS else "."))
    order = {
        True: "The lines look shuffled or unrelated, which inflates homogeneity and reliability.",
        False: "The lines are in running order.",
        None: "There are too few lines to tell whether they are shuffled.",
    }
    return [*sentences, order[corpus["shuffled"]]]


def on_training(result: Audit) -> Sequence[str]:
    choice = {
        "fasttext": "fastText, which SVD does not clearly beat for reliability here.",
        "svd": "SVD, which is clearly more reliable than fastText here.",
    }
    return [
        choice[result.settings.model],
        "A stable model may still have learnt little: if your language has a gold file, check with `wordsim`.",
    ]
