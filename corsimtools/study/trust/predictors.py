"""What disjoint samples show, at a small part of the cost of default models, about what those would learn."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np
from scipy import sparse

from corsimtools.base.executor import Job
from corsimtools.embeddings.matrices import unit_rows
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.subwords import Hashing
from corsimtools.embeddings.vocabulary import Vocabulary
from corsimtools.study.trust.trials import Observations, Trial, runs_of
from corsimtools.text.sampling import Sampler

Predictors = dict[str, float]

_DEFAULT = Settings.of()
_QUICK = Settings.of(epochs=5, lr=0.2)  # the default model's steps, in a quarter of its time
# It shows order in text where fastText still shows none, and so whether more of that text would teach anything.
_COUNTING = Settings.of("ppmi", win=5, dynamic_window=True)
LARGEST_PROBE = 400_000  # words in a sample
_PROBED_WORDS = 300_000  # small samples are drawn more than twice, up to so many words in all
_MOST_SAMPLES = 4
_FARTHEST = 18  # times the probe's size; the measurements show no more gain than that
_TYPICAL_WORDS = 100_000  # sizes are taken in doublings from here
_SMALLEST_SHARE = 0.005  # keeps a logit finite
_CHANCE = 0.5  # points; scrambled text may show so much order


class Probe:
    """Quick models of samples as near to this size as is quick. It has `predictors` once its `jobs` are finished."""

    def __init__(self, sampler: Sampler, words: int) -> None:
        size = min(words, LARGEST_PROBE)
        count = max(2, min(_MOST_SAMPLES, _PROBED_WORDS // size))
        self._trial = trial = Trial.draw(sampler, [size] * (count if sampler.fits([size] * count) else 2))
        self._quick = replace(_QUICK, seed=sampler.seed)
        self._observed = Observations([*runs_of(trial, self._quick), *runs_of(trial, _COUNTING)])
        self._vocabularies = [Vocabulary.of(sample, _DEFAULT.min_count) for sample in trial.samples[:2]]
        self._relatives = [Job(_spelt_alike, each.words, trial.targets, trial.k) for each in self._vocabularies]
        self.jobs = [*self._observed.jobs, *self._relatives]

    @cached_property
    def predictors(self) -> Predictors:
        trial, vocabulary = self._trial, self._vocabularies[0]
        quick = self._observed.summary(trial, self._quick)
        first, second = (job.result for job in self._relatives)
        shared_relatives = [len(a & b) for a, b in zip(first, second, strict=True)]
        return {
            "words": trial.words,
            "control": quick["control"],
            "learnt": quick["learnt"],
            "order": self._observed.summary(trial, _COUNTING)["learnt"],
            "spelling": 100 * float(np.mean(shared_relatives)) / trial.k,
            "vocabulary": float(np.mean([len(each.words) for each in self._vocabularies])),
            "word_length": float(np.average([len(word) for word in vocabulary.words], weights=vocabulary.counts)),
        }


def terms(predictors: Predictors, words: float) -> dict[str, dict[str, float]]:
    """What each regression weighs. `beyond` is how many doublings the size lies past the probe's."""
    size = math.log2(predictors["words"] / _TYPICAL_WORDS)
    beyond = math.log2(min(words / predictors["words"], _FARTHEST))
    text = {"size": size} | {name: math.log(predictors[name]) for name in ("vocabulary", "word_length")}
    return {
        "reliability": _for_reliability(predictors, text, beyond),
        "learnt": _for_learnt(predictors, text, beyond),
        "margin": {"constant": 1.0, "beyond": beyond, "size": size, "learnt": math.log1p(max(predictors["learnt"], 0))},
    }


def logit(percent: float) -> float:
    share = min(max(percent / 100, _SMALLEST_SHARE), 1 - _SMALLEST_SHARE)
    return math.log(share / (1 - share))


def _for_reliability(predictors: Predictors, text: dict[str, float], beyond: float) -> dict[str, float]:
    """For its logit."""
    agreements = {name: logit(predictors[name]) for name in ("control", "spelling", "order")}
    quick = logit(predictors["control"] + predictors["learnt"])
    size = text["size"]
    return _growing(text | agreements | {"quick": quick}, beyond) | {"size^2": size**2, "size*quick": size * quick}


def _for_learnt(predictors: Predictors, text: dict[str, float], beyond: float) -> dict[str, float]:
    """Every term is 0 if the probes learnt nothing, as from scrambled text."""
    learnt, order = predictors["learnt"], predictors["order"]
    has_order = math.tanh(max(order - _CHANCE, 0))
    others = _growing(text | {name: predictors[name] for name in ("control", "spelling")}, beyond)
    own = {"learnt": learnt, "size*learnt": text["size"] * learnt, "beyond*learnt": beyond * learnt}
    own |= {"order": order, "beyond*order": beyond * order}
    return own | {name: has_order * value for name, value in others.items()}


def _growing(values: dict[str, float], beyond: float) -> dict[str, float]:
    """The values, and how each comes to matter as the text grows."""
    growth = {f"beyond*{name}": beyond * value for name, value in values.items()}
    return {"constant": 1.0, **values, "beyond": beyond, "beyond^2": beyond**2, **growth}


def _spelt_alike(words: list[str], targets: list[str], k: int) -> list[set[str]]:
    """Each target's neighbours, up to k, if nothing counted but the character n-grams that it shares."""
    owners, buckets = Hashing(_DEFAULT.minn, _DEFAULT.maxn).ngrams(words)
    columns = np.unique(buckets, return_inverse=True)[1]
    ngrams = unit_rows(sparse.csr_array((np.ones(len(owners), np.float32), (owners, columns))))[0]
    index = {word: row for row, word in enumerate(words)}
    rows = np.array([index[target] for target in targets])
    cosines = (ngrams[rows] @ ngrams.T).toarray()
    cosines[np.arange(len(rows)), rows] = 0
    k = min(k, len(words) - 1)
    tie_breaks = 1e-9 * np.random.default_rng(0).random(len(words))  # NumPy's own choice depends on the processor
    nearest = np.argpartition(cosines + tie_breaks, -k, axis=1)[:, -k:]
    return [{words[row] for row in own if cosines[at, row]} for at, own in enumerate(nearest)]
