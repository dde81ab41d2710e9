"""Which of a corpus's chunks count as one unit in an interval."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corsimtools.similarity.origins import Origin
from corsimtools.text.units import DOCUMENT, are_enough, run_name

# A plain file may hold whole novels, by author or by date, so only very long runs of it are nearly independent. These
# were set so that intervals hold on English novels (benchmarks/intervals.py).
_RUN_WORDS = 1_000_000
_FEWEST_RUNS = 3
_RUN_WIDENING = 1.4  # even such runs resemble each other more than they resemble other text of their kind


class ChunkUnits(NamedTuple):
    name: str
    numbers: np.ndarray  # each chunk's unit, from 0
    widening: float = 1.0  # what the jackknife's standard error is multiplied by


def chunk_units(origins: Sequence[Origin]) -> ChunkUnits:
    first, words = origins[0], np.array([origin.words for origin in origins])
    if first.shuffle is not None:
        return ChunkUnits("chunk of shuffled lines", np.arange(len(origins)))
    documents, numbers = np.unique([origin.document for origin in origins], return_inverse=True)
    if first.group_by:
        return ChunkUnits(first.group_by, numbers)
    if are_enough(np.bincount(numbers)):
        are_short = documents[-1] - documents[0] >= 2 * len(documents)
        return ChunkUnits(f"run of documents of {first.size:,} words" if are_short else DOCUMENT, numbers)
    runs = min(len(origins), max(_FEWEST_RUNS, int(words.sum()) // _RUN_WORDS))
    places = np.argsort(np.argsort([origin.chunk for origin in origins]))
    return ChunkUnits(run_name(int(words.sum()) // runs), places * runs // len(origins), _RUN_WIDENING)
