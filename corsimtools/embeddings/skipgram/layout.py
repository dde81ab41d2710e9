"""The arrays that the skip-gram kernel works on.

A batch is BATCH consecutive centre words. Its output rows are some shared negatives, and then the words of the text
around the centres.
"""

from typing import NamedTuple

import numpy as np
from numpy import ndarray

from corsimtools.base.kernels.products import TILE_ROWS, TILE_VECTORS
from corsimtools.base.kernels.simd import WIDE, aligned, round_up

BATCH = 24  # as wide as one tile of a product with AVX2; a larger batch strays further from fastText's single steps
COLUMNS = round_up(BATCH, WIDE)  # the length of a row that has a number for each centre
IN_FLIGHT = 2  # batches at a time, and so the most threads that one model can use
_PREFETCHED_ROWS = 1024  # for a batch, at most. Default settings need about 300


class Weights(NamedTuple):
    rows: ndarray  # flat, `width` floats each: an output row for each word, and then the input rows
    dim: int
    width: int  # dim, and zeros up to a multiple of WIDE
    part_starts: ndarray  # a word's hidden vector is made of rows parts[part_starts[word] : part_starts[word + 1]]
    parts: ndarray
    copies: ndarray  # for each part, how many of fastText's rows it is the sum of
    shares: ndarray  # for each word, one over its number of fastText's rows


class Sampling(NamedTuple):
    table: ndarray  # words, each as often as its chance of being a negative
    window: int
    shared: int  # negatives drawn for each batch
    negatives: int  # negatives that they stand for, for each pair
    nearness: ndarray  # for each place in a batch's text and each centre, the chance that a random radius reaches it


class Text(NamedTuple):
    """Words that survived subsampling, padded at both ends with words that have lines of their own."""

    words: ndarray
    lines: ndarray
    draws: ndarray  # uniform numbers that set each word's radius


class Workspace(NamedTuple):
    rows: ndarray  # the words of the output rows
    upcoming: ndarray  # how many numbers it holds, and then where each row starts that the next batch needs
    hidden: ndarray
    hidden_columns: ndarray
    hidden_steps: ndarray
    outputs: ndarray
    output_steps: ndarray
    errors: ndarray  # a row for each output, a column for each centre: scores first, then their gradients
    squared_errors: ndarray  # their sum for each centre
    positive_sums: ndarray  # the sum of the gradients of each centre's contexts
    centre_scales: ndarray  # what to multiply each centre's step by
    output_scales: ndarray


def places(window: int) -> int:
    """How many words of the text are output rows of a batch."""
    return round_up(BATCH + 2 * window, TILE_ROWS)


def nearness(window: int) -> ndarray:
    distances = np.abs(np.arange(places(window))[:, None] - window - np.arange(COLUMNS))
    chances = np.maximum(window + 1 - distances, 0) / window
    chances[distances == 0] = 0
    chances[:, BATCH:] = 0
    return chances.astype(np.float32).ravel()


def workspace_bytes(width: int, sampling: Sampling) -> int:
    """Those of the outputs, their steps and their errors, which are nearly all."""
    return np.float32().itemsize * (sampling.shared + places(sampling.window)) * (2 * width + COLUMNS)


def workspace(width: int, sampling: Sampling) -> Workspace:
    def floats(count: int) -> ndarray:
        return aligned((count + TILE_VECTORS * WIDE,))  # a tile may load vectors that it does not use

    rows = sampling.shared + places(sampling.window)
    return Workspace(
        rows=np.zeros(rows, np.int64),
        upcoming=np.zeros(_PREFETCHED_ROWS, np.int64),
        hidden=floats(BATCH * width),
        hidden_columns=floats(COLUMNS * width),
        hidden_steps=floats(BATCH * width),
        outputs=floats(rows * width),
        output_steps=floats(rows * width),
        errors=floats(rows * COLUMNS),
        squared_errors=floats(COLUMNS),
        positive_sums=floats(COLUMNS),
        centre_scales=floats(COLUMNS),
        output_scales=floats(rows),
    )
