"""The uses of a word on one side: their mean vector in each unit, and the words that stand near them."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from corsimtools.similarity.sides import Side
from corsimtools.study.claims.change_space import GAP_WEIGHTS, WINDOW, Space, keep_weights

_OFFSETS = np.concatenate([np.arange(-WINDOW, 0), np.arange(1, WINDOW + 1)])
_OFFSET_WEIGHTS = GAP_WEIGHTS[np.abs(_OFFSETS) - 1]
_MOST_UNITS = 150  # of a side; a word in more is so well attested that a random choice of them will do
_MOST_USES = 6000  # of a side, shared equally among the units that have the word
_SHOWN_WINDOW = 4  # typical contexts come from this near, where a reader will see them in an example
_SHOWN_CONTEXTS = 5
NO_WORD = -1  # in a window: beyond the document's edge, or the word itself


class Uses(NamedTuple):
    """A word's uses, unit by unit."""

    units: np.ndarray  # numbered among the side's original units
    sizes: np.ndarray  # the uses in each of them
    windows: np.ndarray  # a row for each use: the words at each offset


class UseIndex:
    def __init__(self, side: Side, space: Space) -> None:
        self._space, self._document_edges = space, np.append(0, side.corpus.documents.ends)
        self._ids = side.numbers[side.corpus.ids]
        self._positions = np.argsort(self._ids, kind="stable")
        self._edges = np.append(0, np.cumsum(side.counts))
        renumbered = np.full(side.units.count, -1, np.int32)
        renumbered[side.originals] = np.arange(len(side.originals))
        self._unit_at = renumbered[side.units.of_words()]
        counts = side.unit_counts
        known = counts[:, : len(space.nearby) - 1].astype(np.float32)
        sizes = counts.sum(axis=1)[:, None].astype(np.float32)
        self._unit_means = [known @ vectors[:-1] / sizes for vectors in space]

    def uses(self, word: int, rng: np.random.Generator) -> Uses:
        positions = self._positions[self._edges[word] : self._edges[word + 1]]
        positions = positions[self._unit_at[positions] >= 0]
        positions = positions[np.argsort(self._unit_at[positions], kind="stable")]
        units, firsts, counts = np.unique(self._unit_at[positions], return_index=True, return_counts=True)
        if len(units) > _MOST_UNITS:
            chosen = rng.choice(len(units), _MOST_UNITS, replace=False)
            units, firsts, counts = units[chosen], firsts[chosen], counts[chosen]
        sizes = np.minimum(counts, _MOST_USES // max(1, len(units)))
        owners = np.repeat(np.arange(len(units)), sizes)
        ranks = np.arange(len(owners)) - (np.cumsum(sizes) - sizes)[owners]
        evenly_spaced = firsts[owners] + ranks * counts[owners] // sizes[owners]
        return Uses(units, sizes, self._windows(positions[evenly_spaced], word))

    def vectors(self, uses: Uses) -> np.ndarray:
        """The mean use in each unit. Each context counts by how it differs from that unit's average word.

        That takes out what sets a whole document or corpus apart, which would otherwise be a change in every word.
        """
        roles = (slice(None), _OFFSETS == -1, _OFFSETS == 1)
        total = np.zeros((len(uses.units), self._space.nearby.shape[1]), np.float32)
        for slots, vectors, means in zip(roles, self._space, self._unit_means, strict=True):
            contexts, rare = uses.windows[:, slots], len(vectors) - 1
            weights = (_OFFSET_WEIGHTS[slots] * (contexts != NO_WORD)).ravel()
            edges = np.append(0, np.cumsum(uses.sizes)) * contexts.shape[1]
            by_unit = csr_array((weights, contexts.clip(0, rare).ravel(), edges), shape=(len(total), len(vectors)))
            total += by_unit @ vectors - np.add.reduceat(weights, edges[:-1])[:, None] * means[uses.units]
        return total / uses.sizes[:, None].astype(np.float32)

    def _windows(self, positions: np.ndarray, word: int) -> np.ndarray:
        documents = np.searchsorted(self._document_edges, positions, side="right")[:, None]
        places = positions[:, None] + _OFFSETS
        words = self._ids.take(places, mode="clip")
        is_inside = (places >= self._document_edges[documents - 1]) & (places < self._document_edges[documents])
        return np.where(is_inside & (words != word), words, NO_WORD)


class Company(NamedTuple):
    """The words near a word's uses. Uses in one unit count as the square root of their number."""

    words: np.ndarray  # sorted
    counts: np.ndarray
    units: np.ndarray  # how many have each


def company(uses: Uses) -> Company:
    near = uses.windows[:, np.abs(_OFFSETS) <= _SHOWN_WINDOW].astype(np.int64)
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
