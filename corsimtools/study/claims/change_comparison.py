"""Compares each word's uses on the two sides, and tests the differences."""

from typing import NamedTuple

import numpy as np

from corsimtools.base.progress import progress
from corsimtools.base.tables.table import Row
from corsimtools.similarity.permutation import permutation_test, q_values
from corsimtools.similarity.sides import Sides
from corsimtools.study.claims.change_passages import PassageTest, passage_words
from corsimtools.study.claims.change_space import train_space
from corsimtools.study.claims.change_statistic import FEWEST_UNITS, Contrast, departures, distance
from corsimtools.study.claims.change_uses import UseIndex, Uses, company, typical_contexts, units_in_a


def compare_words(sides: Sides, words: list[int], seed: int) -> dict[int, Row]:
    """The change, p, q and typical contexts of each word that enough units have."""
    rng = np.random.default_rng(seed)
    comparison = _Comparison(sides, rng, seed)
    results = {}
    with progress("comparing", len(words), "words") as advance:
        for word in words:
            if result := comparison.of(word):
                results[word] = result
            advance(1)
    p = _p_values(list(results.values()), rng)
    tests = zip(results, p.tolist(), q_values(p).tolist(), strict=True)
    return {word: results[word].columns | {"p": own_p, "q": own_q} for word, own_p, own_q in tests}


class _Result(NamedTuple):
    columns: Row
    contrast: Contrast
    least_p: float


def _p_values(results: list[_Result], rng: np.random.Generator) -> np.ndarray:
    def count_extremes(chosen: np.ndarray, deals: int) -> np.ndarray:
        return np.array([results[at].contrast.count_extremes(deals, rng) for at in chosen])

    return np.maximum(permutation_test(count_extremes, len(results)), [result.least_p for result in results])


class _Comparison:
    """Both sides' uses of words, in one space."""

    def __init__(self, sides: Sides, rng: np.random.Generator, seed: int) -> None:
        ids = np.concatenate([side.numbers[side.corpus.ids] for side in (sides.a, sides.b)])
        space = train_space(ids, sides.counts, rng)
        self._sides, self._rng = sides, rng
        self._a, self._b = UseIndex(sides.a, space), UseIndex(sides.b, space)
        words = passage_words(sides)
        self._passages = PassageTest(sides, (self._a, self._b), words, seed) if words else None

    def of(self, word: int) -> _Result | None:
        a, b = self._a.uses(word, self._rng), self._b.uses(word, self._rng)
        if min(len(a.units), len(b.units)) < FEWEST_UNITS:
            return None
        weights, in_a = np.sqrt(np.append(a.sizes, b.sizes)), units_in_a(a, b)
        topics = np.concatenate([self._a.topics(a), self._b.topics(b)])
        patterns = np.concatenate([self._a.patterns(a), self._b.patterns(b)])
        return _Result(
            columns={"change": distance(topics, weights, in_a), **self._contexts(a, b)},
            contrast=Contrast(departures(patterns, weights), in_a),
            least_p=self._passages.least_p(a, b) if self._passages else 0.0,
        )

    def _contexts(self, a: Uses, b: Uses) -> Row:
        sides, near_a, near_b = self._sides, company(a), company(b)
        return {
            "contexts_a": " ".join(sides.words[each] for each in typical_contexts(near_a, near_b, sides.a)),
            "contexts_b": " ".join(sides.words[each] for each in typical_contexts(near_b, near_a, sides.b)),
        }
