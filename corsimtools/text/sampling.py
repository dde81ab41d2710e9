"""Seeded samples made of whole runs of consecutive text."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import xxhash

from corsimtools.base.errors import CorsimError
from corsimtools.text.corpus import Corpus

RUN_WORDS = 20_000
LONG_LINE = 8  # words; a shorter line may well be said twice by chance
_FEWEST_RUNS = 50
_PIECE_WORDS = 1000  # a longer line is sampled in pieces, so that a corpus on one line has runs too

Spans = tuple[np.ndarray, np.ndarray]


class Sampler:
    """Puts a corpus's runs in one seeded order. A sample is a stretch of that order, put back in the text's order."""

    def __init__(self, corpus: Corpus, seed: int = 0, run: int | None = None) -> None:
        self.corpus = corpus
        self.run = run or max(1, min(RUN_WORDS, len(corpus) // _FEWEST_RUNS))
        starts, ends = _pieces(corpus)
        runs = starts // self.run
        order = np.argsort(np.random.default_rng(seed).permutation(runs[-1] + 1)[runs], kind="stable")
        self._starts, self._ends = starts[order], ends[order]

    def nested(self, sizes: Sequence[int]) -> list[Corpus]:
        """Samples of exactly these many words, each inside every larger one."""
        return [self.disjoint([size])[0] for size in sizes]

    def disjoint(self, sizes: Sequence[int]) -> list[Corpus]:
        """Samples of exactly these many words that share no text, not even copies of a long line."""
        return [self.corpus.select(*spans) for spans in self._plan_or_refuse(sizes)]

    def fits(self, sizes: Sequence[int]) -> bool:
        return self._plan(sizes) is not None

    def largest(self, parts: int) -> int:
        """The most words that each of so many disjoint samples can have."""
        low, high = 0, len(self.corpus) // parts
        if high and self.fits([high] * parts):
            return high
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.fits([middle] * parts) else (low, middle)
        return low

    def repeated_share(self) -> float:
        """The share of all words that stand in a later copy of a long line."""
        _, first = np.unique(self._texts, return_index=True)
        return 1 - float((self._ends - self._starts)[first].sum()) / len(self.corpus)

    @cached_property
    def _texts(self) -> np.ndarray:
        """A number for each piece, shared only by copies of a long one."""
        words = self.corpus.ids.data
        hashes = (
            xxhash.xxh3_64_intdigest(words[start:end]) if end - start >= LONG_LINE else start
            for start, end in zip(self._starts.data, self._ends.data, strict=True)
        )
        return np.unique(np.fromiter(hashes, np.uint64, len(self._starts)), return_inverse=True)[1]

    def _plan(self, sizes: Sequence[int]) -> list[Spans] | None:
        starts, free, plan = self._starts.copy(), np.arange(len(self._starts)), []
        for size in sizes:
            filled = np.cumsum(self._ends[free] - starts[free])
            if not len(free) or filled[-1] < size:
                return None
            last = int(np.searchsorted(filled, size))
            taken, free = free[: last + 1], free[last + 1 :]
            ends = self._ends[taken]
            ends[-1] -= filled[last] - size
            order = np.argsort(starts[taken])
            plan.append((starts[taken][order], ends[order]))
            if len(plan) < len(sizes):
                free = free[~np.isin(self._texts[free], self._texts[taken], kind="table")]
                if filled[last] > size and np.count_nonzero(self._texts == self._texts[taken[-1]]) == 1:
                    starts[taken[-1]] = ends[-1]  # the rest of the line that was cut goes to the next sample
                    free = np.insert(free, 0, taken[-1])
        return plan

    def _plan_or_refuse(self, sizes: Sequence[int]) -> list[Spans]:
        if min(sizes) < 1:
            raise CorsimError("a sample needs at least 1 word; raise --words")
        if (plan := self._plan(sizes)) is None:
            copies = ", some in repeated lines" if sum(sizes) <= len(self.corpus) else ""
            raise CorsimError(
                f"{self.corpus.name}: has {len(self.corpus):,} words{copies}, too few for samples of {sum(sizes):,} "
                f"in all; try --words {max(1, self.largest(len(sizes)))}"
            )
        return plan


def at_most(corpus: Corpus, words: int | None, seed: int = 0) -> Corpus:
    """The corpus itself, or a sample if it has more words than this."""
    return corpus if not words or len(corpus) <= words else Sampler(corpus, seed).nested([words])[0]


def sentence_slice(corpus: Corpus, share: float, seed: int = 0) -> Corpus:
    """A share of the lines, drawn one by one. A smaller slice lies inside a larger one."""
    if not 0 < share <= 1:
        raise CorsimError(f"a slice is a share of the lines, above 0 and up to 1, not {share:g}")
    starts, ends = _pieces(corpus)
    lines = np.sort(np.random.default_rng(seed).permutation(len(starts))[: max(1, round(share * len(starts)))])
    return corpus.select(starts[lines], ends[lines])


def _pieces(corpus: Corpus) -> Spans:
    starts = corpus.line_starts
    long = np.flatnonzero(corpus.line_ends - starts > _PIECE_WORDS)
    cuts = [np.arange(starts[line] + _PIECE_WORDS, corpus.line_ends[line], _PIECE_WORDS) for line in long]
    starts = np.sort(np.concatenate([starts, *cuts]))
    return starts, np.append(starts[1:], len(corpus))
