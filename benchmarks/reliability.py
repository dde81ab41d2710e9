"""Measure default fastText on many corpora at several sizes, and write measurements/reliability.tsv.

Each row has reliability, control and learnt for one draw of samples. Where there is room, a second draw
shows the noise of sampling. calibrate.py and bands.py work from these rows.
"""

from dataclasses import replace
from functools import partial
from pathlib import Path

from common import (
    MEASUREMENTS,
    all_files,
    arguments,
    corpus_name,
    kept,
    load,
    write_rows,
)

from corsimtools.base.executor import Executor
from corsimtools.embeddings.settings import Settings
from corsimtools.study.trust.trials import Observations, Trial, runs_of
from corsimtools.text.sampling import Sampler

SEED = 1  # not predict's default, so that it is never judged on the samples that it looked at
LARGEST = (700_000, 150_000, 300_000, 450_000, 120_000, 220_000)  # in turn, so that sizes vary within a language
CORPORA_A_LANGUAGE = 3
SMALLEST = 15_000
LARGEST_REPEATED = 150_000


def is_measured(path: Path) -> bool:
    """A few corpora of each language, so that no language has much more say than another."""
    return path.parent.name == "documents" or path in sorted(path.parent.iterdir())[-CORPORA_A_LANGUAGE:]


def sizes_for(sampler: Sampler, number: int) -> list[int]:
    half = sampler.largest(2)
    largest = 2_000_000 if half > 3_000_000 else min(half, LARGEST[number % len(LARGEST)])
    return [size for size in (largest, largest // 3, largest // 9) if size >= SMALLEST]


def measure(trial: Trial) -> dict:
    settings = Settings.of(seed=SEED)
    observed = Observations(runs_of(trial, settings))
    Executor(jobs=1).finish(observed.jobs)
    found = observed.agreement(trial, settings)
    row = {"units": trial.units, "targets": len(trial.targets)}
    row |= {name: float(getattr(found, name).mean()) for name in ("reliability", "control", "learnt")}
    return row | {f"{name}_sd": float(getattr(found, name).std()) for name in ("reliability", "learnt")}


def measure_size(sampler: Sampler, size: int) -> list[dict]:
    draws = 2 if size <= LARGEST_REPEATED and sampler.fits([size] * 4) else 1
    samples = sampler.disjoint([size] * 2 * draws)
    units = sampler.units_in(size, 2 * draws)
    trials = [replace(Trial.of(samples[at::draws], sampler), units=units) for at in range(draws)]
    return [{"words": size, "draw": number, **measure(trial)} for number, trial in enumerate(trials, 1)]


def measure_corpus(path: Path, number: int, work: Path) -> list[dict]:
    def all_rows():
        sampler, rows = Sampler(load(path), SEED), []
        for size in sizes_for(sampler, number):
            file = work / "reliability" / f"{corpus_name(path)}-{size}.json"
            found = kept(file, partial(measure_size, sampler, size))
            rows += [{"corpus": corpus_name(path), **row} for row in found]
        return rows

    return kept(work / "reliability" / f"{corpus_name(path)}.json", all_rows)


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    files = all_files(given.data)
    tasks = [(path, number, given.work) for number, path in enumerate(files) if is_measured(path)]
    rows = [row for own in Executor(given.jobs).map(measure_corpus, tasks) for row in own]
    write_rows(MEASUREMENTS / "reliability.tsv", rows)
