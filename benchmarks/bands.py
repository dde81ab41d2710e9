"""What a value of learnt means for gold scores, and how much it moves between draws of the samples.

The first gives the limits in study/trust/bands.py, and the second SAMPLING_NOISE in evaluation/learnt.py. Both come
from measurements/. Given DATA, the gold scores are first measured again. Each corpus keeps one set of gold pairs at all
sizes: those that its largest sample covers, which smaller models score by subwords. `gain` is a model's gold score less
its control's.
"""

import math
from functools import partial

import numpy as np
from common import (
    MEASUREMENTS,
    all_files,
    arguments,
    corpus_name,
    gold_files,
    kept,
    load,
    print_table,
    read_rows,
    write_rows,
)

import corsimtools as ct
from corsimtools.base.statistics import NORMAL_QUANTILE
from corsimtools.base.tables.table import grouped
from corsimtools.evaluation.learnt import Agreement, sampling_error
from corsimtools.evaluation.overlap import neighbourhoods
from corsimtools.evaluation.wordsim import cosines, score
from corsimtools.study.trust.bands import BANDS, band_of
from corsimtools.study.trust.trials import Trial

CORPORA = "ara-wikipedia deu-novels eng-novels eng-sotu hin-fiction rus-novels spa-novels tha-government zho-law"
SIZES = (800_000, 300_000, 100_000, 30_000)


def measure_size(sampler, size, golds, covered):
    trial = Trial.draw(sampler, [size, size])
    models = [ct.train(sample, threads=1) for sample in trial.samples]
    controls = [ct.train(ct.scrambled(sample), threads=1) for sample in trial.samples]

    def gold_score(model):
        values = (np.where(own, cosines(model, gold, True), np.nan) for gold, own in zip(golds, covered, strict=True))
        return np.mean([row["spearman"] for row in map(score, golds, values)])

    found = Agreement(*([neighbourhoods(model, trial.targets) for model in own] for own in (models, controls)))
    gold, of_control = (np.mean(list(map(gold_score, own))) for own in (models, controls))
    row = {"words": size, "reliability": found.reliability.mean(), "learnt": found.learnt.mean()}
    return row | {"gold": gold, "gain": gold - of_control}


def measure_corpus(path, data, work):
    name, sampler = corpus_name(path), ct.Sampler(load(path))
    sizes, golds = [min(size, sampler.largest(2)) for size in SIZES], gold_files(data, name[:3])
    largest = ct.train(sampler.nested(sizes[:1])[0], "ppmi", win=1)
    covered = [~np.isnan(cosines(largest, gold)) for gold in golds]
    return [
        {"corpus": name} | kept(work / f"{name}-{size}.json", partial(measure_size, sampler, size, golds, covered))
        for size in sizes
    ]


def gold_by_band(rows):
    by_band = grouped(rows, lambda row: band_of(row["learnt"]))
    for band in filter(by_band.get, BANDS):
        scores, gains = ([row[name] for row in by_band[band]] for name in ("gold", "gain"))
        row = {"band": band.name, "below": band.limit, "cases": len(scores), "gold": np.mean(scores)}
        yield row | {
            "gain": np.mean(gains),
            "its middle half": "{:.2f} to {:.2f}".format(*np.quantile(gains, [0.25, 0.75])),
        }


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
    given = arguments(__doc__, needs_data=False).parse_args()
    if given.data:
        paths = [path for path in all_files(given.data) if corpus_name(path) in CORPORA.split()]
        found = ct.Executor().map(measure_corpus, [(path, given.data, given.work / "bands") for path in paths])
        write_rows(MEASUREMENTS / "gold.tsv", [row for rows in found for row in rows])
    with_gold = read_rows(MEASUREMENTS / "gold.tsv")
    print_table(list(gold_by_band(with_gold)))
    for within in (None, "corpus"):
        print_table(
            [{"x": x} | ct.correlate(with_gold, x, "gain", within=within).rows[0] for x in ("learnt", "reliability")]
        )
    draws = grouped(read_rows(MEASUREMENTS / "reliability.tsv"), lambda row: (row["corpus"], row["words"])).values()
    print_table([noise([pair for pair in draws if len(pair) == 2], name) for name in ("reliability", "learnt")])
