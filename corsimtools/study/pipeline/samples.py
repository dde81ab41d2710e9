"""The samples that the first paper's experiments take from one corpus."""

import json
from dataclasses import dataclass
from pathlib import Path

from corsimtools.base.files.writing import write_text
from corsimtools.text.corpus import Corpus, read_corpus
from corsimtools.text.normalization import Normalization
from corsimtools.text.reader import Reading
from corsimtools.text.sampling import Sampler

DISJOINT_SAMPLES = 5
AS_IT_STANDS = Reading(Normalization(normalize=False), format="text")


@dataclass(frozen=True)
class Sizes:
    """In words. The defaults are the paper's, with as much again held out."""

    nested: tuple[int, ...] = tuple(range(10_000_000, 100_000_001, 10_000_000))
    held_out: int = 10_000_000
    disjoint: int = 1_000_000

    def needs(self) -> dict[str, list[int]]:
        """For each kind of sample, the stretches of text that a corpus must have room for, side by side."""
        largest = max(self.nested)
        return {
            "nested": [largest],
            "held-out": [largest, self.held_out],
            "disjoint": [self.disjoint] * DISJOINT_SAMPLES,
        }


def read_sizes(path: str) -> Sizes:
    return Sizes(**json.loads(Path(path).read_text()))


def draw_samples(text: str, sizes: Sizes, seed: int, output: str) -> None:
    """Write the samples that this normalised text has room for, a list of those to train on, and a manifest."""
    corpus = read_corpus(text, AS_IT_STANDS)
    sampler, folder = Sampler(corpus, seed), Path(output)
    needs = {kind: stretches for kind, stretches in sizes.needs().items() if sampler.fits(stretches)}
    samples: dict[str, Corpus] = {}
    if "nested" in needs:
        samples |= {f"nested-{len(sample)}": sample for sample in sampler.nested(sizes.nested)}
    if "disjoint" in needs:
        samples |= {f"disjoint-{n}": sample for n, sample in enumerate(sampler.disjoint(needs["disjoint"]), 1)}
    trained = sorted(samples, key=lambda name: -len(samples[name]))
    if "held-out" in needs:
        samples["held-out"] = sampler.disjoint(needs["held-out"])[1]
    for name, sample in samples.items():
        write_text(folder / f"{name}.txt", sample.text())
    write_text(
        folder / "training", ["--format=text\n"] * bool(trained) + [f"{folder / name}.txt\n" for name in trained]
    )
    manifest = {"words": len(corpus), "run": sampler.units.run or 0, "kinds": list(needs), "samples": list(samples)}
    write_text(folder / "manifest.json", json.dumps(manifest))
