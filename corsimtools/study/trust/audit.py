"""Measures how far embeddings from one corpus can be trusted, by training on disjoint halves of it."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from corsimtools.base.errors import CorsimError
from corsimtools.base.executor import Executor
from corsimtools.base.tables.table import Row, Table, signed_json
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.training import train
from corsimtools.embeddings.vocabulary import Vocabulary
from corsimtools.evaluation.overlap import NEIGHBOURS, Neighbourhoods, agreement, neighbourhoods, summary
from corsimtools.evaluation.targets import shared_targets
from corsimtools.study.trust.inspection import homogeneity_and_outliers, looks_shuffled
from corsimtools.study.trust.prediction import LEAST_WORDS
from corsimtools.text.corpus import Corpus
from corsimtools.text.sampling import Sampler

GOAL = 50.0
FARTHEST = 32  # the curve is not extended beyond so many times its largest size
_CURVE_POINTS = 4
_SMALLEST_SAMPLE = 5000


@dataclass(frozen=True)
class Audit:
    corpus: Row  # name, words, types, vocabulary, lines, repeated (percent of words), shuffled
    homogeneity: Row
    outliers: Table
    models: Table  # for each: reliability between halves, and agreement between seeds
    curve: Table  # the default model's reliability at each size
    growth: Row  # what the curve says of the whole corpus, and of the text that a goal would take
    words: Table  # each target's stability, and the neighbours that it has in every run
    settings: Settings  # recommended
    signature: Row

    @property
    def reliability(self) -> float:
        """The default model's, between the halves."""
        return float(self.models.rows[0]["reliability"])

    def to_json(self, command: str) -> str:
        tables = {table.name: table.nested() for table in (self.models, self.curve, self.outliers, self.words)}
        parts = {"corpus": self.corpus, "homogeneity": self.homogeneity, "growth": self.growth}
        recommendation = {"model": self.settings.model, "command": command}
        return signed_json(
            {"reliability": self.reliability, **parts, "recommendation": recommendation, **tables}, self.signature
        )


def audit(
    corpus: Corpus, goal: float = GOAL, words: int | None = None, seed: int = 0, executor: Executor | None = None
) -> Audit:
    """`goal` is a reliability to find the amount of text for. `words` caps the size of each half."""
    sampler = Sampler(corpus, seed)
    half = min(sampler.largest(2), words or len(corpus))
    if 2 * half < LEAST_WORDS:
        raise CorsimError(
            f"{corpus.name}: has {len(corpus):,} words, which give halves of {half:,} that share no line, and an audit "
            f"needs {LEAST_WORDS // 2:,}; add text{', or raise --words' * bool(words)}"
        )
    defaults = [Settings.of(model, seed=seed) for model in ("fasttext", "svd")]
    sizes = [
        half >> halvings for halvings in range(_CURVE_POINTS) if not halvings or half >> halvings >= _SMALLEST_SAMPLE
    ]
    samples = {size: sampler.disjoint([size, size]) for size in sizes}
    targets = {size: _targets(pair, defaults[0]) for size, pair in samples.items()}
    runs = [(half, side, settings.model, seed + again) for settings in defaults for again in (0, 1) for side in (0, 1)]
    runs += [(size, side, "fasttext", seed) for size in sizes[1:] for side in (0, 1)]
    tasks = [(samples[size][side], Settings.of(model, seed=own), targets[size]) for size, side, model, own in runs]
    found = dict(zip(runs, (executor or Executor()).map(_neighbourhoods, tasks), strict=True))

    def between_samples(size: int, model: str) -> Row:
        row = summary(agreement(found[size, 0, model, seed], found[size, 1, model, seed]))
        return {"reliability": row.pop("overlap"), **row}

    def between_seeds(model: str) -> float:
        return float(
            np.nanmean(
                [agreement(found[half, side, model, seed], found[half, side, model, seed + 1]) for side in (0, 1)]
            )
        )

    models = [
        {"model": s.model, "words": half, **between_samples(half, s.model), "seeds": between_seeds(s.model)}
        for s in defaults
    ]
    curve = [{"words": size, **between_samples(size, "fasttext")} for size in reversed(sizes)]
    alike, outliers = homogeneity_and_outliers(corpus)
    signature = {
        "seed": seed,
        "unit": sampler.units.name,
        "k": NEIGHBOURS,
        "normalization": corpus.normalization.to_record(),
    }
    return Audit(
        _description(corpus, sampler, defaults[0]),
        alike,
        Table("outliers", ("chunk",), outliers),
        Table("models", ("model",), models),
        Table("curve", ("words",), curve),
        _growth(curve, len(corpus), goal),
        _words(
            corpus, targets[half], [found[half, side, "fasttext", seed + again] for again in (0, 1) for side in (0, 1)]
        ),
        defaults[_svd_is_clearly_steadier(*models)],
        signature | {settings.model: settings.options() for settings in defaults},
    )


