"""From measurements/reliability.tsv: what a value of learnt means for gold scores, and how much it moves between draws.

The first gives the limits in study/trust/bands.py, and the second SAMPLING_NOISE in evaluation/learnt.py.
"""

import math

import numpy as np
from common import MEASUREMENTS, print_table, read_rows

from corsimtools.base.statistics import NORMAL_QUANTILE
from corsimtools.base.tables.table import grouped
from corsimtools.evaluation.correlate import correlate
from corsimtools.evaluation.learnt import sampling_error
from corsimtools.study.trust.bands import BANDS, band_of


def gold_by_band(rows):
    by_band = grouped(rows, lambda row: band_of(row["learnt"]))
    for band in BANDS:
        scores = [row["gold"] for row in by_band[band]]
        quartiles = "{:.2f} to {:.2f}".format(*np.quantile(scores, [0.25, 0.75])) if scores else ""
        mean = np.mean(scores) if scores else ""
        yield {"band": band.name, "below": band.limit, "cases": len(scores), "gold": mean, "middle half": quartiles}


def noise(pairs, name):
    """Two draws should differ by less than the root of the sum of their squared margins 95% of the time."""
    differences = np.array([first[name] - second[name] for first, second in pairs])
    over_targets, of_sampling = (
        np.array([math.hypot(*map(error, pair)) for pair in pairs])
        for error in (
            lambda row: row[f"{name}_sd"] / math.sqrt(row["targets"]),
            lambda row: sampling_error(name, row["learnt"], row["units"]),
        )
    )
    return {
        "figure": name,
        "pairs of draws": len(pairs),
        "spread of a draw": differences.std() / math.sqrt(2),
        "covered by targets alone (%)": 100 * np.mean(np.abs(differences) < NORMAL_QUANTILE * over_targets),
        "covered (%)": 100 * np.mean(np.abs(differences) < NORMAL_QUANTILE * np.hypot(over_targets, of_sampling)),
    }


if __name__ == "__main__":
    measured = read_rows(MEASUREMENTS / "reliability.tsv")
    with_gold = [row | {"lang": row["corpus"][:3]} for row in measured if row["gold"] is not None]
    print_table(list(gold_by_band(with_gold)))
    for within in (None, "lang", "corpus"):
        names = "learnt", "reliability"
        print_table(
            [{"x": x, "within": within} | correlate(with_gold, x, "gold", within=within).rows[0] for x in names]
        )
    draws = grouped(measured, lambda row: (row["corpus"], row["words"])).values()
    print_table([noise([pair for pair in draws if len(pair) == 2], name) for name in ("reliability", "learnt")])
