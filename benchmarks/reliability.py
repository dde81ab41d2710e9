"""Measure reliability on every corpus at several sizes. calibrate.py fits `corsim predict` to the results."""

from itertools import combinations
from pathlib import Path

from common import arguments, corpus_files, kept, load

from corsimtools.base.executor import Executor
from corsimtools.embeddings.training import train
from corsimtools.evaluation.overlap import overlap
from corsimtools.text.sampling import Sampler

SEED = 1  # not predict's default, so that it is never judged on the samples that it looked at


def sizes_for(sampler: Sampler, number: int) -> list[int]:
    half = sampler.largest(2)
    largest = (
        2_000_000
        if half > 3_000_000
        else min(half, (1_000_000, 200_000, 300_000, 500_000, 150_000, 250_000)[number % 6])
    )
    return [size for size in (largest, largest // 3, largest // 9) if size >= max(15_000, 2 * sampler.run)]


def measure(path: Path, number: int) -> dict[str, float]:
    sampler, results = Sampler(load(path), SEED), {}
    for size in sizes_for(sampler, number):
        count = 3 if size < 100_000 and sampler.fits([size] * 3) else 2
        models = [train(sample, threads=1) for sample in sampler.disjoint([size] * count)]
        values = [overlap(pair).rows[0]["overlap"] for pair in combinations(models, 2)]
        results[str(size)] = sum(values) / len(values)
    return results


def _measured(path: Path, number: int, work: Path) -> dict[str, float]:
    return kept(work / "reliability" / f"{path.parent.name}-{path.name}.json", lambda: measure(path, number))


def measurements(data: Path, work: Path, jobs: int | None) -> dict[Path, dict[int, float]]:
    files = corpus_files(data)
    results = Executor(jobs).map(_measured, [(path, number, work) for number, path in enumerate(files)])
    return {path: {int(size): value for size, value in each.items()} for path, each in zip(files, results, strict=True)}


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    for file, values in measurements(given.data, given.work, given.jobs).items():
        print(file.parent.name, file.name, values)