def _neighbourhoods(sample: Corpus, settings: Settings, targets: list[str]) -> Neighbourhoods:
    return neighbourhoods(train(sample, settings, threads=1), targets)


def _svd_is_clearly_steadier(fasttext: Row, svd: Row) -> bool:
    """Otherwise fastText is recommended: it has the best gold scores on small corpora (benchmarks/validate.py)."""
    return None not in (fasttext["high"], svd["low"]) and svd["low"] > fasttext["high"]


def _targets(pair: list[Corpus], settings: Settings) -> list[str]:
    targets = shared_targets([Vocabulary.of(sample, settings.min_count, sentence_end=True).words for sample in pair])
    if not targets:
        raise CorsimError(f"{pair[0].name}: two samples of {len(pair[0]):,} words share no frequent word; add text")
    return targets


def _description(corpus: Corpus, sampler: Sampler, settings: Settings) -> Row:
    counts = {
        "words": len(corpus),
        "types": len(corpus.types),
        "vocabulary": int((corpus.counts >= settings.min_count).sum()),
    }
    order = {
        "lines": len(corpus.line_ends),
        "repeated": 100 * sampler.repeated_share(),
        "shuffled": looks_shuffled(corpus),
    }
    return {"name": corpus.name, **counts, **order}


def _growth(curve: list[Row], words: int, goal: float) -> Row:
    """Extends the curve from its last point, at its gain over the last two doublings. Gains tend to slow."""
    doublings, values = np.log2([row["words"] for row in curve]), [row["reliability"] for row in curve]
    gain = float(np.polyfit(doublings[-3:], values[-3:], 1)[0]) if len(curve) > 2 else None
    needed = whole = None
    if values[-1] >= goal:
        needed = next(row["words"] for row in curve if row["reliability"] >= goal)
    if gain is not None and gain > 0:
        whole = (
            min(100, values[-1] + gain * (np.log2(words) - doublings[-1])) if words <= 4 * curve[-1]["words"] else None
        )
        if 0 < (more := (goal - values[-1]) / gain) <= np.log2(FARTHEST):
            needed = int(float(f"{curve[-1]['words'] * 2**more:.2g}"))
    return {"per_doubling": gain, "whole_corpus": whole, "goal": goal, "words_needed": needed}


def _words(corpus: Corpus, targets: list[str], runs: list[Neighbourhoods]) -> Table:
    """Runs alternate between the halves. Stability is the mean over the pairs of runs from different halves."""
    across = [agreement(runs[i], runs[j]) for i, j in combinations(range(len(runs)), 2) if (i + j) % 2]
    counts = dict(zip(corpus.types, corpus.counts.tolist(), strict=True))
    rows = [
        {"word": word, "count": counts[word], "stability": float(stability)}
        | {"neighbors": " ".join(near for near in first if all(near in other for other in others))}
        for word, stability, (first, *others) in zip(
            targets, np.mean(across, axis=0), zip(*runs, strict=True), strict=True
        )
    ]
    return Table("words", ("word",), rows)
