"""Counts of words near words, and the PPMI made from them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from corsimtools.base.errors import CorsimError
from corsimtools.base.machine import require_memory
from corsimtools.base.progress import progress
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.vocabulary import Vocabulary
from corsimtools.similarity.bags import bag_of
from corsimtools.text.corpus import Corpus

_BLOCK_PAIRS = 1 << 24  # sorted at a time: up to 130 MB of keys
_BYTES_A_CELL = 32  # at the peak: the counts, their transpose, and PPMI
_CELL_GROWTH = 0.75  # in running text the cells grow about as the words to this power
_PPMI_ROWS = 1024  # worked out at a time, which bounds the copies in float64
_ZERO_PMI = 1e-9  # a smaller PMI is the rounding of 0


class _Block(NamedTuple):
    words: np.ndarray  # places in the vocabulary, or -1
    lines: np.ndarray  # each word's line
    carried: int  # how many of the words are the end of the block before, there only as contexts
    read: int  # the words of the corpus so far


def count_pairs(corpus: Corpus, vocabulary: Vocabulary, settings: Settings) -> csr_array:
    """How often each word has each context within its line. Where word2vec draws at random, these are weights."""
    size = len(vocabulary.words)
    sums: list[csr_array] = []  # like the digits of a binary counter, so that no cell is added over and over
    with progress(f"counting {corpus.name}", len(corpus), "words") as advance:
        for block in _blocks(corpus, vocabulary, settings):
            for weight, keys in _pairs_by_weight(block, size, settings).items():
                sums.append(_tally(np.concatenate(keys), size) * weight)
                while len(sums) > 1 and sums[-2].nnz < 2 * sums[-1].nnz:
                    sums.append(sums.pop() + sums.pop())
            if not block.carried:
                _check_memory(2 * sum(part.nnz for part in sums), len(corpus) / block.read, size)
            advance(len(block.words) - block.carried)
    upper = sum(reversed(sums[:-1]), sums[-1])
    sums.clear()
    counts = upper + upper.T
    if settings.subsample:
        keep = vocabulary.keep_chances(settings.subsample, int(vocabulary.counts.sum()))
        counts.data *= keep[counts.indices] * np.repeat(keep, np.diff(counts.indptr))
    return counts


def ppmi(counts: csr_array, cds: float, neg: int) -> csr_array:
    """max(0, ln(n(w,c) Z / (n(w) n(c)^cds)) - ln neg), where Z is the sum of n(c)^cds."""
    totals = counts.sum(axis=1)
    if not totals.any():
        raise CorsimError("no two words of the vocabulary stand near each other; lower --min-count or raise --win")
    smoothed = np.where(totals > 0, totals**cds, 0)
    with np.errstate(divide="ignore"):
        by_word, by_context = np.log(smoothed.sum() / neg / totals), np.log(smoothed)
    values = np.empty(counts.nnz, np.float32)
    for start in range(0, len(totals), _PPMI_ROWS):
        edges = counts.indptr[start : start + _PPMI_ROWS + 1]
        cells = slice(edges[0], edges[-1])
        pmi = np.log(counts.data[cells]) + np.repeat(by_word[start : start + _PPMI_ROWS], np.diff(edges))
        pmi -= by_context[counts.indices[cells]]
        values[cells] = np.where(pmi > _ZERO_PMI, pmi, 0)
    matrix = csr_array((values, counts.indices.copy(), counts.indptr.copy()), shape=counts.shape)
    matrix.eliminate_zeros()
    if not matrix.nnz:
        raise CorsimError(f"no pair of words has positive PMI at --neg {neg}; lower --neg, or add text")
    return matrix


def _blocks(corpus: Corpus, vocabulary: Vocabulary, settings: Settings) -> Iterator[_Block]:
    words = lines = np.zeros(0, np.int32)
    index = vocabulary.index.astype(np.int32)
    step = _BLOCK_PAIRS // settings.win
    for start in range(0, len(corpus), step):
        block = index.take(corpus.ids[start : start + step])
        first, last = np.searchsorted(corpus.line_ends, [start + 1, start + len(block)])
        lengths = np.diff(corpus.line_ends[first:last], prepend=start, append=start + len(block))
        block_lines = np.repeat(np.arange(first, last + 1).astype(np.int32), lengths)
        kept = block >= 0 if settings.delete_rare else slice(None)
        carried = min(len(words), settings.win)
        words = np.append(words[-settings.win :], block[kept])
        lines = np.append(lines[-settings.win :], block_lines[kept])
        yield _Block(words, lines, carried, start + len(block))


def _pairs_by_weight(block: _Block, size: int, settings: Settings) -> dict[float, list[np.ndarray]]:
    """The key of each pair in the window, which is its cell's place in the upper triangle."""
    keys: dict[float, list[np.ndarray]] = {}
    key_type = np.uint32 if size * size <= np.iinfo(np.uint32).max else np.int64  # the narrower sort twice as fast
    for gap in range(1, settings.win + 1):
        weight = (settings.win + 1 - gap) / settings.win if settings.dynamic_window else 1.0
        start = max(block.carried, gap)
        left, right = block.words[start - gap : -gap], block.words[start:]
        same_line = block.lines[start - gap : -gap] == block.lines[start:]
        rows, columns = np.minimum(left, right), np.maximum(left, right)
        cells = rows.astype(key_type) * size + columns.astype(key_type)
        keys.setdefault(weight, []).append(cells[same_line & (rows >= 0)])
    return keys


def _tally(keys: np.ndarray, size: int) -> csr_array:
    cells, uses = bag_of(keys)
    starts = np.searchsorted(cells, np.arange(size + 1, dtype=cells.dtype) * size).astype(np.int32)
    counts = uses.astype(float)  # float64 is exact to 2^53
    return csr_array((counts, (cells % size).astype(np.int32), starts), shape=(size, size))


def _check_memory(cells: int, blocks: float, size: int) -> None:
    """Foretells the cells of so many blocks from those of the first."""
    needed = _BYTES_A_CELL * min(cells * blocks**_CELL_GROWTH, size * size)
    require_memory(needed, "counting these word pairs", "raise --min-count or lower --win")
