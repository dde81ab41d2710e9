"""Choosing among models on word pairs, and how much of the winner's lead is chance."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from corsimtools.base.statistics import pearson_by_row, ranks, spearman_by_row
from corsimtools.base.tables.table import Row
from corsimtools.evaluation.gold import Gold
from corsimtools.study.tune.scoring import Cosines

LEAST_PAIRS = 3  # two pairs always correlate perfectly
RESAMPLES = 2000  # of the bootstrap
_SPLITS = 20  # of the pairs into folds
_FIVE_FOLD_PAIRS = 100  # with fewer pairs there are two folds
_MANY_PAIRS = 1000  # past these, one split or draw varies little, so there are fewer of them in proportion
_FEWEST_RESAMPLES = 300
_BATCH = 100  # resamples at a time
_TIE_DIGITS = 12  # scores that agree this far are tied, and keep the grid's order


class ModelSelection:
    """Models' cosines on the pairs that all of them cover. A score is Spearman's rho, averaged over the gold files."""

    def __init__(self, golds: Sequence[Gold], models: Sequence[Cosines], seed: int = 0) -> None:
        self.seed = seed
        self.files: dict[str, tuple[np.ndarray, np.ndarray]] = {}
        for number, gold in enumerate(golds):
            values = np.array([model[number] for model in models])
            covered = ~np.isnan(values).any(axis=0)
            if covered.sum() >= LEAST_PAIRS:
                self.files[gold.name] = gold.scores[covered], values[:, covered]
        self.by_file = {name: spearman_by_row(scores, values) for name, (scores, values) in self.files.items()}
        self.scores = np.nan_to_num(list(self.by_file.values())).mean(axis=0) if self.files else np.zeros(len(models))
        most_pairs = max((len(scores) for scores, _ in self.files.values()), default=0)
        self._effort = _MANY_PAIRS / max(most_pairs, _MANY_PAIRS)  # the share of the splits and resamples that is made
        self._bootstraps: dict[int, np.ndarray] = {}

    def common(self, model: int, gold: Gold) -> Row:
        """One model's score on one file's shared pairs, and how many they are."""
        if gold.name not in self.files:
            return {"common": None, "shared": 0}
        score = float(self.by_file[gold.name][model])
        return {"common": None if np.isnan(score) else score, "shared": len(self.files[gold.name][0])}

    def ranking(self, among: Sequence[int]) -> list[int]:
        return sorted(among, key=lambda model: -round(float(self.scores[model]), _TIE_DIGITS))

    def cross_validated(self, among: Sequence[int]) -> float | None:
        """The score, on pairs that are set aside, of whichever model is best on the others."""
        fewest = min(len(scores) for scores, _ in self.files.values())
        if fewest < 2 * LEAST_PAIRS:
            return None
        folds = 5 if fewest >= _FIVE_FOLD_PAIRS else 2
        rng, results = np.random.default_rng(self.seed), []
        files = [(scores, values[list(among)]) for scores, values in self.files.values()]
        for _ in range(max(1, round(self._effort * _SPLITS))):
            places = [rng.permutation(len(scores)) % folds for scores, _ in files]
            for fold in range(folds):
                parts = [(scores, values, place == fold) for (scores, values), place in zip(files, places, strict=True)]
                best = np.argmax(sum(_merit(scores[~test], values[:, ~test]) for scores, values, test in parts))
                results += [_merit(scores[test], values[best, test]) for scores, values, test in parts]
        return float(np.mean(results))

    def lead(self, first: int, second: int) -> Row:
        """How far the first model is ahead, with a 95% interval from a paired bootstrap over pairs."""
        by_file = self._bootstrapped(first) - self._bootstrapped(second)
        low, high = np.percentile(sum(by_file / len(self.files)), [2.5, 97.5]).tolist()
        return {"lead": float(self.scores[first] - self.scores[second]), "low": low, "high": high, "beats": low > 0}

    def _bootstrapped(self, model: int) -> np.ndarray:
        """The model's score on each file, in each resample of its pairs."""
        if model not in self._bootstraps:
            self._bootstraps[model] = np.array([each.scores(model) for each in self._resamples])
        return self._bootstraps[model]

    @cached_property
    def _resamples(self) -> list["_Resamples"]:
        """All the models meet the same resamples, which makes the bootstrap paired."""
        rng, count = np.random.default_rng(self.seed), max(_FEWEST_RESAMPLES, round(self._effort * RESAMPLES))
        return [_Resamples(scores, values, count, rng) for scores, values in self.files.values()]


class _Resamples:
    """Draws, with replacement, from one file's pairs."""

    def __init__(self, scores: np.ndarray, cosines: np.ndarray, count: int, rng: np.random.Generator) -> None:
        self._cosines = cosines
        sizes = [min(_BATCH, count - start) for start in range(0, count, _BATCH)]
        self._batches = [rng.integers(len(scores), size=(size, len(scores))) for size in sizes]
        self._gold_ranks = [ranks(scores[drawn]) for drawn in self._batches]

    def scores(self, model: int) -> np.ndarray:
        batches = zip(self._batches, self._gold_ranks, strict=True)
        scores = [pearson_by_row(gold, ranks(self._cosines[model][drawn])) for drawn, gold in batches]
        return np.nan_to_num(np.concatenate(scores))


def _merit(scores: np.ndarray, cosines: np.ndarray) -> np.ndarray:
    """For choosing, a model whose rho is undefined, since all its cosines are the same, is as good as chance."""
    return np.asarray(np.nan_to_num(spearman_by_row(scores, cosines)))
