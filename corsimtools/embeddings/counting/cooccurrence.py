"""Counts of words near words, and the PPMI made from them."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from corsimtools.base.errors import CorsimError
from corsimtools.base.machine import require_memory
from corsimtools.base.progress import progress
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.vocabulary import Vocabulary
from corsimtools.text.corpus import Corpus

_BLOCK_PAIRS = 1 << 24
_BYTES_A_CELL = 32  # at the peak: the counts, their transpose, and PPMI


def count_pairs(corpus: Corpus, vocabulary: Vocabulary, settings: Settings) -> csr_array:
    """How often each word has each context within its line. Where word2vec draws at random, these are weights."""
    size, window = len(vocabulary.words), settings.win
    weights = [(window - gap) / window if settings.dynamic_window else 1.0 for gap in range(window)]
    sums: list[csr_array] = []  # like the digits of a binary counter, so that no cell is added over and over
    with progress(f"counting {corpus.name}", len(corpus), "words") as advance:
        for words, lines, new, reached in _blocks(corpus, vocabulary, settings):
            keys: dict[float, list[np.ndarray]] = {}
            for gap, weight in enumerate(weights, 1):
                start = max(new, gap)
                left, right = words[start - gap : -gap], words[start:]
                paired = (lines[start - gap : -gap] == lines[start:]) & (left >= 0) & (right >= 0)
                keys.setdefault(weight, []).append((np.minimum(left, right) * size + np.maximum(left, right))[paired])
            for weight, parts in keys.items():
                sums.append(_tally(np.concatenate(parts), size) * weight)
                while len(sums) > 1 and sums[-2].nnz < 2 * sums[-1].nnz:
                    sums.append(sums.pop() + sums.pop())
            if not new:
                _check_memory(2 * sum(part.nnz for part in sums), len(corpus) / reached, size)
            advance(len(words) - new)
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
    for start in range(0, len(totals), 1024):
        edges = counts.indptr[start : start + 1025]
        cells = slice(edges[0], edges[-1])
        pmi = np.log(counts.data[cells]) + np.repeat(by_word[start : start + 1024], np.diff(edges))
        pmi -= by_context[counts.indices[cells]]
        values[cells] = np.where(pmi > 1e-9, pmi, 0)
    matrix = csr_array((values, counts.indices.copy(), counts.indptr.copy()), shape=counts.shape)
    matrix.eliminate_zeros()
    if not matrix.nnz:
        raise CorsimError(f"no pair of words has positive PMI at --neg {neg}; lower --neg, or add text")
    return matrix


def _blocks(
    corpus: Corpus, vocabulary: Vocabulary, settings: Settings
) -> Iterator[tuple[np.ndarray, np.ndarray, int, int]]:
    """Words and their lines, after some carried over from the block before; how many those are; the words read."""
    words = lines = np.zeros(0, np.int64)
    step = _BLOCK_PAIRS // settings.win
    for start in range(0, len(corpus), step):
        block = vocabulary.index[corpus.ids[start : start + step]]
        first, last = np.searchsorted(corpus.line_ends, [start + 1, start + len(block)])
        block_lines = first + np.cumsum(np.bincount(corpus.line_ends[first:last] - start, minlength=len(block)))
        kept = block >= 0 if settings.delete_rare else slice(None)
        carried = min(len(words), settings.win)
        words, lines = (
            np.append(words[-settings.win :], block[kept]),
            np.append(lines[-settings.win :], block_lines[kept]),
        )
        yield words, lines, carried, start + len(block)


def _tally(keys: np.ndarray, size: int) -> csr_array:
    keys.sort()
    firsts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1])[: len(keys)])
    cells = keys[firsts]
    starts = np.searchsorted(cells, np.arange(size + 1) * size).astype(np.int32)
    counts = np.diff(firsts, append=len(keys)).astype(float)  # float64 is exact to 2^53
    return csr_array((counts, (cells % size).astype(np.int32), starts), shape=(size, size))


def _check_memory(cells: int, blocks: float, size: int) -> None:
    """In running text the cells grow about as the words to the power 0.75."""
    needed = _BYTES_A_CELL * min(cells * blocks**0.75, size * size)
    require_memory(needed, "counting these word pairs", "raise --min-count or lower --win")
