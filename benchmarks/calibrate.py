"""Fit `corsim predict` to the measurements in measurements/.

With no DATA it only refits and reports, in seconds. Given DATA, it first probes the corpora again. Each measurement is
predicted from the whole corpus, from a sample of the measured size (as when a user gives no --words), and from smaller
samples. Errors are for languages left out of the fit. With --save, the coefficients go into the package.
"""

import json
import math
from collections import defaultdict
from functools import partial

import numpy as np
from common import MEASUREMENTS, all_files, arguments, corpus_name, kept, load, print_table, read_rows, write_rows

from corsimtools.base.executor import Executor
from corsimtools.base.tables.table import grouped
from corsimtools.study.trust.prediction import CALIBRATION, LEVEL, estimate
from corsimtools.study.trust.predictors import Probe, logit, terms
from corsimtools.text.sampling import Sampler

RIDGE = 0.002  # for each case, on terms of unit size
CHOSEN_ON = "ara deu eng fra hin ita kor pan rus tha yor"  # the form of the regressions was chosen on these
SAMPLE_SEED = 2


def probe(sampler, words):
    probed = Probe(sampler, words)
    Executor(jobs=1).finish(probed.jobs)
    return probed.predictors


def probe_corpus(path, sizes):
    """`has` is the size of the text that predict is given, and 0 for all of it."""
    corpus = load(path)
    rows = [{"has": 0, **probe(Sampler(corpus), size), "for": size} for size in sizes]
    for size, sample in zip(sizes, Sampler(corpus, SAMPLE_SEED).nested(sizes), strict=True):
        sampler = Sampler(sample)
        if (half := sampler.largest(2)) > size / 4:  # or else the sample is mostly repeats
            found = probe(sampler, half)
            rows += [{"has": size, **found, "for": larger} for larger in sizes if larger >= size]
    return [{"corpus": corpus_name(path), **row} for row in rows]


def kept_probes(path, sizes, work):
    return kept(work / "probes" / f"{corpus_name(path)}.json", partial(probe_corpus, path, sizes))


def probe_all(data, work, measured):
    sizes = defaultdict(list)
    for name, words in measured:
        sizes[name].append(words)
    tasks = [(path, sizes[corpus_name(path)], work) for path in all_files(data) if corpus_name(path) in sizes]
    write_rows(MEASUREMENTS / "probes.tsv", [row for rows in Executor().map(kept_probes, tasks) for row in rows])


def read_cases(measured):
    cases = []
    for row in read_rows(MEASUREMENTS / "probes.tsv"):
        draws = measured[row["corpus"], row["for"]]
        given = {0: "the whole corpus", row["for"]: "a sample of that size"}.get(row["has"], "a smaller sample")
        truth = {name: np.mean([draw[name] for draw in draws]) for name in ("reliability", "learnt")}
        case = {"lang": row["corpus"][:3], "given": given, "words": row["for"], "predictors": row}
        cases.append(case | truth | {"terms": terms(row, row["for"])})
    return cases


def ridge(rows, values):
    """Coefficients by name. The penalty spares the constant."""
    x = np.array([list(row.values()) for row in rows])
    scale = np.where(x.std(axis=0) > 0, x.std(axis=0), 1)
    penalty = np.diag(RIDGE * len(x) * (x.std(axis=0) > 0))
    weights = np.linalg.solve((x / scale).T @ (x / scale) + penalty, (x / scale).T @ values) / scale
    return dict(zip(rows[0], weights.tolist(), strict=True))


def fit_means(cases):
    values = {
        "reliability": [logit(case["reliability"]) for case in cases],
        "learnt": [case["learnt"] for case in cases],
    }
    means = {name: ridge([case["terms"][name] for case in cases], own) for name, own in values.items()}
    no_margin = dict.fromkeys(cases[0]["terms"]["margin"], 0.0)
    return means | {"log_margin_reliability": no_margin, "log_margin_learnt": no_margin}


def left_out(cases, fit):
    """Each case's estimate, from a fit without its language."""
    fits = {lang: fit([case for case in cases if case["lang"] != lang]) for lang in {case["lang"] for case in cases}}
    return [estimate(case["predictors"], case["words"], fits[case["lang"]]) for case in cases]


def fit_all(cases):
    """The margins are set by errors on left-out languages, since users' languages are such."""
    calibration, estimates = fit_means(cases), left_out(cases, fit_means)
    rows = [case["terms"]["margin"] for case in cases]
    for name in ("reliability", "learnt"):
        errors = np.abs([found[name] - case[name] for found, case in zip(estimates, cases, strict=True)])
        margin = ridge(rows, np.log(errors + errors.mean() / 4))
        fitted = np.exp([sum(margin[term] * value for term, value in row.items()) for row in rows])
        margin["constant"] += math.log(np.quantile(errors / fitted, LEVEL))
        calibration[f"log_margin_{name}"] = margin
    sizes = [case["words"] for case in cases]
    return {"words": [min(sizes), max(sizes)], **calibration}


def errors_of_prediction(pairs):
    for given, own in (grouped(pairs, lambda pair: pair[0]["given"]) | {"all": pairs}).items():
        row = {"text given": given, "cases": len(own)}
        for name, prefix in (("reliability", ""), ("learnt", "learnt_")):
            truth = np.array([case[name] for case, _ in own])
            found, low, high = (
                np.array([each[key] for _, each in own]) for key in (name, prefix + "low", prefix + "high")
            )
            row |= {name: np.abs(found - truth).mean(), f"{name}: bias": (found - truth).mean()}
            row[f"{name}: a constant"] = np.abs(truth - np.median(truth)).mean()
            row[f"{name}: covered (%)"] = 100 * np.mean((low <= truth) & (truth <= high))
        yield row


def main():
    parser = arguments(__doc__, needs_data=False)
    parser.add_argument("--save", action="store_true")
    given = parser.parse_args()
    measured = grouped(read_rows(MEASUREMENTS / "reliability.tsv"), lambda row: (row["corpus"], row["words"]))
    if given.data:
        probe_all(given.data, given.work, measured)
    cases = read_cases(measured)
    pairs = list(zip(cases, left_out(cases, fit_all), strict=True))
    others = [pair for pair in pairs if pair[0]["lang"] not in CHOSEN_ON.split()]
    large = [pair for pair in others if pair[0]["words"] >= 100_000]
    for title, chosen in (
        ("All languages", pairs),
        ("Those not chosen on", others),
        ("Of 100,000 words or more", large),
    ):
        print(f"{title}: {len({case['lang'] for case, _ in chosen})} languages")
        print_table(list(errors_of_prediction(chosen)))
    if given.save:
        CALIBRATION.write_text(json.dumps(fit_all(cases), indent=2) + "\n")


if __name__ == "__main__":
    main()
