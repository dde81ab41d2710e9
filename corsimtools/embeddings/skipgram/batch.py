"""The steps that one batch of skip-gram takes. docs/methods.md says why they learn what fastText's steps learn.

A batch is BATCH consecutive centre words. Its output rows are some shared negatives and then the words of the text
around the centres, so its gradients are three matrix products.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray

from corsimtools.embeddings.kernels.products import (
    TILE_ROWS,
    add_and_measure,
    add_row,
    multiply,
    squared_length,
    squared_mean,
)
from corsimtools.embeddings.kernels.simd import (
    LANES,
    aligned,
    fma,
    inline,
    inner,
    least,
    load,
    most,
    prefetch,
    round_up,
    splat,
    spread,
    store,
    total,
    transpose,
)

BATCH = 24
# These three were set so that the checks in benchmarks/quality.py hold.
_SEEN = 0.45  # in fastText a centre finds the outputs already moved by the centres before it, by about half their steps
_DAMPING = 0.2  # 0.5 would be the trapezoid rule
_RANDOMNESS = 0.85  # a context's weight is this much of its random window's 0 or 1, and the rest of its chance
_HARDEST_PUSH = 4  # for each context. In balance it is under 1; at the start, half the negatives, and explosive
_CACHE_LINE = 16  # floats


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
    upcoming: ndarray  # where rows that the next batch needs start, a share for each of this batch's output rows
    hidden: ndarray
    hidden_columns: ndarray
    hidden_steps: ndarray
    outputs: ndarray
    output_steps: ndarray
    errors: ndarray  # a row for each output, a column for each centre: scores first, then their gradients
    own: ndarray  # for each centre, the sum of its squared gradients
    scales: ndarray  # for each centre and then each output, what to multiply its step by


def _places(window: int) -> int:
    return round_up(BATCH + 2 * window, TILE_ROWS)


def nearness(window: int) -> ndarray:
    gaps = np.abs(np.arange(_places(window))[:, None] - window - np.arange(BATCH))
    return ((gaps > 0) * np.maximum(window + 1 - gaps, 0) / window).astype(np.float32).ravel()


def workspace(width: int, sampling: Sampling) -> Workspace:
    rows = sampling.shared + _places(sampling.window)
    sizes = [BATCH * width] * 3 + [rows * width] * 2 + [rows * BATCH, BATCH, BATCH + rows]
    return Workspace(np.zeros(rows, np.int64), np.zeros(1024, np.int64), *(aligned((n + 2 * LANES,)) for n in sizes))


@inner
def learn(
    weights: ndarray, width: int, sampling: Sampling, text: Text, space: Workspace, first: int, rate: float
) -> None:
    """Work out the steps. A word of the text meets only the centres near it, so the products skip the rest."""
    shared, rows, reach = sampling.shared, len(space.rows), 2 * sampling.window
    for centre in range(0, BATCH, LANES):
        for i in range(0, width, LANES):
            transpose(space.hidden, centre * width + i, width, space.hidden_columns, i * BATCH + centre, BATCH)
    for row in range(0, rows, TILE_ROWS):
        start, stop = _centres_near(row - shared, reach)
        columns = start // LANES * LANES, (stop + LANES - 1) // LANES * LANES
        outputs = space.outputs, row * width, width, 1
        multiply(space.errors, row, outputs, space.hidden_columns, BATCH, columns, ((0, width), (0, 0)))
    _score_errors(width, sampling, text, space, first, rate)
    for row in range(0, rows, TILE_ROWS):
        terms = _centres_near(row - shared, reach), (0, 0)
        multiply(space.output_steps, row, (space.errors, row * BATCH, BATCH, 1), space.hidden, width, (0, width), terms)
        for each in range(row, row + TILE_ROWS):
            squared = add_and_measure(space.outputs, _SEEN * rate, space.output_steps, each * width, width)
            space.scales[BATCH + each] = scale = _clipped(rate, squared)
            if scale < rate:  # or the centres would chase a step that is never taken, ever further
                add_row(space.outputs, each * width, _SEEN * (scale - rate), space.output_steps, each * width, width)
            _prefetch_share(weights, width, space.upcoming, each, rows)
    for centre in range(0, BATCH, TILE_ROWS):
        terms = (0, shared), (shared + centre, shared + centre + TILE_ROWS + reach)
        multiply(space.hidden_steps, centre, (space.errors, centre, 1, BATCH), space.outputs, width, (0, width), terms)
        for each in range(centre, centre + TILE_ROWS):  # take out what the centre saw of its own step
            add_row(
                space.hidden_steps, each * width, -_SEEN * rate * space.own[each], space.hidden, each * width, width
            )
            space.scales[each] = _clipped(rate, squared_length(space.hidden_steps, each * width, width))


@inline
def _centres_near(place: int, reach: int) -> tuple[int, int]:
    """The centres that meet a tile of output rows, which are negatives if their place in the text is below 0."""
    return (0, BATCH) if place < 0 else (max(0, place - reach), min(BATCH, place + TILE_ROWS))


@inline
def _clipped(rate: float, squared: float) -> float:
    """The rate, lowered if it would make a step of this squared length longer than 1."""
    return rate if rate * rate * squared <= 1 else 1 / math.sqrt(squared)


@inline
def _prefetch_share(weights: ndarray, width: int, upcoming: ndarray, share: int, shares: int) -> None:
    """Start some of the upcoming rows on their way from memory. The list's first number is its length."""
    for row in range(1 + share, upcoming[0], shares):
        for i in range(0, width, _CACHE_LINE):
            prefetch(weights, upcoming[row] + i)


