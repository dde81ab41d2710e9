"""The sizes of a study's samples, and their choice for some corpora."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from corsimtools.base.errors import CorsimError, remark
from corsimtools.similarity.chunks import CHUNK_WORDS, workable_size
from corsimtools.similarity.registers import LEAST_CHUNKS
from corsimtools.study.trust.reliability import FEWEST_WORDS
from corsimtools.text.sampling import Sampler

WORTH_MEASURING = 100_000  # words in a sample; models of much less learn little but spelling
_MOST_SHRINKING = 4  # a smaller sample is still at least a quarter of what the largest corpus has room for
_SEEDS_TRIED = 10  # so that the sizes still fit when a user changes the seed
_NESTED_STEPS = 4  # how many nested sizes there are, each one step larger than the last
_HELD_OUT_STEPS = 2  # the held-out size, in those steps


@dataclass(frozen=True)
class Sizes:
    """In words. The defaults are the first paper's, with one step more held out."""

    nested: tuple[int, ...] = tuple(range(10_000_000, 100_000_001, 10_000_000))
    held_out: int = 10_000_000
    disjoint: int = 1_000_000

    def to_params(self) -> dict[str, Any]:
        return {"nested": list(self.nested), "held-out": self.held_out, "disjoint": self.disjoint}


def fitting_sizes(samplers: Sequence[Sampler], samples: int) -> Sizes:
    """The largest round sizes, up to the paper's, that fit every corpus that is not too small to be worth fitting."""
    rooms = [_room(sampler, samples) for sampler in samplers]
    if max(rooms) < FEWEST_WORDS:
        raise CorsimError(
            f"no corpus has room for {samples} samples of {FEWEST_WORDS:,} words outside repeated passages; add text"
        )
    least = max(FEWEST_WORDS, min(WORTH_MEASURING, max(rooms) // _MOST_SHRINKING))
    members = [sampler for sampler, room in zip(samplers, rooms, strict=True) if room >= least]
    room = min(room for room in rooms if room >= least)
    step = _nested_step(members)
    nested = tuple(step * number for number in range(1, _NESTED_STEPS + 1))
    return Sizes(nested, _HELD_OUT_STEPS * step, min(workable_size(room, 1), Sizes().disjoint))


def fitting_chunk(sizes: Sizes) -> int:
    """A chunk size at which the corpora that these sizes fit have enough chunks to tell registers apart."""
    return min(CHUNK_WORDS, workable_size(sizes.nested[-1] + sizes.held_out, LEAST_CHUNKS))


def remark_on_small(samplers: Sequence[Sampler], sizes: Sizes, samples: int) -> None:
    for sampler in samplers:
        if not sampler.fits([sizes.disjoint] * samples):
            remark(
                f"{sampler.corpus.name}: has {len(sampler.corpus):,} words, too few for {samples} samples of "
                f"{sizes.disjoint:,}, so its reliability is not compared with the others'; `corsim audit` judges it "
                "alone, or you can lower `sizes` in params.yaml"
            )


def _room(sampler: Sampler, samples: int) -> int:
    """The rest of a document that is cut goes to no sample, so the room varies with the seed."""
    return min(Sampler(sampler.corpus, seed).largest(samples) for seed in range(_SEEDS_TRIED))


def _nested_step(samplers: Sequence[Sampler]) -> int:
    """The largest nested sample and the held-out one share no document, so long documents may force a smaller step."""
    words = min(2 * _room(sampler, 2) for sampler in samplers)
    step = min(workable_size(words, _NESTED_STEPS + _HELD_OUT_STEPS), Sizes().nested[-1] // _NESTED_STEPS)
    while not all(sampler.fits([_NESTED_STEPS * step, _HELD_OUT_STEPS * step]) for sampler in samplers):
        step = workable_size(step - 1, 1)
    return step
