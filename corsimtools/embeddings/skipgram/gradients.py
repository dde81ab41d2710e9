"""Turns each score of a batch into the gradient of its log-likelihood, for several centres at a time."""

from typing import Any

from corsimtools.base.kernels.compiling import inline, inner
from corsimtools.base.kernels.rows import squared_mean
from corsimtools.base.kernels.simd import (
    LANES,
    WIDE,
    element,
    fma,
    load,
    load_wide,
    maximum,
    minimum,
    splat,
    splat_wide,
    store,
    total,
)
from corsimtools.embeddings.skipgram.layout import BATCH, COLUMNS, Sampling, Text, Workspace

# These two were set so that the checks in benchmarks/quality.py hold.
_DAMPING = 0.2  # how implicit a step is; 0.5 would be the trapezoid rule
_RANDOMNESS = 0.85  # a context's weight is this much of its random window's 0 or 1, and the rest of its chance
# The most that the negatives' gradients may add up to, for each context. In balance it is under 1. At the start it
# is half the number of negatives, which would diverge.
_MAX_NEGATIVE_SUM = 4
_SAMPLED_ROWS = 8  # enough to estimate the direction that all rows share
_TINY, _HUGE = 1e-9, 1e9  # against a division by 0, and to turn a difference into a step function
_SQUARINGS = 5  # exp(x) is exp(x / 32) squared five times
_MAX_EXPONENT = 0.5  # of that root, where a cubic is close to it. So scores count up to 16


@inner
def scores_to_gradients(width: int, sampling: Sampling, text: Text, space: Workspace, first: int, rate: float) -> None:
    """Steps taken one by one would each lower the next negatives' scores. Summed, they overshoot along the direction
    that all outputs share, and along the one that all centres share. So the step is made partly implicit in each.
    """
    output_curvature = _DAMPING * rate * squared_mean(space.outputs, width, min(sampling.shared, _SAMPLED_ROWS))
    for centre in range(0, BATCH, WIDE):
        contexts, positive_sum = _context_gradients(sampling, text, space, first, centre)
        negative_sum = _negative_gradients(sampling, space, contexts, centre)
        curvature, one = splat_wide(output_curvature), splat_wide(1)
        implicit = fma(curvature, positive_sum, one) / fma(curvature, negative_sum, one)
        limit = contexts * splat_wide(_MAX_NEGATIVE_SUM) / maximum(negative_sum, splat_wide(_TINY))
        store(space.centre_scales, centre, minimum(implicit, limit))
        store(space.positive_sums, centre, positive_sum)
    positive_sums = splat(0)
    for centre in range(0, BATCH, LANES):
        positive_sums = positive_sums + load(space.positive_sums, centre)
    centre_curvature = _DAMPING * rate * squared_mean(space.hidden, width, _SAMPLED_ROWS)
    _damp_negatives(sampling.shared, space, centre_curvature, total(positive_sums))


@inline
def _context_gradients(sampling: Sampling, text: Text, space: Workspace, first: int, centre: int) -> Any:
    """Gives each centre's sums of its contexts' weights and of their gradients."""
    zero, one = splat_wide(0), splat_wide(1)
    lines, draws = load_wide(text.lines, first + centre), load_wide(text.draws, first + centre)
    contexts = positive_sum = squared_errors = zero
    for place in range(len(space.rows) - sampling.shared):
        at = (sampling.shared + place) * COLUMNS + centre
        lines_apart = lines - splat_wide(element(text.lines, first - sampling.window + place))
        in_line = maximum(one - lines_apart * lines_apart, zero)
        chance = load_wide(sampling.nearness, place * COLUMNS + centre)
        in_radius = minimum(maximum((chance - draws) * splat_wide(_HUGE), zero), one)
        weight = fma(in_radius - chance, splat_wide(_RANDOMNESS), chance) * in_line
        error = _weighted_sigmoid(weight, zero - load_wide(space.errors, at))
        store(space.errors, at, error)
        contexts = contexts + weight
        positive_sum = positive_sum + error
        squared_errors = fma(error, error, squared_errors)
    store(space.squared_errors, centre, squared_errors)
    return contexts, positive_sum


@inline
def _negative_gradients(sampling: Sampling, space: Workspace, contexts: Any, centre: int) -> Any:
    """Gives the size of each centre's sum. A shared negative weighs as much as those that it stands for."""
    weight, negative_sum = contexts * splat_wide(-sampling.negatives / sampling.shared), splat_wide(0)
    for row in range(sampling.shared):
        error = _weighted_sigmoid(weight, load_wide(space.errors, row * COLUMNS + centre))
        store(space.errors, row * COLUMNS + centre, error)
        negative_sum = negative_sum - error
    return negative_sum


@inline
def _damp_negatives(shared: int, space: Workspace, curvature: float, positive_sum: float) -> None:
    """Scale each negative's gradients by its centres' damping and by its own."""
    balance = 1 + curvature * positive_sum / shared
    for row in range(shared):
        sums = splat(0)
        for centre in range(0, BATCH, LANES):
            sums = fma(load(space.centre_scales, centre), load(space.errors, row * COLUMNS + centre), sums)
        damping = splat_wide(balance / (1 - curvature * total(sums)))
        for centre in range(0, BATCH, WIDE):
            error = damping * load_wide(space.centre_scales, centre) * load_wide(space.errors, row * COLUMNS + centre)
            store(space.errors, row * COLUMNS + centre, error)
            store(space.squared_errors, centre, fma(error, error, load_wide(space.squared_errors, centre)))


@inline
def _weighted_sigmoid(weight: Any, score: Any) -> Any:
    """weight / (1 + exp(-score)), from the Taylor series of a root of exp. It errs by under 0.0001 of the weight."""
    x = score * splat_wide(-1 / 2**_SQUARINGS)
    x = minimum(maximum(x, splat_wide(-_MAX_EXPONENT)), splat_wide(_MAX_EXPONENT))
    power = fma(fma(fma(x, splat_wide(1 / 6), splat_wide(1 / 2)), x, splat_wide(1)), x, splat_wide(1))
    for _ in range(_SQUARINGS):
        power = power * power
    return weight / (power + splat_wide(1))
