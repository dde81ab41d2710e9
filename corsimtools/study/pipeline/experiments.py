"""The first paper's experiments, put together from one language's scores."""

import math
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from corsimtools.base.statistics import clip_interval, jackknife_interval, t_test
from corsimtools.base.tables.table import Row
from corsimtools.study.pipeline.samples import DISJOINT_SAMPLES

Tree = dict[str, Any]  # a command's --json output


def leaves(tree: Tree, *keys: str) -> list[Row]:
    """Nested objects as rows again."""
    if not keys:
        return [tree]
    return [{keys[0]: name, **row} for name, branch in tree.items() for row in leaves(branch, *keys[1:])]


def _pair(tree: Tree, a: str, b: str) -> Row:
    return dict(tree.get(a, {}).get(b) or tree.get(b, {}).get(a) or {})


class Experiments:
    """`plan` is the language's part of the plan; `scores` has each command's result under its file's name."""

    def __init__(self, plan: Tree, scores: dict[str, Tree]) -> None:
        self.sizes, self.members = plan["nested"], plan["members"]
        self.rhos, self.homogeneities = scores["rho"]["rho"], scores["homogeneity"]["homogeneity"]
        self.overlaps, self.sized_rhos = scores["overlap"].get("overlap", {}), scores["rho-by-size"].get("rho", {})

    def overlap(self) -> list[Row]:
        """Experiment 1: models of two registers, at each size."""
        return [
            {"a": a, "b": b, "size": size, **_pair(self.overlaps, f"{a}/nested-{size}", f"{b}/nested-{size}")}
            for a, b in combinations(self.members["nested"], 2)
            for size in self.sizes
        ]

    def overlap_with_rho(self) -> list[Row]:
        return [row | {"rho": _pair(self.rhos, row["a"], row["b"]).get("rho")} for row in self.overlap()]

    def stability(self) -> list[Row]:
        """Experiment 2: models of one register, at consecutive sizes."""
        return [
            {"corpus": name, "size": larger, "smaller": smaller, "stability": row.pop("overlap"), **row}
            for name in self.members["nested"]
            for smaller, larger in pairwise(self.sizes)
            for row in [_pair(self.overlaps, f"{name}/nested-{smaller}", f"{name}/nested-{larger}")]
        ]

    def growth(self) -> list[Row]:
        """Experiment 2: how stability grows. The slope is in points for each million words."""
        rows = []
        for name in self.members["nested"] if len(self.sizes) > 2 else []:
            values = [row["stability"] for row in self.stability() if row["corpus"] == name]
            slope = float(np.polyfit(np.array(self.sizes[1:]) / 1e6, values, 1)[0])
            growth = {"stability": values[-1], "increase": values[-1] - values[0], "slope": slope}
            rows.append({"corpus": name, **growth, "homogeneity": self._homogeneity(name, "homogeneity")})
        return rows

    def reliability(self) -> list[Row]:
        """Experiment 3: models of disjoint samples of one register. The interval is a jackknife over the samples."""
        rows = []
        numbers = range(1, DISJOINT_SAMPLES + 1)
        for name in self.members["disjoint"]:
            pairs = {
                (i, j): _pair(self.overlaps, f"{name}/disjoint-{i}", f"{name}/disjoint-{j}")["overlap"]
                for i, j in combinations(numbers, 2)
            }
            mean = float(np.mean(list(pairs.values())))
            left_out = np.array([np.mean([value for pair, value in pairs.items() if i not in pair]) for i in numbers])
            low, high = clip_interval(jackknife_interval(mean, [left_out]), 0.0, 100.0)
            row = {"corpus": name, "reliability": mean, "low": low, "high": high, "pairs": len(pairs)}
            rows.append(row | {column: self._homogeneity(name, column) for column in ("homogeneity", "z")})
        return rows

    def rho_by_size(self) -> list[Row]:
        """Experiment 4: rho between two registers, at each size."""
        return [
            {"a": a, "b": b, "size": size, **row}
            for a, b in combinations(self.members["held-out"], 2)
            for size in self.sizes
            if (row := _pair(self.sized_rhos, f"{a}/nested-{size}", f"{b}/nested-{size}"))
        ]

    def robustness(self) -> list[Row]:
        """Experiment 4: the range of those values, and a one-sample t-test of them against rho from held-out text."""
        rows = []
        for a, b in combinations(self.members["held-out"], 2):
            values = np.array([row["rho"] for row in self.rho_by_size() if (row["a"], row["b"]) == (a, b)])
            held_out = _pair(self.sized_rhos, f"{a}/held-out", f"{b}/held-out").get("rho")
            t = p = None
            if held_out is not None and len(values) > 1 and np.ptp(values):
                t = float((values.mean() - held_out) / values.std(ddof=1) * math.sqrt(len(values)))
                p = t_test(t, len(values) - 1)
            if len(values):
                spread = {"mean": float(values.mean()), "range": float(np.ptp(values))}
                rows.append({"a": a, "b": b, **spread, "held_out": held_out, "t": t, "p": p, "n": len(values)})
        return rows

    def _homogeneity(self, name: str, column: str) -> float | None:
        return self.homogeneities.get(name, {}).get(column)
