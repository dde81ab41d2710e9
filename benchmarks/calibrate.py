"""Fit `corsim predict` to measured reliability, and print its error on languages left out of the fit.

Each measurement is predicted from the whole corpus, from a sample of the measured size (as when a user gives no
--words), and from a smaller sample. With --save, the coefficients go into the package.
"""

import json
import math

import numpy as np
from common import arguments, kept, load, print_table
from reliability import measurements

from corsimtools.base.executor import Executor
from corsimtools.similarity.chunks import Origin, cut
from corsimtools.similarity.scores import homogeneity
from corsimtools.similarity.vectors import featurize
from corsimtools.study.trust.prediction import CALIBRATION, estimate, examine, spread_terms, terms
from corsimtools.study.trust.predictors import logit
from corsimtools.text.sampling import Sampler

LEVEL = 0.9
RIDGE = 0.1


def examined(path, sizes):
    corpus = load(path)
    origin = Origin(corpus.name, 0, 20_000, 20_000, corpus.normalization)
    alike = homogeneity(featurize(cut(corpus.word_blocks(), origin))).rows[0]["homogeneity"]
    samples = {size: examine(Sampler(corpus, 2).nested([size])[0], size) for size in sizes}
    cases = [("whole corpus", size, examine(corpus, size)) for size in sizes]
    cases += [
        ("same size" if has == size else "smaller", size, samples[has])
        for size in sizes
        for has in sizes
        if has <= size
    ]
    return [{"given": given, "words": size, "predictors": found, "homogeneity": alike} for given, size, found in cases]


def _examined(path, sizes, work):
    return kept(work / "predictors" / f"{path.parent.name}-{path.name}.json", lambda: examined(path, sizes))


def ridge(rows, values):
    """Coefficients by name. Columns are standardised for the penalty."""
    x = np.array([list(row.values()) for row in rows]).reshape(len(rows), -1)
    mean, scale = x.mean(axis=0), x.std(axis=0)
    z = (x - mean) / scale
    weights = np.linalg.solve(z.T @ z + RIDGE * np.eye(z.shape[1]), z.T @ (values - np.mean(values))) / scale
    return {"constant": float(np.mean(values) - weights @ mean), **dict(zip(rows[0], weights.tolist(), strict=True))}


def apply(weights, rows):
    return np.array([weights["constant"] + sum(weights[name] * value for name, value in row.items()) for row in rows])


def left_out(cases, describe):
    """Each case's logit, from a fit without its language."""
    fitted = np.zeros(len(cases))
    langs, truth = np.array([case["lang"] for case in cases]), np.array([logit(case["measured"]) for case in cases])
    rows = np.array([describe(case) for case in cases], object)
    for lang in set(langs):
        fitted[langs == lang] = apply(ridge(rows[langs != lang], truth[langs != lang]), rows[langs == lang])
    return fitted


def all_terms(case):
    return terms(case["predictors"], case["words"])


def fit(cases):
    """The margin is set by errors on left-out languages, since users' languages are such."""
    truth = np.array([logit(case["measured"]) for case in cases])
    errors = np.abs(truth - left_out(cases, all_terms))
    rows = [spread_terms(case["predictors"], case["words"]) for case in cases]
    margin = ridge(rows, np.log(errors + errors.mean() / 4))
    margin["constant"] += math.log(np.quantile(errors / np.exp(apply(margin, rows)), LEVEL))
    sizes = [case["words"] for case in cases]
    return {
        "words": [min(sizes), max(sizes)],
        "logit": ridge(list(map(all_terms, cases)), truth),
        "log_margin": margin,
    }


def report(cases):
    fits = {lang: fit([case for case in cases if case["lang"] != lang]) for lang in {case["lang"] for case in cases}}
    estimates = [estimate(case["predictors"], case["words"], fits[case["lang"]]) for case in cases]
    baselines = {
        "constant": lambda case: {},
        "size": lambda case: {"size": math.log(case["words"])},
        "+ homogeneity": lambda case: baselines["size"](case) | {"homogeneity": case["homogeneity"]},
        "+ word length": lambda case: baselines["+ homogeneity"](case) | {"length": case["predictors"]["word_length"]},
    }
    guesses = {name: 100 / (1 + np.exp(-left_out(cases, describe))) for name, describe in baselines.items()}
    guesses["predict"] = np.array([each["reliability"] for each in estimates])
    truth, given = np.array([case["measured"] for case in cases]), np.array([case["given"] for case in cases])
    inside = np.array([each["low"] <= value <= each["high"] for each, value in zip(estimates, truth, strict=True)])
    groups = {kind: given == kind for kind in dict.fromkeys(given)} | {"all": given != ""}
    print_table(
        [
            {"text given": kind, "cases": int(chosen.sum())}
            | {name: float(np.abs(values - truth)[chosen].mean()) for name, values in guesses.items()}
            | {"coverage (%)": 100 * float(inside[chosen].mean())}
            for kind, chosen in groups.items()
        ]
    )


def all_cases(data, work, jobs):
    measured = {path: values for path, values in measurements(data, work, jobs).items() if values}
    found = Executor(jobs).map(_examined, [(path, list(values), work) for path, values in measured.items()])
    return [
        case | {"lang": path.parent.name, "corpus": path.name, "measured": values[case["words"]]}
        for (path, values), cases in zip(measured.items(), found, strict=True)
        for case in cases
    ]


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--save", action="store_true")
    options = parser.parse_args()
    report(everything := all_cases(options.data, options.work, options.jobs))
    if options.save:
        CALIBRATION.write_text(json.dumps(fit(everything), indent=2) + "\n")
