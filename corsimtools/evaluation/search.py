"""Exact nearest neighbours by cosine."""

import numpy as np

from corsimtools.embeddings.matrices import dense, is_sparse, row_products, unit_rows
from corsimtools.embeddings.model import Lookup, Model
from corsimtools.text.normalization import SENTENCE_END

_QUERIES = 1024  # searched for at a time
_ROUNDING = 1e-5  # more than float32 can be wrong by; anything this close to the k-th best is looked at again
_TIE_DIGITS = 10  # cosines that agree this far are ties, whatever order they were summed in
_LOWEST_FLOOR, _BARRED = -2, -3  # below every cosine; and below that, for words that may not be neighbours
_SPARE = 4  # the pool is pruned when it has this many times the candidates that will be kept
_QUERY_STEP = 4.0  # wider than the range of cosines, so that one sort orders by query and then by cosine

Candidates = tuple[np.ndarray, np.ndarray, np.ndarray]  # queries, the model's rows, cosines


def nearest(model: Model, queries: Lookup, k: int) -> list[list[tuple[int, float]]]:
    """For each query, its k nearest rows with their cosines: never its own or `</s>`, and with ties broken by word."""
    neighbours: list[list[tuple[int, float]]] = [[] for _ in queries.rows]
    found = np.flatnonzero(queries.found)
    for start in range(0, len(found), _QUERIES):
        batch = found[start : start + _QUERIES]
        search = _Search(model, queries.vectors[batch], [queries.rows[query] for query in batch], k)
        for query, row, cosine in zip(*(column.tolist() for column in search.run()), strict=True):
            neighbours[batch[query]].append((row, cosine))
    return neighbours


class _Search:
    """Scans the model once in float32, keeping only what could be among the best, and settles the order in float64."""

    def __init__(self, model: Model, queries: np.ndarray, own_rows: list[list[int]], k: int) -> None:
        self.model, self.queries, self.k = model, queries, k
        self.own = np.array([(query, row) for query, rows in enumerate(own_rows) for row in rows], int).reshape(-1, 2).T
        self.floors = np.full(len(own_rows), _LOWEST_FLOOR, np.float32)  # below these, a word cannot be a neighbour

    def run(self) -> Candidates:
        narrow = self.queries.astype(np.float32)
        pool: list[Candidates] = [(np.zeros(0, int), np.zeros(0, int), np.zeros(0, np.float32))]
        size, limit = 0, _SPARE * self.k * len(self.floors)
        for start, block in self.model.blocks():
            pool.append(self._scan(narrow, start, block))
            size += len(pool[-1][0])
            if size > limit:
                pool = [self._prune(pool)]
                if len(pool[0][0]) > limit // 2:  # many ties, as among PPMI's zeros
                    pool = [self._settle(pool[0])]
                size = len(pool[0][0])
        return self._settle(self._prune(pool))

    def _scan(self, queries: np.ndarray, start: int, block: np.ndarray) -> Candidates:
        cosines = self._allowed_cosines(queries, start, block)
        if start == 0 and len(cosines) > self.k:
            self.floors = np.maximum(np.partition(cosines, -self.k, axis=0)[-self.k] - _ROUNDING, self.floors)
        if is_sparse(block):
            self._bar_later_zeros(cosines, start)
        rows, reached = np.divmod(np.flatnonzero(cosines >= self.floors), len(self.floors))
        return reached, start + rows, cosines[rows, reached]

    def _allowed_cosines(self, queries: np.ndarray, start: int, block: np.ndarray) -> np.ndarray:
        """A row for each word of the block, and a column for each query."""
        units, usable = unit_rows(block)
        cosines = dense(units @ queries.T)
        if start <= (end := self.model.index.get(SENTENCE_END, -1)) < start + len(usable):
            usable[end - start] = False
        cosines[~usable] = _BARRED
        owners, own_rows = self.own
        here = (own_rows >= start) & (own_rows < start + len(usable))
        cosines[own_rows[here] - start, owners[here]] = _BARRED
        return cosines

    def _bar_later_zeros(self, cosines: np.ndarray, start: int) -> None:
        """Of the words that share no context with a query, only the first by spelling can matter."""
        by_word = np.argsort(np.array(self.model.words[start : start + len(cosines)], object))
        cells = np.ix_(by_word, np.flatnonzero(self.floors <= 0))
        crowded = cosines[cells]
        zeros = crowded == 0
        crowded[zeros & (np.cumsum(zeros, axis=0) > self.k)] = _BARRED
        cosines[cells] = crowded

    def _prune(self, pool: list[Candidates]) -> Candidates:
        queries, rows, cosines = (np.concatenate(column) for column in zip(*pool, strict=True))
        order = np.argsort(_QUERY_STEP * queries - cosines)
        kth = order[_places(queries[order]) == self.k - 1]
        self.floors[queries[kth]] = cosines[kth] - _ROUNDING
        kept = cosines >= self.floors[queries]
        return queries[kept], rows[kept], cosines[kept]

    def _settle(self, candidates: Candidates) -> Candidates:
        queries, rows, _ = candidates
        distinct, which = np.unique(rows, return_inverse=True)
        cosines = np.zeros(len(rows))
        for start in range(0, len(distinct), _QUERIES):
            units = unit_rows(self.model.vectors[distinct[start : start + _QUERIES]].astype(float))[0]
            here = np.flatnonzero(which // _QUERIES == start // _QUERIES)
            for part in np.array_split(here, len(here) // _QUERIES + 1):
                cosines[part] = row_products(self.queries[queries[part]], units[which[part] - start])
        words = [self.model.words[row] for row in distinct.tolist()]
        spelling = np.argsort(sorted(range(len(words)), key=words.__getitem__))
        order = np.lexsort((spelling[which], -cosines.round(_TIE_DIGITS), queries))
        best = order[_places(queries[order]) < self.k]
        return queries[best], rows[best], cosines[best]


def _places(groups: np.ndarray) -> np.ndarray:
    """Each item's place within its group, for sorted groups."""
    return np.arange(len(groups)) - np.searchsorted(groups, groups)
