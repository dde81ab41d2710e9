"""Two corpora as the sides of a comparison: one vocabulary, and the units that a test may deal between them."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from corsimtools.base.errors import CorsimError, counted
from corsimtools.base.tables.table import Row
from corsimtools.similarity.permutation import FALSE_DISCOVERY_RATE
from corsimtools.similarity.runs import independent_runs
from corsimtools.text.corpus import BLOCK_WORDS, Corpus, CorpusLike, read_corpora
from corsimtools.text.reader import Reading
from corsimtools.text.spans import Spans, cut_at
from corsimtools.text.units import DOCUMENT, Units, units_of

_COPIED = 0.9  # a unit with more than this share of repeated text is no new evidence


@dataclass(frozen=True, eq=False)
class Side:
    corpus: Corpus
    numbers: np.ndarray  # each type's number in the shared vocabulary
    vocabulary_size: int
    units: Units

    @cached_property
    def counts(self) -> np.ndarray:
        """How often each word of the shared vocabulary occurs."""
        counts = np.zeros(self.vocabulary_size, np.int64)
        counts[self.numbers] = self.corpus.counts
        return counts

    @cached_property
    def originals(self) -> np.ndarray:
        """The units that take part in a test: all but copies of earlier text."""
        spans = self.units.spans
        copies = cut_at(self.corpus.copies, spans.ends)
        owners = self.units.numbers[np.searchsorted(spans.ends, copies.starts, side="right")]
        shares = np.bincount(owners, copies.lengths, self.units.count) / np.bincount(self.units.numbers, spans.lengths)
        shares[0] = 0  # the first can only repeat itself
        return np.flatnonzero(shares <= _COPIED)

    @cached_property
    def unit_counts(self) -> csr_array:
        """A row of word counts for each of the original units."""
        return self._counts_in_units[self.originals]

    @cached_property
    def parts(self) -> Units:
        """What a word's spread counts: the units, except that short documents count singly."""
        return self.units if self.units.run or self.corpus.group_by else _each_document(self.corpus)

    @cached_property
    def spread(self) -> np.ndarray:
        """How many of the parts have each word."""
        counts = self._counts_in_units if self.parts is self.units else self._counts_in(self.parts)
        return np.bincount(counts.indices, minlength=self.vocabulary_size)

    @cached_property
    def _counts_in_units(self) -> csr_array:
        return self._counts_in(self.units)

    def _counts_in(self, units: Units) -> csr_array:
        of_words, shape = units.of_words(), (units.count, self.vocabulary_size)
        counts = csr_array(shape, dtype=np.int32)
        for start in range(0, len(self.corpus), BLOCK_WORDS):
            block = slice(start, start + BLOCK_WORDS)
            keys = of_words[block] * np.int64(self.vocabulary_size) + self.numbers[self.corpus.ids[block]]
            cells, tallies = np.unique(keys, return_counts=True)
            counts += csr_array((tallies.astype(np.int32), np.divmod(cells, self.vocabulary_size)), shape=shape)
        return counts


@dataclass(frozen=True, eq=False)
class Sides:
    words: list[str]  # by falling count in both together, with ties in order of spelling
    a: Side
    b: Side

    @property
    def counts(self) -> np.ndarray:
        return self.a.counts + self.b.counts

    def settings(self) -> Row:
        """For a signature."""
        settings: Row = {}
        for letter, side in (("a", self.a), ("b", self.b)):
            settings[letter] = side.corpus.name
            settings[f"unit_{letter}"], settings[f"units_{letter}"] = side.units.name, len(side.originals)
        return settings | {"normalization": self.a.corpus.normalization.to_record()}

    def notes(self, tests: int) -> list[str]:
        """Sentences that name the units, and say what a test of so many words cannot find with them."""
        notes = [self._on_units()]
        for side in (self.a, self.b):
            if copies := side.units.count - len(side.originals):
                notes.append(f"the test leaves out {counted(copies, 'unit')} of repeated text in {side.corpus.name}")
        if lone := [side.corpus.name for side in (self.a, self.b) if side.units.run]:
            notes.append(
                f"one document is too few to test, so runs of text stand in for documents in {' and '.join(lone)}; "
                "p and q speak of this text, and not of others like it"
            )
        return notes + _lack_of_power(len(self.a.originals), len(self.b.originals), tests)

    def _on_units(self) -> str:
        a, b = (f"{side.corpus.name} has {len(side.originals):,}" for side in (self.a, self.b))
        if self.a.units.name == self.b.units.name:
            return f"the unit of the test is the {self.a.units.name}: {a}, and {b}"
        return f"{a} units for the test, each a {self.a.units.name}; {b}, each a {self.b.units.name}"


def read_sides(a: CorpusLike, b: CorpusLike | None, reading: Reading) -> Sides:
    """Two corpora, or one that `reading.split` divides in two."""
    corpora = list(read_corpora([a] if b is None else [a, b], reading))
    if len(corpora) != 2:
        names = ", ".join(corpus.name for corpus in corpora[:8])
        raise CorsimError(
            f"this compares two corpora, and has {len(corpora):,} ({names}); "
            "give two, or one that --split divides in two, with --where to leave out the rest"
        )
    first, second = corpora
    if first.normalization.rules() != second.normalization.rules():
        raise CorsimError(f"{second.name}: was read with other settings of spelling; read all the text alike")
    totals = dict(zip(first.types, first.counts.tolist(), strict=True))
    for word, count in zip(second.types, second.counts.tolist(), strict=True):
        totals[word] = totals.get(word, 0) + count
    words = sorted(sorted(totals), key=totals.__getitem__, reverse=True)
    index = {word: number for number, word in enumerate(words)}
    own, others = (np.array([index[word] for word in corpus.types], np.int32) for corpus in corpora)
    side_a = Side(first, own, len(words), _units(first, own, second, others))
    return Sides(words, side_a, Side(second, others, len(words), _units(second, others, first, own)))


def _units(corpus: Corpus, numbers: np.ndarray, other: Corpus, other_numbers: np.ndarray) -> Units:
    """Runs of a few documents would pass those documents' quirks off as findings, so only a lone text is cut up."""
    units = units_of(corpus)
    if not units.run:
        return units
    is_one_of_a_collection = bool(corpus.documents.fields) and len(other.documents) > 1
    if len(corpus.documents) > 1 or is_one_of_a_collection:
        return _each_document(corpus)
    return independent_runs(corpus, numbers, other, other_numbers)


def _each_document(corpus: Corpus) -> Units:
    return Units(DOCUMENT, Spans.between(corpus.documents.ends), np.arange(len(corpus.documents)))


def _lack_of_power(units_a: int, units_b: int, tests: int) -> list[str]:
    """No p can be smaller than one in the number of different deals."""
    deals = math.comb(units_a + units_b, min(units_a, units_b)) // (2 if units_a == units_b else 1)
    if deals >= tests / FALSE_DISCOVERY_RATE and min(units_a, units_b) > 1:
        return []
    advice = "add documents, or give long ones as their chapters or articles"
    if deals < 1 / FALSE_DISCOVERY_RATE or min(units_a, units_b) == 1:
        return [f"there are too few documents to find anything: {units_a:,} and {units_b:,} units; {advice}"]
    together = math.ceil(tests / FALSE_DISCOVERY_RATE / deals)
    return [
        f"there are too few documents to find anything unless {together:,} of the {tests:,} words differ at once: "
        f"{units_a:,} and {units_b:,} units can be dealt in only {deals:,} ways; {advice}"
    ]
