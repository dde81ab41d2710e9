"""Seeded samples, made of a corpus's whole units."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from corsimtools.base.errors import CorsimError
from corsimtools.base.hashing import derive_seed
from corsimtools.text.corpus import Corpus, CorpusLike, read_corpus
from corsimtools.text.spans import Spans, cut_at, pieces, without
from corsimtools.text.units import LONGEST_PIECE, Units, units_of

EXCERPT_WORDS = 20_000
_FEWEST_EXCERPTS = 50


class Sampler:
    """Puts a corpus's units in one seeded order, and draws samples from it, each put back in the text's order.

    A sample of documents is a stretch of that order. Its last document is cut, to make the size exact, and the rest of
    that one goes to no other sample. A plain file's units are long runs. They are dealt out among the disjoint samples,
    and each sample takes excerpts from all over its share, so that a small one is not just one book.
    """

    def __init__(self, corpus: CorpusLike, seed: int = 0, run: int | None = None) -> None:
        self.corpus, self.seed = read_corpus(corpus), seed
        self.units = self._excerpts = units_of(self.corpus, run)
        if self.units.run and not run:
            self._excerpts = units_of(self.corpus, max(1, min(EXCERPT_WORDS, len(self.corpus) // _FEWEST_EXCERPTS)))

    def __repr__(self) -> str:
        return f"<Sampler of {self.corpus.name} by {self.units.name}>"

    def nested(self, sizes: Sequence[int]) -> list[Corpus]:
        """Samples of exactly these many words, each inside every larger one."""
        _check_sizes(sizes)
        if max(sizes) > len(self.corpus):
            raise self._too_few(max(sizes), len(self.corpus))
        order = _Order(self.units.spans, self._excerpts, self.seed)
        return [self.corpus.select(order.stretch(0, size)) for size in sizes]

    def disjoint(self, sizes: Sequence[int]) -> list[Corpus]:
        """Samples of exactly these many words that share no unit. Later copies of a passage are in none of them."""
        _check_sizes(sizes)
        if not (offsets := self._offsets(sizes)):
            raise self._too_few(sum(sizes), self.largest(len(sizes)))
        if self.units.run:
            edges = [total * self._distinct.words // sum(sizes) for total in accumulate(sizes, initial=0)]
            shares = [self._distinct.stretch(start, end - start) for start, end in pairwise(edges)]
            orders = [_Order(share, self._excerpts, self.seed) for share in shares]
            return [self.corpus.select(order.stretch(0, size)) for order, size in zip(orders, sizes, strict=True)]
        return [self.corpus.select(self._distinct.stretch(at, size)) for at, size in zip(offsets, sizes, strict=True)]

    def units_in(self, words: int, parts: int) -> float:
        """About how many independent units there are in each of so many disjoint samples."""
        return max(1.0, min(words / self._excerpts.typical_words, self.units.count / parts))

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
        return self._apart(0, self._cuts([share])[0])

    def folds(self, count: int) -> Iterator[tuple[Corpus, Corpus]]:
        """Each of so many parts of the units, with all the others. There are fewer if there are too few units."""
        cuts = self._cuts([number / count for number in range(1, count)])
        return (self._apart(start, end) for start, end in pairwise([0, *cuts, self._distinct.words]))

    def repeated_share(self) -> float:
        """The share of all words that stand in a later copy of a passage."""
        return int(self.corpus.copies.lengths.sum()) / len(self.corpus)

    @cached_property
    def _distinct(self) -> "_Order":
        return _Order(without(self.units.spans, self.corpus.copies), self.units, self.seed)

    def _cuts(self, shares: list[float]) -> list[int]:
        """The places between units that come nearest to these shares of the order."""
        order = self._distinct
        places = order.unit_ends[:-1] if len(order.unit_ends) > 1 else np.arange(1, order.words)
        if not len(places):
            raise CorsimError(f"{self.corpus.name}: has too few words to divide; add text")
        return sorted({int(places[np.argmin(np.abs(places - share * order.words))]) for share in shares})

    def _apart(self, start: int, end: int) -> tuple[Corpus, Corpus]:
        part = self._distinct.stretch(start, end - start)
        rest = without(self._distinct.stretch(0, self._distinct.words), part)
        return self.corpus.select(part), self.corpus.select(rest)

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

    def _too_few(self, wanted: int, largest: int) -> CorsimError:
        corpus, reason = self.corpus, ""
        if wanted <= len(corpus):
            reason = " that share no passage" if self.units.run else f" that share no passage and no {self.units.name}"
        advice = f"try --words {largest}" if largest else "draw fewer samples"
        return CorsimError(
            f"{corpus.name}: has {len(corpus):,} words, too few for samples of {wanted:,} in all{reason}; {advice}"
        )


def _check_sizes(sizes: Sequence[int]) -> None:
    if min(sizes) < 1:
        raise CorsimError("a sample needs at least 1 word; raise --words")


class _Order:
    """Some spans of a corpus laid out unit by unit, with the units in a seeded order."""

    def __init__(self, spans: Spans, units: Units, seed: int) -> None:
        spans, ranks = cut_at(spans, units.spans.ends), np.random.default_rng(seed).permutation(units.count)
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