@inner
def _score_errors(width: int, sampling: Sampling, text: Text, space: Workspace, first: int, rate: float) -> None:
    """Turn each score into the gradient of its log-likelihood.

    Steps taken one by one would each lower the next negatives' scores. Summed, they overshoot along the direction that
    all outputs share, and along the one that all centres share. So the step is made partly implicit in each.
    """
    errors, shared, one = space.errors, sampling.shared, splat(1)
    stiffness, pulls = splat(_DAMPING * rate * squared_mean(space.outputs, width, min(shared, LANES))), splat(0)
    for centre in range(0, BATCH, LANES):
        contexts, pull = _context_errors(sampling, text, space, first, centre)
        weight, push = contexts * splat(-sampling.negatives / shared), splat(0)
        for at in range(centre, shared * BATCH, BATCH):
            error = _weighted_sigmoid(weight, load(errors, at))
            store(errors, at, error)
            push = push - error
        bearable = contexts * splat(_HARDEST_PUSH) / most(push, splat(1e-9))
        store(space.scales, centre, least(fma(stiffness, pull, one) / fma(stiffness, push, one), bearable))
        pulls = pulls + pull
    stiff = _DAMPING * rate * squared_mean(space.hidden, width, LANES)
    balanced = 1 + stiff * total(pulls) / shared
    for row in range(shared):
        push = splat(0)
        for centre in range(0, BATCH, LANES):
            push = fma(load(space.scales, centre), load(errors, row * BATCH + centre), push)
        damping = splat(balanced / (1 - stiff * total(push)))
        for centre in range(0, BATCH, LANES):
            error = damping * load(space.scales, centre) * load(errors, row * BATCH + centre)
            store(errors, row * BATCH + centre, error)
            store(space.own, centre, fma(error, error, load(space.own, centre)))


@inline
def _context_errors(sampling: Sampling, text: Text, space: Workspace, first: int, centre: int) -> Any:
    """Do so for the contexts of LANES centres. Gives the sums of their weights and of their gradients."""
    zero, one = splat(0), splat(1)
    lines, draws = load(text.lines, first + centre), load(text.draws, first + centre)
    contexts = pull = own = zero
    for place in range(len(space.rows) - sampling.shared):
        at = (sampling.shared + place) * BATCH + centre
        apart = lines - spread(text.lines, first - sampling.window + place)
        chance = load(sampling.nearness, place * BATCH + centre)
        reached = least(most((chance - draws) * splat(1e9), zero), one)
        weight = fma(reached - chance, splat(_RANDOMNESS), chance) * most(one - apart * apart, zero)
        error = _weighted_sigmoid(weight, zero - load(space.errors, at))
        store(space.errors, at, error)
        contexts = contexts + weight
        pull = pull + error
        own = fma(error, error, own)
    store(space.own, centre, own)
    return contexts, pull


@inline
def _weighted_sigmoid(weight: Any, score: Any) -> Any:
    """weight / (1 + exp(-score)), by five squarings of a cubic. It errs by under 0.0001 of the weight."""
    x = least(most(score * splat(-1 / 32), splat(-0.5)), splat(0.5))
    power = fma(fma(fma(x, splat(1 / 6), splat(0.5)), x, splat(1)), x, splat(1))
    for _ in range(5):
        power = power * power
    return weight / (power + splat(1))
