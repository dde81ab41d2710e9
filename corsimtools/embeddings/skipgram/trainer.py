"""fastText and SGNS: sets up the weights, runs the kernel over the corpus, and reads off the vectors."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from corsimtools.base.kernels.products import TILE_ROWS
from corsimtools.base.kernels.simd import round_up
from corsimtools.base.machine import require_memory
from corsimtools.base.progress import progress
from corsimtools.embeddings.factors import Factors
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.skipgram.feed import subsampled
from corsimtools.embeddings.skipgram.input_rows import InputRows
from corsimtools.embeddings.skipgram.kernel import STOP, train_batches
from corsimtools.embeddings.skipgram.layout import IN_FLIGHT, Sampling, nearness, workspace, workspace_bytes
from corsimtools.embeddings.vocabulary import Vocabulary
from corsimtools.text.corpus import Corpus
from corsimtools.text.normalization import SENTENCE_END

_FIRST_DRAWS = 1 << 48  # where a call's walk through the table of negatives may start, with room to count on in int64
_MIN_TABLE, _TABLE_PER_WORD = 1 << 18, 64  # entries, so that even the rarest word's chance is rounded little

# Each shared negative stands for several of fastText's. A rare word is drawn too seldom to average out a heavy one, so
# the more of the training falls on rare words, the more negatives are drawn. The numbers were set so that the checks
# in benchmarks/quality.py hold.
_RARE = 20  # occurrences
_RARE_SHARES = 0.1, 0.27  # the range in which the share of rare words counts
_WEIGHT_ON_RARE = 0.6  # a negative's weight times that share
_SGNS_WEIGHT = 5  # without subwords, rare words matter less
# Few negatives make steps too noisy, whatever they weigh. So each pair gets this many, or 1.3 times what was asked for.
_MIN_NEGATIVES, _MAX_OVERSAMPLING = 3.3, 1.3


def train_skipgram(corpus: Corpus, vocabulary: Vocabulary, settings: Settings, seed: int, threads: int) -> Factors:
    total = vocabulary.clock(corpus, settings.model)
    passes = settings.epochs * total / int(vocabulary.counts.sum())
    has_ends = settings.model == "fasttext" and SENTENCE_END in vocabulary.words
    end_word = vocabulary.words.index(SENTENCE_END) if has_ends else -1
    keep = vocabulary.keep_chances(settings.subsample, total)
    rng = np.random.default_rng(seed)
    inputs = InputRows(vocabulary.words, settings)
    weights, sampling = inputs.initial_weights(rng), _sampling(vocabulary, keep, settings)
    require_memory(IN_FLIGHT * workspace_bytes(weights.width, sampling), "this model", "lower --neg, --win or --dim")
    spaces = tuple(workspace(weights.width, sampling) for _ in range(IN_FLIGHT))
    threads, done, words = min(threads, IN_FLIGHT), 0.0, passes * len(corpus)
    with ThreadPoolExecutor(threads) as pool, progress(f"training {corpus.name}", words, "words") as advance:
        for text, batches, reached in subsampled(corpus, vocabulary.index, keep, end_word, passes, settings.win, rng):
            rates = settings.lr * (1 - done), settings.lr * (1 - reached)
            run = partial(train_batches, weights, sampling, text, spaces, int(rng.integers(_FIRST_DRAWS)), rates)
            _on_threads(pool, run, batches, threads)
            advance((reached - done) * words)
            done = reached
    return inputs.read_off(weights, vocabulary)


def _on_threads(pool: ThreadPoolExecutor, run: partial[None], batches: int, threads: int) -> None:
    """This thread only waits, so that it sees Ctrl-C at once and can tell the others to stop."""
    counters = np.zeros(STOP + 1, np.int64)
    run(counters, 0, 0, 1)  # compiles the kernel before any thread waits for another
    try:
        for future in [pool.submit(run, counters, batches, thread, threads) for thread in range(threads)]:
            future.result()
    finally:
        counters[STOP] = True


def _sampling(vocabulary: Vocabulary, keep: np.ndarray, settings: Settings) -> Sampling:
    chances = vocabulary.counts**settings.cds
    size = max(_MIN_TABLE, _TABLE_PER_WORD * len(chances))
    edges = np.round(np.cumsum(chances) / chances.sum() * size).astype(np.int64)
    table = np.repeat(np.arange(len(chances), dtype=np.int32), np.diff(edges, prepend=0))
    rare_share = np.average(vocabulary.counts < _RARE, weights=vocabulary.counts * keep)
    weight = _WEIGHT_ON_RARE / np.clip(rare_share, *_RARE_SHARES) if settings.model == "fasttext" else _SGNS_WEIGHT
    per_pair = max(settings.neg / weight, min(_MIN_NEGATIVES, _MAX_OVERSAMPLING * settings.neg))
    pairs = settings.win + 1  # of a centre, on average
    shared = round_up(round(pairs * per_pair), TILE_ROWS)
    return Sampling(table, settings.win, shared, settings.neg, nearness(settings.win))
