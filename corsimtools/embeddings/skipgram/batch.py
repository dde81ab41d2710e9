"""The steps that one batch of skip-gram takes, as three matrix products.

docs/methods.md says why they learn what fastText's steps learn. A word of the text meets only the centres near it, so
the products skip the rest.
"""

import math

from corsimtools.base.kernels.compiling import inline, inner
from corsimtools.base.kernels.memory import CACHE_LINE, prefetch_to_write
from corsimtools.base.kernels.products import TILE_ROWS, multiply
from corsimtools.base.kernels.rows import add_row, squared_length
from corsimtools.base.kernels.simd import LANES, WIDE, transpose
from corsimtools.embeddings.skipgram.gradients import scores_to_gradients
from corsimtools.embeddings.skipgram.layout import BATCH, COLUMNS, Sampling, Text, Weights, Workspace

# In fastText a centre finds the outputs already moved by the centres before it, by about half their steps. The share
# was set so that the checks in benchmarks/quality.py hold.
_LOOKAHEAD = 0.45
_NO_TERMS = (0, 0)


@inner
def learn(weights: Weights, sampling: Sampling, text: Text, space: Workspace, first: int, rate: float) -> None:
    """Work out the steps of the gathered rows, and leave them in the workspace."""
    _scores(weights, sampling, space)
    scores_to_gradients(weights.width, sampling, text, space, first, rate)
    _output_steps(weights, sampling, space, rate)
    _hidden_steps(weights, sampling, space, rate)


@inner
def _scores(weights: Weights, sampling: Sampling, space: Workspace) -> None:
    width, terms = weights.width, ((0, weights.dim), _NO_TERMS)
    for centre in range(0, BATCH, LANES):
        for i in range(0, weights.dim, LANES):
            transpose(space.hidden, centre * width + i, width, space.hidden_columns, i * COLUMNS + centre, COLUMNS)
    for row in range(0, len(space.rows), TILE_ROWS):
        start, stop = _centres_near(sampling, row)
        columns = start // WIDE * WIDE, (stop + WIDE - 1) // WIDE * WIDE
        multiply(
            space.errors, row, (space.outputs, row * width, width, 1), space.hidden_columns, COLUMNS, columns, terms
        )
        _prefetch_share(weights, space, len(space.rows) + BATCH + row // TILE_ROWS)


@inner
def _output_steps(weights: Weights, sampling: Sampling, space: Workspace, rate: float) -> None:
    """Also moves the gathered outputs part of the way, for the centres to see."""
    width, steps = weights.width, space.output_steps
    for tile in range(0, len(space.rows), TILE_ROWS):
        terms = _centres_near(sampling, tile), _NO_TERMS
        multiply(steps, tile, (space.errors, tile * COLUMNS, COLUMNS, 1), space.hidden, width, (0, width), terms)
        for row in range(tile, tile + TILE_ROWS):
            at = row * width
            add_row(space.outputs, at, _LOOKAHEAD * rate, steps, at, width)
            space.output_scales[row] = scale = _clipped(rate, squared_length(steps, at, width))
            if scale < rate:  # or the centres would chase a step that is never taken, ever further
                add_row(space.outputs, at, _LOOKAHEAD * (scale - rate), steps, at, width)
            _prefetch_share(weights, space, row)


@inner
def _hidden_steps(weights: Weights, sampling: Sampling, space: Workspace, rate: float) -> None:
    width, shared, steps = weights.width, sampling.shared, space.hidden_steps
    for tile in range(0, BATCH, TILE_ROWS):
        terms = (0, shared), (shared + tile, shared + tile + TILE_ROWS + 2 * sampling.window)
        multiply(steps, tile, (space.errors, tile, 1, COLUMNS), space.outputs, width, (0, width), terms)
        for centre in range(tile, tile + TILE_ROWS):
            at = centre * width
            own_share = _LOOKAHEAD * rate * space.squared_errors[centre]  # what the centre saw of its own step
            add_row(steps, at, -own_share, space.hidden, at, width)
            space.centre_scales[centre] = _clipped(rate, squared_length(steps, at, width))
            _prefetch_share(weights, space, len(space.rows) + centre)


@inline
def _centres_near(sampling: Sampling, row: int) -> tuple[int, int]:
    """The range of centres that meet the tile of output rows that starts here. Negatives meet all."""
    if row < sampling.shared:
        return 0, BATCH
    place = row - sampling.shared
    return max(0, place - 2 * sampling.window), min(BATCH, place + TILE_ROWS)


@inline
def _clipped(rate: float, squared: float) -> float:
    """The rate, lowered if it would make a step of this squared length longer than 1."""
    return rate if rate * rate * squared <= 1 else 1 / math.sqrt(squared)


@inline
def _prefetch_share(weights: Weights, space: Workspace, share: int) -> None:
    """Start some of the upcoming rows on their way. Only a few can travel at once, so they are spread over the work.

    There is a share for each output row, then for each centre, and then for each tile of scores.
    """
    shares = len(space.rows) + BATCH + len(space.rows) // TILE_ROWS
    for row in range(1 + share, space.upcoming[0], shares):
        for i in range(0, weights.width, CACHE_LINE):
            prefetch_to_write(weights.rows, space.upcoming[row] + i)
