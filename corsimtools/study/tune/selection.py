"""Choosing among models on gold pairs, and how much of the winner's lead is chance."""

from collections.abc import Sequence

import numpy as np
from scipy.stats import rankdata

from corsimtools.base.tables.table import Row
from corsimtools.evaluation.gold import Gold
from corsimtools.study.tune.scoring import Cosines

LEAST_PAIRS = 3
RESAMPLES = 2000
_SPLITS = 20


class Contest:
    """Models' cosines on the pairs that all of them cover. A score is Spearman's rho, averaged over the gold files."""

    def __init__(self, golds: Sequence[Gold], models: Sequence[Cosines], seed: int = 0) -> None:
        self.seed = seed
        self.files: dict[str, tuple[np.ndarray, np.ndarray]] = {}
        for number, gold in enumerate(golds):
            values = np.array([model[number] for model in models])
            covered = ~np.isnan(values).any(axis=0)
            if covered.sum() >= LEAST_PAIRS:
                self.files[gold.name] = gold.scores[covered], values[:, covered]
        self.by_file = {name: _spearman(scores, values) for name, (scores, values) in self.files.items()}
        self.scores = np.mean(list(self.by_file.values()), axis=0) if self.files else np.zeros(len(models))

    def common(self, model: int, gold: Gold) -> Row:
        """One model's score on one file's shared pairs, and how many they are."""
        if gold.name not in self.files:
            return {"common": None, "shared": 0}
        return {"common": float(self.by_file[gold.name][model]), "shared": len(self.files[gold.name][0])}

    def ranking(self, among: Sequence[int]) -> list[int]:
        return sorted(among, key=lambda model: -round(float(self.scores[model]), 12))

    def cross_validated(self, among: Sequence[int]) -> float | None:
        """The score, on held-out pairs, of whichever model is best on the others."""
        fewest = min(len(scores) for scores, _ in self.files.values())
        if fewest < 2 * LEAST_PAIRS:
            return None
        rng, folds, held_out = np.random.default_rng(self.seed), 5 if fewest >= 100 else 2, []
        files = [(scores, values[list(among)]) for scores, values in self.files.values()]
        for _ in range(_SPLITS):
            places = [rng.permutation(len(scores)) % folds for scores, _ in files]
            for fold in range(folds):
                parts = [(scores, values, place == fold) for (scores, values), place in zip(files, places, strict=True)]
                best = np.argmax(sum(_spearman(scores[~test], values[:, ~test]) for scores, values, test in parts))
                held_out += [_spearman(scores[test], values[best, test]) for scores, values, test in parts]
        return float(np.mean(held_out))

    def lead(self, first: int, second: int) -> Row:
        """How far the first model is ahead, with a 95% interval from a paired bootstrap over pairs."""
        rng, leads = np.random.default_rng(self.seed), np.zeros(RESAMPLES)
        for scores, values in self.files.values():
            for part in np.array_split(np.arange(RESAMPLES), 20):
                drawn = rng.integers(len(scores), size=(len(part), len(scores)))
                both = _spearman(scores[drawn], values[[first, second]][:, drawn])
                leads[part] += (both[0] - both[1]) / len(self.files)
        low, high = np.percentile(leads, [2.5, 97.5]).tolist()
        return {"lead": float(self.scores[first] - self.scores[second]), "low": low, "high": high, "beats": low > 0}


def _spearman(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Along the last axis. A model whose cosines are all the same scores 0."""
    a, b = (rankdata(values, axis=-1) - (values.shape[-1] + 1) / 2 for values in (x, y))
    return np.asarray((a * b).sum(-1) / np.sqrt(np.maximum((a * a).sum(-1) * (b * b).sum(-1), 1e-12)))
