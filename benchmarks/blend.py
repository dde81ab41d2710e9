"""Measure the blend against default fastText.

gold: scores on gold files.  learnt: what is learnt.  rivals: the second paper's grid, and Dirichlet-smoothed PPMI.
ablation: the blend without each ingredient.  time: CPU time of the whole command.  large: 100 million words.
"""

import logging
import os
from unittest.mock import patch

import blend_rivals
import numpy as np
from blend_scores import LANGUAGES, Bench, mean_over_languages
from common import arguments, kept, print_table
from scale import growing_text
from timing import measure

from corsimtools.base.executor import Executor
from corsimtools.base.files.writing import write_text
from corsimtools.embeddings.blend.mix import SMALL
from corsimtools.embeddings.training import train
from corsimtools.study.trust.reliability import reliability

MODELS = ("fasttext", "blend")
# Samples for `learnt` come in pairs, so they need these longer texts.
LONGER = {"mar-news": "mar-tweets", "pan-news": "pan-background", "tur-wikipedia": "tur-law"}
ABLATION_LEARNT = "deu-novels"  # one corpus and half the words, since `learnt` takes four models
ABLATIONS = {
    "counts alone": {"mix.SMALL": SMALL._replace(count_share=1)},
    "skip-gram alone": {"mix.SMALL": SMALL._replace(count_share=0)},
    "no pooling": {"mix.SMALL": SMALL._replace(loan_weight=0), "pooling.CONTEXT_LOAN_WEIGHT": 0.0},
    "no pooling of contexts": {"pooling.CONTEXT_LOAN_WEIGHT": 0.0},
    "no check on use": {"pooling.likeness_of_use": lambda pairs, vectors: 0.4},
    "no damping of bursts": {"uses.BURST_REACH": 0},
    "full weight for adjacent words": {"pooling.ADJACENT_WEIGHT": 1.0},
    "no fading of weak axes": {"pooled._axis_weights": lambda singular: singular**0.4},
}


def trained(bench, name, words, model, oov="skip"):
    return bench.cosines(name, words, model, lambda sample: [train(sample, model, threads=1)], oov)[0]


def gold(bench, names, words):
    for oov in ("skip", "subword"):
        models_of = {name: [trained(bench, name, words, model, oov) for model in MODELS] for name in names}
        for name, models in models_of.items():
            if selection := bench.compared(name, models):
                pairs = sum(len(scores) for scores, _ in selection.files.values())
                lead = selection.lead(1, 0)
                interval = f"{lead['low']:+.2f} to {lead['high']:+.2f}"
                yield _gold_row(name, oov, selection.scores) | {"pairs": pairs, "95% interval": interval}
        for kind, scores in bench.mean_scores(models_of).items():
            yield _gold_row(f"mean, {kind}", oov, scores) | {"pairs": "", "95% interval": ""}


def _gold_row(name, oov, scores):
    fasttext, blend = scores
    return {
        "corpus": name,
        "--oov": oov,
        "fastText": f"{fasttext:.3f}",
        "blend": f"{blend:.3f}",
        "gain": f"{blend - fasttext:+.3f}",
    }


def _learnt(bench, name, words, model, label):
    """From two disjoint samples of so many words, or from the halves of a shorter corpus."""

    def score():
        corpus = bench.corpus(name)
        size = words if len(corpus) > 2.2 * words else None
        return reliability(corpus, model, size, executor=Executor(jobs=1)).rows[0]

    return kept(bench.work / f"{name} {words} {label} learnt.json", score)


def learnt(bench, names, words):
    scores = {}
    for name in bench.with_room([LONGER.get(name, name) for name in names], 2 * words):
        rows = [_learnt(bench, name, words, model, model) for model in MODELS]
        scores[name] = [row[column] for column in ("learnt", "held_out") for row in rows]
    for name, (fasttext, blend, *held_out) in (scores | {"mean": mean_over_languages(scores)}).items():
        row = {"corpus": name, "fastText": fasttext, "blend": blend, "ratio": blend / fasttext}
        yield row | dict(zip(("held-out, fastText", "held-out, blend"), held_out, strict=True))


def rivals(bench, names, words):
    scores = {}
    for name in names:
        grid = bench.cosines(name, words, "sgns grid", blend_rivals.sgns_grid)
        for window in (2, 3, 5):
            grid += bench.cosines(name, words, f"counting grid {window}", blend_rivals.counting_grid(window))
        # A setting that leaves a word without a vector scores its pairs 0, so that it takes no pairs from the others.
        grid = [[np.nan_to_num(values) for values in model] for model in grid]
        smoothed = bench.cosines(name, words, "dirichlet", blend_rivals.dirichlet)
        smoothed = [[np.nan_to_num(values) for values in model] for model in smoothed]
        selection = bench.compared(name, [*(trained(bench, name, words, model) for model in MODELS), *smoothed, *grid])
        if selection:
            first_of_grid = len(MODELS) + len(smoothed)
            groups = [0], [1], [2], range(2, first_of_grid), range(first_of_grid, first_of_grid + len(grid))
            scores[name] = [selection.cross_validated(group) for group in groups]
    columns = "fastText", "blend", "Dirichlet", "Dirichlet, tuned", "grid, tuned"
    for name, values in (scores | {"mean": mean_over_languages(scores)}).items():
        yield {"corpus": name} | {column: f"{value:.3f}" for column, value in zip(columns, values, strict=True)}


def ablation(bench, names, words):
    for label, constants in {"blend": {}, **ABLATIONS}.items():
        for target, value in constants.items():
            patch(f"corsimtools.embeddings.blend.{target}", value).start()
        models_of = {}
        for name in names:
            variant = bench.cosines(name, words, label, lambda sample: [train(sample, "blend", threads=1)])
            models_of[name] = [*variant, trained(bench, name, words, "fasttext")]
        learnt = _learnt(bench, ABLATION_LEARNT, words // 2, "blend", label)["learnt"]
        patch.stopall()
        scores = {kind: f"{means[0]:.3f}" for kind, means in bench.mean_scores(models_of).items()}
        yield {"model": label, **scores, "learnt": learnt}


def _cost(bench, text, model):
    return measure(f"corsim train {text} --model {model} --threads 1 -o {text}.emb", bench.work, repeats=1)


def time(bench, names, words):
    for name in names:
        write_text(bench.work / f"{name}.txt", bench.sample(name, words).text())
        fasttext, blend = (_cost(bench, f"{name}.txt", model) for model in MODELS)
        yield {"corpus": name, "words": words, "fastText": fasttext, "blend": blend, "ratio": blend.cpu / fasttext.cpu}


def large(bench, names, words):
    write_text(bench.work / "large.txt", growing_text(bench.data))
    yield {"words": "100 million", "blend": _cost(bench, "large.txt", "blend")}


if __name__ == "__main__":
    parts = {part.__name__: part for part in (gold, learnt, rivals, ablation, time, large)}
    parser = arguments(__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--words", type=int, nargs="+", default=[400_000])
    parser.add_argument("--corpora", nargs="+", default=["unseen"], help="unseen, chosen, or names such as eng-novels")
    given = parser.parse_args()
    logging.disable()
    os.makedirs(folder := given.work / "blend", exist_ok=True)
    bench = Bench(given.data, folder)
    names = [name for each in given.corpora for name in LANGUAGES.get(each, [each])]
    for words in given.words:
        print(f"{words:,} words\n")
        print_table(list(parts[given.part](bench, bench.with_room(names, words), words)))
