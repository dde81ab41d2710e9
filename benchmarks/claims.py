"""Do `recurs` and the ranges of `associate` hold in independent corpora, in languages that the fit has not seen?

  claims.py measure DATA [--models M...] [--langs L...]   trains and asks, and keeps the answers under --work
  claims.py keep                                          thins those answers into benchmarks/measurements/claims/
  claims.py fit                                           writes calibration.json from those alone
  claims.py report                                        judges each language by a fit to the others
  claims.py cost DATA [--models M...]                     the CPU time and file size of --resamples 8

`report` judges all the answers under --work, or without those, the thinned ones.
"""

import argparse
import json
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import timing
from claims_measuring import CORPORA, FIGURES, HALVES, KS, UNSEEN, measure
from common import MEASUREMENTS, code_fingerprint, print_table
from sklearn.linear_model import LogisticRegression

from corsimtools.base.executor import Executor
from corsimtools.embeddings.settings import MODELS
from corsimtools.evaluation.calibration import CALIBRATION, percent_chance
from corsimtools.evaluation.recurrence import NEARLY, Evidence, predictors
from corsimtools.study.claims.spread import Spread

KEPT = MEASUREMENTS / "claims"
TABLES, OTHERS = ("neighbours", "leans"), ["other0", "other1"]
_BANDS = np.array([*sorted({*KS, *(NEARLY * k for k in KS)}), np.inf])  # of a rank, only its band matters
_KEPT_NEIGHBOURS, _KEPT_LEANS = 50, 120  # from each stratum of each model and language
_STEP = 0.04  # figures are kept in units of their margin, to this precision
_FEWEST_ROWS = 100  # in a fifth of the scale, for its gap to be reported; chance alone then gives about 4 points


def keep(work: Path) -> None:
    KEPT.mkdir(exist_ok=True)
    measured = [_measured(work, name) for name in TABLES]
    neighbours, leans = (table[table.lang.isin(CORPORA)].copy() for table in measured)
    for name, table in zip(TABLES, (_thin_neighbours(neighbours), _thin_leans(leans)), strict=True):
        table = table.sort_values(["model", "lang", *table.columns[:-2]])
        table.to_csv(KEPT / f"{name}.csv.xz", index=False, float_format="%g")


