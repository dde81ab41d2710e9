"""What disjoint samples show, at a small part of the cost of default models, about what those would learn."""

import math
from dataclasses import replace

import numpy as np
from scipy import sparse

from corsimtools.base.executor import Executor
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
_CHANCE = 0.5  # points; scrambled text may show so much order


def probe(sampler: Sampler, words: int, executor: Executor) -> Predictors:
    """The predictors, from samples as near to this size as is quick."""
    size = min(words, LARGEST_PROBE)
    count = max(2, min(_MOST_SAMPLES, _PROBED_WORDS // size))
    trial = Trial.draw(sampler, [size] * (count if sampler.fits([size] * count) else 2))
    models = replace(_QUICK, seed=sampler.seed), _COUNTING
    observed = Observations([run for settings in models for run in runs_of(trial, settings)], executor)
    found, counted = (observed.summary(trial, settings) for settings in models)
    vocabularies = [Vocabulary.of(sample, _DEFAULT.min_count) for sample in trial.samples[:2]]
    relatives = zip(*(_spelt_alike(each.words, trial.targets, trial.k) for each in vocabularies), strict=True)
    first = vocabularies[0]
    return {
        "words": size,
        "control": found["control"],
        "learnt": found["learnt"],
        "order": counted["learnt"],
        "spelling": 100 * float(np.mean([len(a & b) for a, b in relatives])) / trial.k,
        "vocabulary": float(np.mean([len(each.words) for each in vocabularies])),
        "word_length": float(np.average([len(word) for word in first.words], weights=first.counts)),
    }


def terms(predictors: Predictors, words: int) -> dict[str, dict[str, float]]:
    """What each regression weighs. Every term for `learnt` is 0 if the probes learnt nothing, as from gibberish."""
    control, learnt, order, spelling = (predictors[name] for name in ("control", "learnt", "order", "spelling"))
    size = math.log2(predictors["words"] / _TYPICAL_WORDS)
    beyond = math.log2(min(words / predictors["words"], _FARTHEST))
    text = {"size": size, "control": control, "spelling": spelling}
    text |= {name: math.log(predictors[name]) for name in ("vocabulary", "word_length")}
    growth = {"beyond": beyond, "beyond^2": beyond**2} | {f"beyond*{name}": beyond * text[name] for name in text}
    shared = {"constant": 1.0, **text, **growth}
    has_order = math.tanh(max(order - _CHANCE, 0))
    scaled = {"learnt": learnt, "learnt*size": learnt * size, "learnt*beyond": learnt * beyond}
    scaled |= {"order": order, "order*beyond": order * beyond}
    return {
        "control": shared | {"learnt": learnt, "order": order},
        "learnt": scaled | {name: has_order * value for name, value in shared.items()},
        "margin": {"constant": 1.0, "beyond": beyond, "size": size, "learnt": math.log1p(max(learnt, 0))},
    }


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
    nearest = np.argpartition(cosines, -k, axis=1)[:, -k:]
    return [{words[row] for row in own if cosines[at, row]} for at, own in enumerate(nearest)]
