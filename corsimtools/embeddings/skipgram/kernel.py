"""Runs batches of skip-gram against the weights, for fastText and SGNS alike.

Two batches are in flight at a time, each in its own workspace. A turn applies a workspace's last steps and gathers the
rows of its next batch. Turns are taken in a fixed order and all else is private, so one thread and two compute the
same bytes. Input rows and output rows have turns of their own, so the threads can be at both at once.
"""

import numpy as np
from numpy import ndarray

from corsimtools.base.kernels.compiling import inline, inner, kernel
from corsimtools.base.kernels.memory import observe, prefetch, publish, yield_core
from corsimtools.base.kernels.rows import add_row, add_to_rows, set_row, sum_of_rows
from corsimtools.embeddings.skipgram.batch import learn
from corsimtools.embeddings.skipgram.layout import BATCH, IN_FLIGHT, Sampling, Text, Weights, Workspace

# The threads' counters: the batch whose turn it is with each kind of row, and whether they are to give up. They lie
# 128 bytes apart, so that a thread that waits on one does not slow the writing of another.
INPUTS_TURN, OUTPUTS_TURN, STOP = 0, 16, 32
GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)  # its fraction, in 64 bits
HALF_WORD = np.uint64(32)  # a shift that leaves the better half of 64 mixed bits
_PATIENCE = 20_000  # spins, or some batches' time. After that, the other thread must have lost its core


@kernel
def train_batches(
    weights: Weights,
    sampling: Sampling,
    text: Text,
    spaces: tuple[Workspace, ...],
    draw: int,
    rates: tuple[float, float],
    counters: ndarray,
    batches: int,
    thread: int,
    threads: int,
) -> None:
    """Train this thread's share of the batches, while the learning rate falls from rates[0] to rates[1]."""
    if not batches:
        return
    for batch in range(thread, batches + IN_FLIGHT, threads):  # the last turns only apply what is still in flight
        space, first = spaces[batch % IN_FLIGHT], _first_centre(sampling, batch, batches)
        has_steps, has_next = batch >= IN_FLIGHT, batch < batches
        if not _wait_for_turn(counters, INPUTS_TURN, batch):
            return
        if has_steps:
            _apply_to_inputs(weights, text, space, first - BATCH)
        if has_next:
            _gather_inputs(weights, text, space, first)
        publish(counters, INPUTS_TURN, batch + 1)
        if not _wait_for_turn(counters, OUTPUTS_TURN, batch):
            return
        if has_steps:
            _apply_to_outputs(weights, space)
        if has_next:
            _gather_outputs(weights, sampling, text, space, first, draw + batch)
        publish(counters, OUTPUTS_TURN, batch + 1)
        if has_next:
            later = min(batch + threads, batches - 1)
            _list_upcoming(weights, sampling, text, space, _first_centre(sampling, later, batches), draw + later)
            for row in range(sampling.shared):  # for the next listing
                prefetch(sampling.table, _table_place(sampling, draw + later + threads, row))
            rate = rates[0] + (rates[1] - rates[0]) * (batch + 0.5) / batches
            learn(weights, sampling, text, space, first, rate)


@inline
def _first_centre(sampling: Sampling, batch: int, batches: int) -> int:
    """Batches in flight come from far apart in the text, so they seldom share a word."""
    return sampling.window + (batch % IN_FLIGHT * (batches // IN_FLIGHT) + batch // IN_FLIGHT) * BATCH


@inline
def _wait_for_turn(counters: ndarray, turn: int, batch: int) -> bool:
    """False if training is stopped first."""
    spins = 0
    while not observe(counters, STOP):
        if observe(counters, turn) == batch:
            return True
        spins += 1
        if spins > _PATIENCE:
            yield_core()
    return False


@inline
def _table_place(sampling: Sampling, draw: int, row: int) -> int:
    """Golden-ratio steps through the table give each word its share of the negatives, evenly spread in time."""
    fraction = np.uint64(draw * sampling.shared + row) * GOLDEN_RATIO >> HALF_WORD
    return np.int64(fraction * np.uint64(len(sampling.table)) >> HALF_WORD)  # type: ignore[return-value]


@inline
def _output_word(sampling: Sampling, text: Text, first: int, draw: int, row: int) -> int:
    if row >= sampling.shared:
        return text.words[first - sampling.window + row - sampling.shared]
    return sampling.table[_table_place(sampling, draw, row)]


@inline
def _parts_of(weights: Weights, word: int) -> tuple[ndarray, int, int]:
    return weights.parts, weights.part_starts[word], weights.part_starts[word + 1]


@inner
def _gather_inputs(weights: Weights, text: Text, space: Workspace, first: int) -> None:
    width = weights.width
    for centre in range(BATCH):
        word = text.words[first + centre]
        sum_of_rows(space.hidden, centre * width, weights.shares[word], weights.rows, _parts_of(weights, word), width)


@inner
def _gather_outputs(weights: Weights, sampling: Sampling, text: Text, space: Workspace, first: int, draw: int) -> None:
    width = weights.width
    for row in range(len(space.rows)):
        space.rows[row] = _output_word(sampling, text, first, draw, row)
        set_row(space.outputs, row * width, 1, weights.rows, space.rows[row] * width, width)


@inner
def _apply_to_inputs(weights: Weights, text: Text, space: Workspace, first: int) -> None:
    width = weights.width
    for centre in range(BATCH):
        word = text.words[first + centre]
        step = space.hidden_steps, centre * width, space.centre_scales[centre]
        add_to_rows(weights.rows, _parts_of(weights, word), weights.copies, step, width)


@inner
def _apply_to_outputs(weights: Weights, space: Workspace) -> None:
    width = weights.width
    for row in range(len(space.rows)):
        add_row(weights.rows, space.rows[row] * width, space.output_scales[row], space.output_steps, row * width, width)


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
