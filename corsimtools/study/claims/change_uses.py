"""The uses of a word on one side: their mean vector in each unit, and the words that stand near them."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from corsimtools.similarity.sides import Side
from corsimtools.study.claims.change_space import GAP_WEIGHTS, WINDOW, Space, keep_weights

_OFFSETS = np.concatenate([np.arange(-WINDOW, 0), np.arange(1, WINDOW + 1)])
_OFFSET_WEIGHTS = GAP_WEIGHTS[np.abs(_OFFSETS) - 1]
_OTHER_LINE = 0.5  # the weight in a topic of another line's words, since lines may be in no running order
MOST_UNITS = 150  # of a side; a word in more is so well attested that a random choice of them will do
_MOST_USES = 6000  # of a side, shared equally among the units that have the word
SHOWN_WINDOW = 4  # typical contexts come from this near, where a reader will see them in an example
_SHOWN_CONTEXTS = 5
NO_WORD = -1  # in a window: beyond the document's edge, or the word itself
WHOLE_SIDE = -1  # in place of a unit: the uses are then measured against the average word of the whole side


class Uses(NamedTuple):
    """A word's uses, unit by unit."""

    units: np.ndarray  # numbered among the side's original units
    sizes: np.ndarray  # the uses in each of them
    positions: np.ndarray  # of each use, in the corpus
    windows: np.ndarray  # a row for each use: the words at each offset
    in_line: np.ndarray  # whether each of them is in the use's own line


class UseIndex:
    def __init__(self, side: Side, space: Space) -> None:
        self._space, self._document_edges = space, np.append(0, side.corpus.documents.ends)
        self._line_edges = np.append(0, side.corpus.line_ends)
        self._ids = side.numbers[side.corpus.ids]
        self._positions = np.argsort(self._ids, kind="stable")
        self._edges = np.append(0, np.cumsum(side.counts))
        renumbered = np.full(side.units.count, -1, np.int32)
        renumbered[side.originals] = np.arange(len(side.originals))
        self._unit_at = renumbered[side.units.of_words()]
        self._unit_means = {role: _average_words(side, vectors) for role, vectors in space._asdict().items()}

    def uses(self, word: int, rng: np.random.Generator) -> Uses:
        positions = self._positions[self._edges[word] : self._edges[word + 1]]
        positions = positions[self._unit_at[positions] >= 0]
        positions = positions[np.argsort(self._unit_at[positions], kind="stable")]
        units, firsts, counts = np.unique(self._unit_at[positions], return_index=True, return_counts=True)
        if len(units) > MOST_UNITS:
            chosen = rng.choice(len(units), MOST_UNITS, replace=False)
            units, firsts, counts = units[chosen], firsts[chosen], counts[chosen]
        sizes = np.minimum(counts, _MOST_USES // max(1, len(units)))
        owners = np.repeat(np.arange(len(units)), sizes)
        ranks = np.arange(len(owners)) - (np.cumsum(sizes) - sizes)[owners]
        positions = positions[firsts[owners] + ranks * counts[owners] // sizes[owners]]  # evenly spaced
        words = self._ids.take(positions[:, None] + _OFFSETS, mode="clip")
        is_context = _is_inside(positions, self._document_edges) & (words != word)
        in_line = _is_inside(positions, self._line_edges)
        return Uses(units, sizes, positions, np.where(is_context, words, NO_WORD), in_line)

    def patterns(self, uses: Uses) -> np.ndarray:
        """The mean use in each unit, with most weight on the words right beside it. It shows any difference best."""
        nearby = self._mean_contexts(uses, "nearby", _OFFSET_WEIGHTS)
        before = self._mean_contexts(uses, "before", _OFFSETS == -1)
        return nearby + before + self._mean_contexts(uses, "after", _OFFSETS == 1)

    def topics(self, uses: Uses) -> np.ndarray:
        """The mean use in each unit, from the whole window alike. It follows meaning more, and grammar less."""
        return self._mean_contexts(uses, "nearby", np.where(uses.in_line, 1, _OTHER_LINE))

    def _mean_contexts(self, uses: Uses, role: str, weights: np.ndarray) -> np.ndarray:
        """Each context counts by how it differs from its unit's average word.

        That takes out what sets a whole document or corpus apart, which would otherwise be a change in every word.
        """
        vectors = getattr(self._space, role)
        weights = (weights * (uses.windows != NO_WORD)).astype(np.float32)
        is_counted = weights > 0
        edges = np.append(0, np.cumsum(is_counted.sum(axis=1))[np.cumsum(uses.sizes) - 1])
        contexts = np.minimum(uses.windows[is_counted], len(vectors) - 1)
        by_unit = csr_array((weights[is_counted], contexts, edges), shape=(len(uses.units), len(vectors)))
        sums = by_unit @ vectors - by_unit.sum(axis=1)[:, None] * self._unit_means[role][uses.units]
        return sums / uses.sizes[:, None].astype(np.float32)


def units_in_a(a: Uses, b: Uses) -> np.ndarray:
    """For the units of both sides, end to end, whether each is on the first."""
    return np.arange(len(a.units) + len(b.units)) < len(a.units)


def _average_words(side: Side, vectors: np.ndarray) -> np.ndarray:
    """The mean vector of each unit's words, and in the last row that of the whole side."""
    sums = side.unit_counts[:, : len(vectors) - 1].astype(np.float32) @ vectors[:-1]
    sizes = side.unit_counts.sum(axis=1)[:, None].astype(np.float32)
    return np.vstack([sums / sizes, sums.sum(axis=0) / sizes.sum()])


def _is_inside(positions: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """Whether each offset from each position stays between the same two edges."""
    following = np.searchsorted(edges, positions, side="right")[:, None]
    places = positions[:, None] + _OFFSETS
    return (places >= edges[following - 1]) & (places < edges[following])


class Company(NamedTuple):
    """The words near a word's uses. Uses in one unit count as the square root of their number."""

    words: np.ndarray  # sorted
    counts: np.ndarray
    units: np.ndarray  # how many have each


def company(uses: Uses) -> Company:
    near = uses.windows[:, np.abs(_OFFSETS) <= SHOWN_WINDOW].astype(np.int64)
    owners = np.repeat(np.arange(len(uses.units)), uses.sizes)[:, None]
    cells, counts = np.unique((near * len(uses.units) + owners)[near != NO_WORD], return_counts=True)
    contexts, units = np.divmod(cells, len(uses.units))
    words, places, spread = np.unique(contexts, return_inverse=True, return_counts=True)
    return Company(words, np.bincount(places, counts / np.sqrt(uses.sizes[units])), spread)


def typical_contexts(own: Company, other: Company, side: Side) -> list[int]:
    """The words that stand near it more often than either the other side's uses or this side's text would suggest."""
    if not len(own.words) or not len(other.words):
        return []
    places = np.searchsorted(other.words, own.words).clip(max=len(other.words) - 1)
    rate_there = np.where(other.words[places] == own.words, other.counts[places], 0) / other.counts.sum()
    rate_here = side.counts[own.words] / len(side.corpus)
    expected = own.counts.sum() * np.maximum(rate_there, rate_here)
    excess = np.sqrt(own.counts) - np.sqrt(expected + 1)  # the one keeps a few chance meetings from the top
    excess *= keep_weights(rate_here)
    candidates = np.flatnonzero((excess > 0) & (own.units > 1))
    best = candidates[np.argsort(-excess[candidates], kind="stable")[:_SHOWN_CONTEXTS]]
    return own.words[best].tolist()
