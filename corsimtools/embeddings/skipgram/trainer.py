"""fastText and SGNS: sets up the weights, runs the kernel over the corpus, and reads off the vectors."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from corsimtools.base.machine import require_memory
from corsimtools.base.progress import progress
from corsimtools.embeddings.factors import Factors
from corsimtools.embeddings.kernels.products import TILE_ROWS
from corsimtools.embeddings.kernels.simd import LANES, aligned, round_up
from corsimtools.embeddings.matrices import sum_rows
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.skipgram.batch import Sampling, nearness, workspace
from corsimtools.embeddings.skipgram.feed import subsampled
from corsimtools.embeddings.skipgram.kernel import IN_FLIGHT, Weights, train_batches
from corsimtools.embeddings.subwords import Hashing, Subwords
from corsimtools.embeddings.vocabulary import Vocabulary
from corsimtools.text.corpus import Corpus
from corsimtools.text.normalization import SENTENCE_END

_RARE = 20  # occurrences


def train_skipgram(corpus: Corpus, vocabulary: Vocabulary, settings: Settings, seed: int, threads: int) -> Factors:
    total = vocabulary.clock(corpus, settings.model)
    passes = settings.epochs * total / int(vocabulary.counts.sum())
    ends = settings.model == "fasttext" and SENTENCE_END in vocabulary.words
    end_word = vocabulary.words.index(SENTENCE_END) if ends else -1
    keep = vocabulary.keep_chances(settings.subsample, total)
    rng = np.random.default_rng(seed)
    inputs = _InputRows(vocabulary.words, settings)
    weights, sampling = inputs.initial_weights(rng), _sampling(vocabulary, keep, settings)
    spaces = tuple(workspace(weights.width, sampling) for _ in range(IN_FLIGHT))
    threads, done, words = min(threads, IN_FLIGHT), 0.0, passes * len(corpus)
    with ThreadPoolExecutor(1) as pool, progress(f"training {corpus.name}", words, "words") as advance:
        for text, batches, reached in subsampled(corpus, vocabulary.index, keep, end_word, passes, settings.win, rng):
            rates = settings.lr * (1 - done), settings.lr * (1 - reached)
            run = partial(
                train_batches, weights, sampling, text, spaces, np.zeros(1, np.int64), int(rng.integers(1 << 48)), rates
            )
            run(0, 0, 1)  # compiles the kernel before any thread waits for another
            _on_threads(pool, partial(run, batches), threads)
            advance((reached - done) * words)
            done = reached
    return inputs.read_off(weights, vocabulary)


def _on_threads(pool: ThreadPoolExecutor, run: partial[None], threads: int) -> None:
    """Threads wait for each other, so all must start or none. A pool thread starts them, out of Ctrl-C's reach."""

    def lead() -> None:
        others = [threading.Thread(target=run, args=(thread, threads)) for thread in range(1, threads)]
        for other in others:
            other.start()
        run(0, threads)
        for other in others:
            other.join()

    pool.submit(lead).result()


def _sampling(vocabulary: Vocabulary, keep: np.ndarray, settings: Settings) -> Sampling:
    chances = vocabulary.counts**settings.cds
    edges = np.round(np.cumsum(chances) / chances.sum() * max(1 << 18, 64 * len(chances))).astype(np.int64)
    table = np.repeat(np.arange(len(chances), dtype=np.int32), np.diff(edges, prepend=0))
    # Each shared negative stands for several of fastText's. A rare word is drawn too seldom to bear a heavy one, so
    # the more of the training falls on rare words, the more negatives are drawn.
    rare = np.average(vocabulary.counts < _RARE, weights=vocabulary.counts * keep)
    stands_for = 0.6 / np.clip(rare, 0.1, 0.27) if settings.model == "fasttext" else 5
    each = max(settings.neg / stands_for, min(3.3, 1.3 * settings.neg))  # few make steps too lumpy, whatever they weigh
    shared = round_up(round((settings.win + 1) * each), TILE_ROWS)
    return Sampling(table, settings.win, shared, settings.neg, nearness(settings.win))


class _InputRows:
    """fastText's input rows, one for each word and each bucket, merged where they belong to just the same words.

    Such rows always get the same steps, so one row can hold their sum. That leaves about a third as many.
    """

    def __init__(self, words: list[str], settings: Settings) -> None:
        self.size, self.dim = len(words), settings.dim
        self.hashing = Hashing(settings.minn, settings.maxn) if settings.maxn else None
        owners, buckets = self.hashing.ngrams(words) if self.hashing else np.zeros((2, 0), np.int64)
        self.held, rows = np.unique(buckets, return_inverse=True)
        owners, rows = np.append(np.arange(self.size), owners), np.append(np.arange(self.size), self.size + rows)
        marks = np.zeros(self.size + len(self.held), np.uint64)  # the sum of a random number for each of a row's words
        np.add.at(marks, rows, np.random.default_rng(0).integers(1 << 64, size=self.size, dtype=np.uint64)[owners])
        _, first, merged, copies = np.unique(marks, return_index=True, return_inverse=True, return_counts=True)
        standing = np.flatnonzero(first[merged[rows]] == rows)
        standing = standing[np.argsort(owners[standing], kind="stable")]
        self.owners = owners[standing]
        # Number the merged rows by first use, which puts those of the commonest words together in memory.
        order = np.argsort(np.unique(merged[rows[standing]], return_index=True)[1])
        merged = np.argsort(order)[merged]
        self.parts, self.slots = merged[rows[standing]], merged[self.size :]
        self.copies, self.shares = copies[order].astype(np.float32), (1 / np.bincount(owners)).astype(np.float32)

    def initial_weights(self, rng: np.random.Generator) -> Weights:
        width = round_up(self.dim, LANES)
        require_memory(4 * width * (len(self.copies) + 4 * self.size), "this model", "raise --min-count or lower --dim")
        rows = aligned((self.size + len(self.copies), width))
        inputs = rng.random(out=rows[self.size :], dtype=np.float32)
        inputs -= 0.5
        inputs *= (2 / self.dim * np.sqrt(self.copies))[:, None]  # the spread of a sum of so many uniform numbers
        inputs[:, self.dim :] = 0
        starts = np.searchsorted(self.owners, np.arange(self.size + 1))
        return Weights(rows.ravel(), width, starts, self.size + self.parts, self.copies[self.parts], self.shares)

    def read_off(self, weights: Weights, vocabulary: Vocabulary) -> Factors:
        contexts, inputs = np.split(weights.rows.reshape(-1, weights.width)[:, : self.dim], [self.size])
        vectors = sum_rows(inputs, self.parts, self.owners, self.size)
        vectors *= self.shares[:, None]
        inputs /= self.copies[:, None]
        return Factors(
            vocabulary,
            vectors,
            contexts,
            subwords=Subwords(self.hashing, inputs, self.held, self.slots) if self.hashing else None,
        )
