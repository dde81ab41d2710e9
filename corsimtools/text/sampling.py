"""Seeded samples, made of a corpus's whole units."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from corsimtools.base.errors import CorsimError
from corsimtools.base.hashing import derive_seed
from corsimtools.text.corpus import Corpus, CorpusLike, read_corpus
from corsimtools.text.spans import Spans, cut_at, pieces
from corsimtools.text.units import LONGEST_PIECE, Units, units_of


class Sampler:
    """Puts a corpus's units in one seeded order. A sample is a stretch of that order, put back in the text's order.

    Its last unit is cut, to make the size exact. The rest of a document that is cut goes to no other sample.
    """

    def __init__(self, corpus: CorpusLike, seed: int = 0, run: int | None = None) -> None:
        self.corpus, self.seed = read_corpus(corpus), seed
        self.units = units_of(self.corpus, run)
        self._ranks = np.random.default_rng(seed).permutation(self.units.count)

    def __repr__(self) -> str:
        return f"<Sampler of {self.corpus.name} by {self.units.name}>"

    def nested(self, sizes: Sequence[int]) -> list[Corpus]:
        """Samples of exactly these many words, each inside every larger one."""
        self._check_room([max(sizes)], min(sizes), len(self.corpus))
        order = _Order(self.units, self._ranks)
        return [self.corpus.select(order.stretch(0, size)) for size in sizes]

    def disjoint(self, sizes: Sequence[int]) -> list[Corpus]:
        """Samples of exactly these many words that share no unit. Later copies of a passage are in none of them."""
        offsets = self._offsets(sizes)
        self._check_room(sizes, min(sizes), sum(sizes) if offsets else -1)
        return [self.corpus.select(self._distinct.stretch(at, size)) for at, size in zip(offsets, sizes, strict=True)]

    def fits(self, sizes: Sequence[int]) -> bool:
        """Whether there is room for disjoint samples of these sizes."""
        return bool(self._offsets(sizes))

    def largest(self, parts: int) -> int:
        """The most words that each of so many disjoint samples can have."""
        low, high = 0, len(self.corpus) // parts + 1
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.fits([middle] * parts) else (low, middle)
        return low

    def divided(self, share: float) -> tuple[Corpus, Corpus]:
        """Whole units that make up about this share of the text, and all the others. Later copies are in neither."""
        order = self._distinct
        cuts = order.unit_ends[:-1] if len(order.unit_ends) > 1 else np.arange(1, order.words)
        if not len(cuts):
            raise CorsimError(f"{self.corpus.name}: has too few words to divide; add text")
        cut = int(cuts[np.argmin(np.abs(cuts - share * order.words))])
        return self.corpus.select(order.stretch(0, cut)), self.corpus.select(order.stretch(cut, order.words - cut))

    def repeated_share(self) -> float:
        """The share of all words that stand in a later copy of a passage."""
        return int(self.corpus.copies.lengths.sum()) / len(self.corpus)

    @cached_property
    def _distinct(self) -> "_Order":
        return _Order(self.units, self._ranks, self.corpus.copies)

    def _offsets(self, sizes: Sequence[int]) -> list[int]:
        """Where in the order each disjoint sample starts; nothing if they do not fit."""
        order, offsets, at = self._distinct, [], 0
        for size in sizes:
            offsets.append(at)
            at += size
            if at > order.words:
                return []
            if not self.units.run:
                at = int(order.unit_ends[np.searchsorted(order.unit_ends, at)])
        return offsets

    def _check_room(self, sizes: Sequence[int], smallest: int, room: int) -> None:
        if smallest < 1:
            raise CorsimError("a sample needs at least 1 word; raise --words")
        if sum(sizes) <= room:
            return
        corpus, reason = self.corpus, ""
        if sum(sizes) <= len(corpus):
            reason = " that share no passage" if self.units.run else f" that share no passage and no {self.units.name}"
        most = len(corpus) if room > 0 else self.largest(len(sizes))
        raise CorsimError(
            f"{corpus.name}: has {len(corpus):,} words, too few for samples of {sum(sizes):,} in all{reason}; "
            + (f"try --words {most}" if most else "draw fewer samples")
        )


class _Order:
    """A corpus's words laid out unit by unit, in the order of the units' ranks, perhaps without some passages."""

    def __init__(self, units: Units, ranks: np.ndarray, without: Spans | None = None) -> None:
        spans = units.spans
        if without is not None:
            edges = np.sort(np.concatenate(without))
            spans = cut_at(spans, edges)
            spans = spans.take(np.searchsorted(edges, spans.starts, side="right") % 2 == 0)
        rank = ranks[units.numbers[np.searchsorted(units.spans.ends, spans.starts, side="right")]]
        self._spans = spans.take(np.argsort(rank, kind="stable"))
        self._places = Spans.between(np.cumsum(self._spans.lengths))
        self.unit_ends = self._places.ends[np.append(np.diff(np.sort(rank)) > 0, True)]
        self.words = int(self.unit_ends[-1])

    def stretch(self, offset: int, size: int) -> Spans:
        """The spans of the corpus that hold so many words from this offset on."""
        first, last = (np.clip(place, offset, offset + size) for place in self._places)
        shift = self._spans.starts - self._places.starts
        return Spans(first + shift, last + shift).take(first < last).joined()


def sample(
    corpus: CorpusLike, words: int | Sequence[int], disjoint: int = 1, seed: int = 0, run: int | None = None
) -> list[Corpus]:
    """Nested samples of each number of words, or so many disjoint samples of one. Each is named for what it is."""
    sampler, sizes = Sampler(corpus, seed, run), list(words) if isinstance(words, Sequence) else [words]
    name = sampler.corpus.name
    if disjoint == 1:
        return [replace(each, name=f"{name}-{len(each)}") for each in sampler.nested(sizes)]
    if len(sizes) > 1:
        raise CorsimError("samples are nested or disjoint; give one --words with --disjoint")
    samples = sampler.disjoint(sizes * disjoint)
    return [replace(each, name=f"{name}-{len(each)}-{number}") for number, each in enumerate(samples, 1)]


def halves(corpus: Corpus, seed: int = 0) -> tuple[Corpus, Corpus]:
    """Complementary halves of the units, as near to one size as whole units allow."""
    return Sampler(corpus, seed).divided(0.5)


def at_most(corpus: Corpus, words: int | None, seed: int = 0) -> Corpus:
    """The corpus itself, or a sample if it has more words than this."""
    return corpus if not words or len(corpus) <= words else Sampler(corpus, seed).nested([words])[0]


def scrambled(corpus: Corpus, seed: int = 0) -> Corpus:
    """The same words, counts and line lengths in random order, which leaves nothing to learn but spelling."""
    rng = np.random.default_rng(derive_seed("scrambled", seed, corpus.fingerprint))
    return replace(corpus, ids=rng.permutation(corpus.ids))


def sentence_slice(corpus: Corpus, share: float, seed: int = 0) -> Corpus:
    """A share of the lines, drawn one by one. A smaller slice lies inside a larger one."""
    if not 0 < share <= 1:
        raise CorsimError(f"a slice is a share of the lines, above 0 and up to 1, not {share:g}")
    lines = pieces(corpus.line_ends, LONGEST_PIECE)
    order = np.random.default_rng(seed).permutation(len(lines.starts))
    return corpus.select(lines.take(np.sort(order[: max(1, round(share * len(order)))])))