def _thin_neighbours(table: pd.DataFrame) -> pd.DataFrame:
    """Rows at even steps through each stratum, weighted to stand for it. The few that recur have their own strata."""
    for column in [*HALVES, "control", *OTHERS]:
        ranks = table[column]
        table[column] = ranks.where(ranks.isna(), _BANDS[np.searchsorted(_BANDS, ranks.fillna(1))])
    table = table.sort_values([*OTHERS, "rank", "neighbour_rarity"], kind="stable")
    votes = np.digitize((table[HALVES] <= NEARLY * 10).sum(axis=1), [1, 4, 7])
    strata = table.groupby(["model", "lang", votes, (table[OTHERS] <= max(KS)).any(axis=1)])
    table["weight"] = np.ceil(strata["rank"].transform("size") / _KEPT_NEIGHBOURS)
    return table[strata.cumcount() % table.weight == table.weight // 2].round(2)


def _thin_leans(table: pd.DataFrame) -> pd.DataFrame:
    table, _ = _with_spread(table)
    strata = table.groupby(["model", "lang", "figure"])
    table, spread = _with_spread(table[strata.cumcount() % np.ceil(strata.value.transform("size") / _KEPT_LEANS) == 0])
    values = ["value", "other", *HALVES]
    steps = table[values].div(spread.margin * _STEP, axis=0)
    table[values] = np.sign(steps) * (np.floor(steps.abs()) + 0.5) * _STEP  # the middle of a step, so no sign is lost
    return table


def fit(neighbours: pd.DataFrame, leans: pd.DataFrame) -> dict:
    """One model's calibration. It sees several values of k, and four halves as well as eight."""
    cases = [_recurrence(neighbours, k, halves) for k in KS for halves in (4, 8)]
    leans, spread = _with_spread(leans)
    ratios = (leans.other - leans.value).abs() / spread.margin
    signs = pd.DataFrame(spread.sign_predictors(leans.value.to_numpy()))
    return {
        "neighbors": _logistic(*(pd.concat(column) for column in zip(*cases, strict=True))),
        "range": {figure: round(ratios[leans.figure == figure].quantile(0.95), 3) for figure in FIGURES},
        "sign": _logistic(signs, leans.value * leans.other > 0, np.ones(len(leans))),
    }


def _recurrence(table: pd.DataFrame, k: int, halves: int):
    """The predictors, the share of independent corpora that list each neighbour, and the rows' weights."""
    table = table[table["rank"] <= k]
    columns = (table[name].to_numpy() for name in ("rank", HALVES[:halves], "control", *Evidence._fields[3:]))
    known = pd.DataFrame(predictors(Evidence(*columns), k), index=table.index)
    return known, (table[OTHERS] <= k).mean(axis=1), table.weight


def _with_spread(leans: pd.DataFrame, halves: int = 8):
    leans = leans[~np.isnan(Spread.of(leans[HALVES[:halves]].to_numpy()).margin) & (leans.value != 0)]
    return leans.copy(), Spread.of(leans[HALVES[:halves]].to_numpy())


def _logistic(known: pd.DataFrame, shares, weights) -> dict[str, float]:
    shares, weights = np.asarray(shares, float), np.asarray(weights)
    regression = LogisticRegression(C=10, fit_intercept=False, solver="newton-cholesky", tol=1e-8)
    outcomes = np.repeat([1, 0], len(known))
    regression.fit(np.vstack([known, known]), outcomes, np.concatenate([weights * shares, weights * (1 - shares)]))
    return dict(zip(known.columns, regression.coef_[0].round(3).tolist(), strict=True))


def report(kept: list[pd.DataFrame], judged: list[pd.DataFrame]) -> None:
    recurs, ranges = [], []
    for model in judged[0].model.unique():
        fits = {lang: fit(*(each[(each.model == model) & (each.lang != lang)] for each in kept)) for lang in CORPORA}
        fits |= dict.fromkeys(UNSEEN, fit(*(each[each.model == model] for each in kept)))
        neighbours, leans = (each[each.model == model] for each in judged)
        recurs.append({"model": model, **_recurs_row(neighbours, fits)})
        ranges.append({"model": model, **_ranges_row(leans, fits)})
    print("recurs: points borne out above those foretold in each fifth of the scale, and then the widest gaps\n")
    print_table(recurs)
    print("associate: the percentage of figures within their range, and the widest gap in the chance of the sign\n")
    print_table(ranges)


def _recurs_row(neighbours: pd.DataFrame, fits: dict) -> dict:
    def judged(k=10, halves=8) -> pd.DataFrame:
        parts = []
        for lang, table in neighbours.groupby("lang"):
            known, shares, weights = _recurrence(table, k, halves)
            chances = percent_chance(dict(known.items()), fits[lang]["neighbors"])
            parts.append(pd.DataFrame({"lang": lang, "said": chances, "was": 100 * shares, "weight": weights}))
        return pd.concat(parts)

    usual = judged()
    by_language = pd.concat(_gaps(table).abs() for _, table in usual.groupby("lang"))
    return {
        **{f"{20 * fifth}-{20 * fifth + 20}": gap for fifth, gap in _gaps(usual).reindex(range(5)).items()},
        "unseen": _widest(usual[usual.lang.isin(UNSEEN)]),
        "k 5": _widest(judged(k=5)),
        "k 20": _widest(judged(k=20)),
        "4 halves": _widest(judged(halves=4)),
        "one language, median": by_language.median(),
        "one language, widest": by_language.max(),
        "fifths within 5": f"{(by_language <= 5).sum()} of {len(by_language)}",
    }


def _ranges_row(leans: pd.DataFrame, fits: dict) -> dict:
    def judged(halves=8) -> pd.DataFrame:
        parts = []
        for lang, table in leans.groupby("lang"):
            table, spread = _with_spread(table, halves)
            margins = table.figure.map(fits[lang]["range"]) * spread.margin
            chances = percent_chance(spread.sign_predictors(table.value.to_numpy()), fits[lang]["sign"])
            table = table.assign(inside=100 * ((table.other - table.value).abs() <= margins), said=chances, weight=1)
            parts.append(table.assign(was=100 * (table.value * table.other > 0), clear=table.value.abs() > margins))
        return pd.concat(parts)

    usual = judged()
    by_language = usual.groupby("lang").inside.mean()
    return {
        **usual.groupby("figure").inside.mean()[list(FIGURES)],
        "one language": f"{by_language.min():.0f} to {by_language.max():.0f}",
        "common words' mean": usual[(usual.figure == "mean") & (usual.min_count > 1)].inside.mean(),
        "4 halves": judged(4).inside.mean(),
        "leans clear of 0": usual[usual.clear & usual.against].inside.mean(),
        "sign": _widest(usual.assign(said=2 * usual.said - 100, was=2 * usual.was - 100)) / 2,
    }


def _gaps(table: pd.DataFrame) -> pd.Series:
    fifths = table.assign(gap=(table.was - table.said) * table.weight).groupby(table.said.clip(0, 99) // 20)
    return (fifths.gap.sum() / fifths.weight.sum())[fifths.size() >= _FEWEST_ROWS].round(1)


def _widest(table: pd.DataFrame) -> float:
    return _gaps(table).abs().max()


def _measured(work: Path, name: str) -> pd.DataFrame:
    return pd.concat(map(pd.read_csv, sorted(work.glob(f"{name}-*.csv"))), ignore_index=True)


def cost(data: Path, work: Path, model: str) -> dict:
    """Whole processes on one thread, which never waits for another, for the State of the Union since 1946."""
    corpus = shlex.quote(str(data.resolve() / CORPORA["eng"][0]))
    command = f"train {corpus} --where 'year>=1946' --model {model} --jobs 1 --threads 1"
    timing.measure(f"{command} --where 'year<1948' -o plain.emb", work, repeats=1)  # compiles the kernels
    plain = timing.measure(f"{command} -o plain.emb", work, repeats=1).cpu
    resampled = timing.measure(f"{command} --resamples 8 -o sotu-{model}.emb", work, repeats=1).cpu
    sizes = [(work / name).stat().st_size / 1e6 for name in ("plain.emb", f"sotu-{model}.emb")]
    times = {"CPU seconds": plain, "with resamples": resampled, "times as long": resampled / plain}
    return {"model": model, **times, "MB": sizes[0], "MB with resamples": sizes[1]}


def calibration(kept: list[pd.DataFrame]) -> dict:
    return {model: fit(*(each[each.model == model] for each in kept)) for model in kept[0].model.unique()}


def read_kept() -> list[pd.DataFrame]:
    return [pd.read_csv(KEPT / f"{name}.csv.xz") for name in TABLES]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=["measure", "keep", "fit", "report", "cost"])
    parser.add_argument("data", type=Path, nargs="?", help="a folder with corpora/ and documents/")
    parser.add_argument("--work", type=Path, default=Path("work/benchmarks/claims"))
    parser.add_argument("--models", nargs="+", default=list(MODELS))
    parser.add_argument("--langs", nargs="+", default=[*CORPORA, *UNSEEN])
    args = parser.parse_args()
    args.work /= code_fingerprint()
    if args.part in ("measure", "cost"):
        if not args.data:
            parser.error(f"{args.part} needs DATA")
        args.work.mkdir(parents=True, exist_ok=True)
    if args.part == "cost":
        print_table([cost(args.data, args.work, model) for model in args.models])
    elif args.part == "measure":
        Executor().map(measure, [(args.data, args.work, lang, args.models) for lang in args.langs])
    elif args.part == "keep":
        keep(args.work)
    elif args.part == "fit":
        CALIBRATION.write_text(json.dumps(calibration(read_kept()), indent=1) + "\n")
    else:
        is_measured = any(args.work.glob("leans-*.csv"))
        report(read_kept(), [_measured(args.work, name) for name in TABLES] if is_measured else read_kept())


if __name__ == "__main__":
    main()
