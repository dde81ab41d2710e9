"""Feeds the skip-gram kernel: subsampled words, read from ten places in the corpus in turn, as fastText's are."""

from collections.abc import Iterator

import numpy as np
from numpy import ndarray

from corsimtools.base.kernels.compiling import inline, kernel
from corsimtools.base.kernels.simd import round_up
from corsimtools.embeddings.skipgram.kernel import GOLDEN_RATIO, HALF_WORD
from corsimtools.embeddings.skipgram.layout import BATCH, IN_FLIGHT, Text
from corsimtools.text.corpus import Corpus

_READERS = 10  # about as many as fastText's threads, each of which starts at its own place
_STRETCH = 2048  # words that a reader reads at a time; a window never crosses from one stretch to the next
_STRETCHES = 100  # in one call of the kernel, which then takes a tenth of a second
_CERTAIN = 2.0**32  # a chance of 1, as a threshold for 32 random bits
# The random numbers are SplitMix64's (Steele, Lea and Flood 2014), and these are its constants.
_SHIFTS = np.uint64(30), np.uint64(27)
_MULTIPLIERS = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


def subsampled(
    corpus: Corpus, index: ndarray, keep: ndarray, end_word: int, passes: float, window: int, rng: np.random.Generator
) -> Iterator[tuple[Text, int, float]]:
    """Yields some text, its number of batches, and the share of all the training that is done after it.

    `index` maps types to the vocabulary, `keep` has each word's chance to stay, and `end_word` ends each line.
    A word outside the vocabulary, or no end word, is -1.
    """
    readers = max(1, min(_READERS, len(corpus) // _STRETCH))
    each = max(1, round(passes * len(corpus) / readers))  # words for each reader, wrapping round the corpus's end
    thresholds = (np.append(np.minimum(keep, 1), 0) * _CERTAIN).astype(np.int64)  # the last is for -1
    chances = np.stack([index, thresholds[index]], axis=1)  # side by side, so that a word costs one cache miss
    size = 2 * _STRETCH * _STRETCHES + 2 * (window + BATCH * IN_FLIGHT)  # if each word ends a line, and padding
    text = Text(np.zeros(size, np.int32), *np.zeros((2, size), np.float32))
    step = _STRETCH * (_STRETCHES // readers)
    for done in range(0, each, step):
        offsets = np.arange(done, min(done + step, each), _STRETCH)
        starts = (offsets[:, None] + np.arange(readers) * len(corpus) // readers).ravel() % len(corpus)
        lengths = np.repeat(np.minimum(each - offsets, _STRETCH), readers)
        stretches = np.stack([starts, lengths, np.searchsorted(corpus.line_ends, starts, side="right")], axis=1)
        end = (end_word, int(thresholds[end_word]))
        kept = _fill(corpus.ids, corpus.line_ends, stretches, chances, end, window, rng.integers(1 << 63), text)
        batches = round_up(kept, BATCH * IN_FLIGHT) // BATCH
        padding = np.arange(window + kept, 2 * window + (batches + 1) * BATCH)
        text.words[padding], text.lines[padding] = 0, -padding  # each in a line of its own
        rng.random(out=text.draws[: padding[-1]], dtype=np.float32)
        yield text, batches, min(done + step, each) / each


@kernel
def _fill(
    ids: ndarray,
    line_ends: ndarray,
    stretches: ndarray,
    chances: ndarray,
    end: tuple[int, int],
    window: int,
    seed: int,
    text: Text,
) -> int:
    """Copy the kept words of each stretch (its start, length and first line) into the text. Gives their number."""
    state, filled, line_number = np.uint64(seed), window, 0
    for stretch in range(len(stretches)):
        at, line = stretches[stretch, 0], stretches[stretch, 2]
        line_number += 1
        for _ in range(stretches[stretch, 1]):
            state, filled = _offer(text, filled, chances[ids[at], 0], chances[ids[at], 1], line_number, state)
            at += 1
            if at == line_ends[line]:
                state, filled = _offer(text, filled, end[0], end[1], line_number, state)
                line_number += 1
                at, line = (0, 0) if at == len(ids) else (at, line + 1)
    return filled - window


@inline
def _offer(text: Text, at: int, word: int, threshold: int, line: int, state: np.uint64) -> tuple[np.uint64, int]:
    """Write a word, and step past it only if it is kept: a branch here would often be missed."""
    state += GOLDEN_RATIO
    bits = (state ^ (state >> _SHIFTS[0])) * _MULTIPLIERS[0]
    bits = (bits ^ (bits >> _SHIFTS[1])) * _MULTIPLIERS[1]
    text.words[at], text.lines[at] = word, line
    return state, at + int(np.int64(bits >> HALF_WORD) < threshold)
