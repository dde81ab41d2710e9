"""Runs batches of skip-gram against the weights, for fastText and SGNS alike.

Two batches are in flight at a time, each in its own workspace. A turn applies a workspace's last steps and gathers the
rows of its next batch. Turns are taken in a fixed order and all else is private, so one thread and two compute the
same bytes.
"""

from typing import NamedTuple

import numpy as np
from numpy import ndarray

from corsimtools.embeddings.kernels.products import add_row, set_row
from corsimtools.embeddings.kernels.simd import inline, inner, kernel, observe, publish, yield_core
from corsimtools.embeddings.skipgram.batch import BATCH, Sampling, Text, Workspace, learn

IN_FLIGHT = 2
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


class Weights(NamedTuple):
    rows: ndarray  # flat, `width` floats each: an output row for each word, and then the input rows
    width: int
    part_starts: ndarray  # a word's hidden vector is made of rows parts[part_starts[word] : part_starts[word + 1]]
    parts: ndarray
    copies: ndarray  # for each part, how many of fastText's rows it is the sum of
    shares: ndarray  # for each word, one over its number of fastText's rows


@kernel
def train_batches(
    weights: Weights,
    sampling: Sampling,
    text: Text,
    spaces: tuple[Workspace, ...],
    turn: ndarray,
    draw: int,
    rates: tuple[float, float],
    batches: int,
    thread: int,
    threads: int,
) -> None:
    """Train this thread's share of the batches, while the learning rate falls from rates[0] to rates[1]."""
    for batch in range(thread, batches + IN_FLIGHT if batches else 0, threads):
        space, first = spaces[batch % IN_FLIGHT], _first_centre(sampling, batch, batches)
        _wait(turn, batch)
        if batch >= IN_FLIGHT:
            _apply(weights, text, space, first - BATCH)
        if batch < batches:
            _gather(weights, sampling, text, space, first, draw + batch)
        publish(turn, 0, batch + 1)
        if batch < batches:
            later = min(batch + threads, batches - 1)
            _list_upcoming(weights, sampling, text, space, _first_centre(sampling, later, batches), draw + later)
            rate = rates[0] + (rates[1] - rates[0]) * (batch + 0.5) / batches
            learn(weights.rows, weights.width, sampling, text, space, first, rate)


@inline
def _first_centre(sampling: Sampling, batch: int, batches: int) -> int:
    """Batches in flight come from far apart in the text, so they seldom share a word."""
    return sampling.window + (batch % IN_FLIGHT * (batches // IN_FLIGHT) + batch // IN_FLIGHT) * BATCH


@inline
def _wait(turn: ndarray, batch: int) -> None:
    spins = 0
    while observe(turn, 0) != batch:
        spins += 1
        if spins > 20_000:  # the other thread has lost its core
            yield_core()


@inline
def _output_word(sampling: Sampling, text: Text, first: int, draw: int, row: int) -> int:
    """Golden-ratio steps through the table give each word its share of the negatives, evenly spread in time."""
    if row >= sampling.shared:
        return text.words[first - sampling.window + row - sampling.shared]
    place = (np.uint64(draw * sampling.shared + row) * _GOLDEN >> np.uint64(32)) * np.uint64(len(sampling.table))
    return sampling.table[place >> np.uint64(32)]


@inner
def _gather(weights: Weights, sampling: Sampling, text: Text, space: Workspace, first: int, draw: int) -> None:
    width = weights.width
    for centre in range(BATCH):
        word = text.words[first + centre]
        start, share = weights.part_starts[word], weights.shares[word]
        set_row(space.hidden, centre * width, share, weights.rows, weights.parts[start] * width, width)
        for part in range(start + 1, weights.part_starts[word + 1]):
            add_row(space.hidden, centre * width, share, weights.rows, weights.parts[part] * width, width)
    for row in range(len(space.rows)):
        space.rows[row] = _output_word(sampling, text, first, draw, row)
        set_row(space.outputs, row * width, 1, weights.rows, space.rows[row] * width, width)


@inner
def _apply(weights: Weights, text: Text, space: Workspace, first: int) -> None:
    width = weights.width
    for centre in range(BATCH):
        word = text.words[first + centre]
        for part in range(weights.part_starts[word], weights.part_starts[word + 1]):
            scale = space.scales[centre] * weights.copies[part]
            add_row(weights.rows, weights.parts[part] * width, scale, space.hidden_steps, centre * width, width)
    for row in range(len(space.rows)):
        add_row(
            weights.rows, space.rows[row] * width, space.scales[BATCH + row], space.output_steps, row * width, width
        )


@inner
def _list_upcoming(weights: Weights, sampling: Sampling, text: Text, space: Workspace, first: int, draw: int) -> None:
    """Note the rows that this thread gathers next, as many as there is room for."""
    count, last = 1, len(space.upcoming) - 1
    for row in range(len(space.rows)):
        space.upcoming[count] = _output_word(sampling, text, first, draw, row) * weights.width
        count = min(count + 1, last)
    for centre in range(BATCH):
        word = text.words[first + centre]
        for part in range(weights.part_starts[word], weights.part_starts[word + 1]):
            space.upcoming[count] = weights.parts[part] * weights.width
            count = min(count + 1, last)
    space.upcoming[0] = count
