"""Asks a model with resamples many questions, and notes what two independent corpora of its size answer."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from common import load

from corsimtools.base.executor import Executor
from corsimtools.base.hashing import fingerprint
from corsimtools.embeddings.formats import load_model
from corsimtools.embeddings.resampling import resampling_record
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.trainer import recipe
from corsimtools.embeddings.training import train
from corsimtools.evaluation.recurrence import NEARLY, gather_evidence, ranks_in
from corsimtools.evaluation.search import nearest
from corsimtools.study.claims.leans import Question, figures
from corsimtools.study.claims.word_lists import RARE
from corsimtools.text.normalization import SENTENCE_END
from corsimtools.text.sampling import Sampler
from corsimtools.text.units import units_of

# Each has its file, and the words in a sample.
CORPORA = {
    "eng": ("documents/eng-sotu.jsonl.xz", 400_000),
    "deu": ("corpora/deu/novels.txt.xz", 200_000),
    "fin": ("corpora/fin/law.txt.xz", 100_000),
    "hin": ("corpora/hin/fiction.txt.xz", 300_000),
    "kor": ("corpora/kor/reviews.txt.xz", 200_000),
    "tha": ("documents/tha-government.jsonl.xz", 100_000),
    "ces": ("documents/ces-novels.jsonl.xz", 400_000),
    "ell": ("documents/ell-law.jsonl.xz", 200_000),
    "zho": ("documents/zho-law.jsonl.xz", 100_000),
    "ara": ("corpora/ara/wikipedia.txt.xz", 200_000),
    "mar": ("corpora/mar/tweets.txt.xz", 50_000),
    "fra": ("corpora/fra/drama.txt.xz", 300_000),
}
# These are in no fit, and had no part in the choice of predictors.
UNSEEN = {
    "rus": ("corpora/rus/novels.txt.xz", 100_000),
    "tur": ("corpora/tur/law.txt.xz", 100_000),
    "spa": ("corpora/spa/techdocs.txt.xz", 100_000),
    "ita": ("corpora/ita/wikipedia.txt.xz", 100_000),
}
HALVES = [f"half{number}" for number in range(8)]
KS = (5, 10, 20)
FIGURES = ("lean", "mean", "effect_size")
_WORDS, _QUESTIONS = 400, 120  # asked of each model
_RUNS = 20  # in a sample of a plain file, which are then the sample's own units
_HEAD = 100  # words are drawn with weight 1 / (rank + this), so that common and rare ones both occur


def measure(data: Path, work: Path, lang: str, kinds: list[str]) -> None:
    path, words = (CORPORA | UNSEEN)[lang]
    corpus = load(data / path)
    samples = Sampler(corpus, run=words // _RUNS if units_of(corpus).run else None).disjoint([words] * 3)
    for kind in kinds:
        model, *others = (_trained(sample, kind, sample is samples[0], work) for sample in samples)
        for name, table in (("neighbours", neighbours(model, others)), ("leans", leans(model, others))):
            table.assign(model=kind, lang=lang).to_csv(work / f"{name}-{kind}-{lang}.csv", index=False)


def _trained(sample, kind: str, with_resamples: bool, work: Path):
    settings, resamples = Settings.of(kind), len(HALVES) if with_resamples else 0
    path = work / f"{fingerprint(recipe(sample, settings), resampling_record(sample, resamples))}.emb"
    if not path.exists():
        replace(train(sample, settings, 1, resamples, Executor(jobs=1)), subwords=None).save(path)
    return load_model(path)


def neighbours(model, others) -> pd.DataFrame:
    """A row for each neighbour, with its rank in every model."""
    asked = [(word,) for word in _draw(np.random.default_rng(0), model.words, _WORDS)]
    found = []
    for word, near in zip(asked, nearest(model, model.lookup_phrases(asked), max(KS)), strict=True):
        found += [(word, rank, model.words[row]) for rank, (row, _) in enumerate(near, 1)]
    evidence = gather_evidence(model, model.resamples, found, max(KS))
    table = pd.DataFrame(evidence.halves, columns=HALVES).assign(rank=evidence.rank, control=evidence.control)
    table = table.assign(word_rarity=evidence.word_rarity, neighbour_rarity=evidence.neighbour_rarity)
    return table.assign(**{f"other{at}": ranks_in(other, found, max(KS)) for at, other in enumerate(others)}, weight=1)


def leans(model, others) -> pd.DataFrame:
    """A row for each figure. One independent corpus suggests related words, as a reader might, and the other judges."""
    rng, rows = np.random.default_rng(0), []
    for number in range(_QUESTIONS):
        guide, judge = others if number % 2 else others[::-1]
        min_count = rng.choice([1, RARE])
        question = _question(rng, guide, [w for w in model if w in guide.index and model.count((w,)) >= min_count])
        answers = [figures(each, question) for each in (model, judge, *model.resamples.halves)]
        for figure, values in zip(FIGURES, zip(*answers, strict=True), strict=True):
            rows += [(figure, min_count, bool(question.against), *row) for row in np.transpose(values)]
    table = pd.DataFrame(rows, columns=["figure", "min_count", "against", "value", "other", *HALVES])
    return table.dropna(subset=["value", "other"])


def _question(rng, guide, words: list[str]) -> Question:
    """Sides of one word or five, sometimes without a second side; groups of six, half the time related to a side."""
    size, is_related, allowed = rng.choice([1, 5]), rng.random() < 0.5, set(words)
    poles, sides, groups = _draw(rng, words, 2), [], []
    for pole, near in zip(poles, nearest(guide, guide.lookup(poles), NEARLY * max(KS)), strict=True):
        related = [word for row, _ in near if (word := guide.words[row]) in allowed]
        sides.append([pole, *related[: size - 1]])
        chosen = rng.permutation(related[size - 1 :])[:4].tolist() if is_related else []
        groups.append(chosen + _draw(rng, words, 6 - len(chosen)))
    groups = [[(word,) for word in group if word not in sides[0] + sides[1]] for group in groups]
    toward, against = ([(word,) for word in side] for side in sides)
    return Question(groups, toward, against if rng.random() < 2 / 3 else [])


def _draw(rng, words: list[str], count: int) -> list[str]:
    words = [word for word in words if word != SENTENCE_END]
    weights = 1 / (np.arange(len(words)) + _HEAD)
    return [words[at] for at in rng.choice(len(words), count, replace=False, p=weights / weights.sum())]
