"""The first paper's experiments, put together from one language's scores."""

import math
from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement, pairwise
from typing import Any

import numpy as np

from corsimtools.base.statistics import t_test
from corsimtools.base.tables.table import Row, grouped
from corsimtools.study.pipeline.samples import HELD_OUT, sample_name

Tree = dict[str, Any]  # a command's --json output
_MILLION = 1e6


def leaves(tree: Tree, *keys: str) -> list[Row]:
    """Nested objects as rows again."""
    if not keys:
        return [tree]
    return [{keys[0]: name, **row} for name, branch in tree.items() for row in leaves(branch, *keys[1:])]


def _pair(tree: Tree, a: str, b: str) -> Row:
    """The row of two names, in whichever order it has them; or nothing."""
    return dict(tree.get(a, {}).get(b) or tree.get(b, {}).get(a) or {})


class Experiments:
    """Each table comes from the method of its name. A corpus that lacks a sample has no row that needs it."""

    def __init__(self, corpora: Sequence[str], sizes: Sequence[int], scores: dict[str, Tree]) -> None:
        """`scores` has each command's result under the name of its file."""
        self._corpora, self._sizes, self._scores = corpora, sizes, scores
        self._rhos, self._homogeneities = scores["rho"]["rho"], scores["homogeneity"]["homogeneity"]
        self._overlaps, self._sized_rhos = scores["overlap"]["overlap"], scores["rho-by-size"]["rho"]

    def tables(self) -> dict[str, list[Row]]:
        return {
            "rho": self.rho(),
            "homogeneity": self.homogeneity(),
            "registers": self.registers(),
            "overlap": self.overlap(),
            "overlap_with_rho": self.overlap_with_rho(),
            "stability": self.stability(),
            "growth": self.growth(),
            "reliability": self.reliability(),
            "learnt": self.learnt(),
            "rho_by_size": self.rho_by_size(),
            "robustness": self.robustness(),
        }

    def rho(self) -> list[Row]:
        pairs = combinations_with_replacement(self._corpora, 2)
        return [{"a": a, "b": b, **row} for a, b in pairs if (row := _pair(self._rhos, a, b))]

    def homogeneity(self) -> list[Row]:
        return [{"corpus": name, **self._homogeneities[name]} for name in self._corpora if name in self._homogeneities]

    def registers(self) -> list[Row]:
        return leaves(self._scores["registers"]["registers"], "type")

    def overlap(self) -> list[Row]:
        """Experiment 1: models of two registers, at each size."""
        return self._between_corpora(self._overlaps)

    def overlap_with_rho(self) -> list[Row]:
        return [row | {"rho": _pair(self._rhos, row["a"], row["b"]).get("rho")} for row in self.overlap()]

    def stability(self) -> list[Row]:
        """Experiment 2: models of one register, at consecutive sizes."""
        rows = []
        for name in self._corpora:
            for smaller, larger in pairwise(self._sizes):
                if row := _pair(self._overlaps, sample_name(name, smaller), sample_name(name, larger)):
                    stability = row.pop("overlap")
                    rows.append({"corpus": name, "size": larger, "smaller": smaller, "stability": stability, **row})
        return rows

    def growth(self) -> list[Row]:
        """Experiment 2: how stability grows, for corpora with every size. The slope is for each million words."""
        rows = []
        for name, curve in grouped(self.stability(), lambda row: row["corpus"]).items():
            values = [row["stability"] for row in curve]
            has_every_size = len(values) == len(self._sizes) - 1
            if has_every_size and len(values) > 1:
                slope = float(np.polyfit(np.array(self._sizes[1:]) / _MILLION, values, 1)[0])
                growth = {"stability": values[-1], "increase": values[-1] - values[0], "slope": slope}
                basis = {column: curve[-1][column] for column in ("size", "targets")}
                rows.append({"corpus": name, **growth, "homogeneity": self._homogeneity(name, "homogeneity"), **basis})
        return rows

    def reliability(self) -> list[Row]:
        """Experiment 3: the `train` model of disjoint samples of one register, beside its homogeneity."""
        return [
            {"corpus": row["corpus"], "reliability": row["reliability"]}
            | {"low": row["reliability_low"], "high": row["reliability_high"], "pairs": math.comb(row["samples"], 2)}
            | {column: self._homogeneity(row["corpus"], column) for column in ("homogeneity", "z")}
            | {column: row[column] for column in ("words", "targets")}
            for row in leaves(self._scores["train"], "corpus", "model")
        ]

    def learnt(self) -> list[Row]:
        """What `corsim reliability` says of each model. One that `train` has too is marked, to tell them apart."""
        trained, compared = (leaves(self._scores[name], "corpus", "model") for name in ("train", "compare"))
        for row in compared:
            if row["model"] == trained[0]["model"]:
                row["model"] += " (compare)"
        return sorted(trained + compared, key=lambda row: self._corpora.index(row["corpus"]))

    def rho_by_size(self) -> list[Row]:
        """Experiment 4: rho between two registers, at each size."""
        return self._between_corpora(self._sized_rhos)

    def robustness(self) -> list[Row]:
        """Experiment 4: the range of those values, and a one-sample t-test of them against rho from held-out text."""
        rows = []
        for (a, b), curve in grouped(self.rho_by_size(), lambda row: (row["a"], row["b"])).items():
            if len(curve) < 2:
                continue
            values = np.array([row["rho"] for row in curve])
            held_out = _pair(self._sized_rhos, sample_name(a, HELD_OUT), sample_name(b, HELD_OUT)).get("rho")
            t = p = None
            if held_out is not None and np.ptp(values):
                t = float((values.mean() - held_out) / values.std(ddof=1) * math.sqrt(len(values)))
                p = t_test(t, len(values) - 1)
            spread = {"mean": float(values.mean()), "range": float(np.ptp(values))}
            rows.append({"a": a, "b": b, **spread, "held_out": held_out, "t": t, "p": p, "n": len(values)})
        return rows

    def _between_corpora(self, scores: Tree) -> list[Row]:
        return [
            {"a": a, "b": b, "size": size, **row}
            for a, b in combinations(self._corpora, 2)
            for size in self._sizes
            if (row := _pair(scores, sample_name(a, size), sample_name(b, size)))
        ]

    def _homogeneity(self, name: str, column: str) -> float | None:
        return self._homogeneities.get(name, {}).get(column)
