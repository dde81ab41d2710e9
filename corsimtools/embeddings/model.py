"""The one interface of every model: ours or foreign, dense or sparse."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from corsimtools.base.errors import CorsimError, counted, wrong_type
from corsimtools.base.files.sources import PathLike
from corsimtools.embeddings.lexicon import Lexicon, Phrase
from corsimtools.embeddings.matrices import dense, is_sparse, sum_rows, unit_rows
from corsimtools.embeddings.subwords import Subwords
from corsimtools.text.normalization import Normalization

# A block of vectors, and its cosines with a batch of queries, each stay within a few megabytes.
_BLOCK_ROWS = 2048
_BLOCK_VALUES = 1 << 20


class UnknownWordError(CorsimError, KeyError):
    """`model[word]` raises it, as a dict would."""

    __str__ = CorsimError.__str__  # KeyError's would put the message in quotes


class Lookup(NamedTuple):
    vectors: Any  # a row of length 1 for each entry, in float64; zeros where it is not found
    found: np.ndarray
    rows: list[list[int]]  # the rows of the model that each entry is made of


@dataclass(frozen=True, eq=False, repr=False)
class Resamples:
    """Models with the same settings, trained on halves of the corpus and on all of it scrambled."""

    halves: list["Model"]  # the first two are complementary, and so are the next two, and so on
    control: "Model"
    settings: dict[str, Any]  # how they were drawn: the `unit` that was dealt into halves, how many `units`, and so on

    def __repr__(self) -> str:
        units = f"{self.settings['units']:,} units; a unit is one {self.settings['unit']}"
        return f"{len(self.halves)} resamples, each of half the {units}"


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    name: str
    words: list[str]  # commonest first
    vectors: Any  # float32, a row for each word; has .shape, and gives rows for a slice or an array of numbers
    normalization: Normalization = field(default_factory=Normalization)
    subwords: Subwords | None = None
    counts: np.ndarray | None = None
    settings: dict[str, Any] = field(default_factory=dict)  # how we trained it; empty for a foreign model
    resamples: Resamples | None = None

    def __repr__(self) -> str:
        facts = [self.settings.get("model", "foreign"), counted(len(self.words), "word")]
        facts.append(counted(self.vectors.shape[1], "dimension"))
        if self.resamples:
            facts.append(counted(len(self.resamples.halves), "resample"))
        return f"<Model {self.name}: {', '.join(facts)}>"

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: object) -> bool:
        """Whether the model learnt a vector for the word, or for each word of a phrase. Subwords do not count."""
        return isinstance(word, str) and bool(self.lookup([word]).found[0])

    def __getitem__(self, word: str) -> np.ndarray:
        """A word's vector as it is stored, or the mean of a phrase's."""
        if not isinstance(word, str):
            raise wrong_type(word, "a word")
        _, found, rows = self.lookup([word])
        if not found[0]:
            raise UnknownWordError(f"{self.name}: learnt no vector for '{word}'; test with `word in model` first")
        return dense(self.vectors[np.array(rows[0])]).mean(axis=0)

    def save(self, path: PathLike, compact: bool = False) -> None:
        """Write the model in the format that the extension names: .emb, .vec or .bin."""
        from corsimtools.embeddings.formats import save_model

        save_model(self, path, compact)

    def to_gensim(self) -> Any:
        """gensim's KeyedVectors, or its FastTextKeyedVectors for a model with subwords."""
        from corsimtools.embeddings.formats.gensim import to_gensim

        return to_gensim(self)

    @classmethod
    def from_gensim(cls, vectors: Any, name: str = "gensim", normalization: Normalization | None = None) -> "Model":
        """From gensim's KeyedVectors or FastText vectors, or from a whole gensim model."""
        from corsimtools.embeddings.formats.gensim import from_gensim

        return from_gensim(vectors, name, normalization or Normalization())

    @cached_property
    def lexicon(self) -> Lexicon:
        is_normalized = bool(self.settings) and not self.normalization.is_outdated
        return Lexicon(self.name, self.words, self.normalization, is_normalized)

    @property
    def spellings(self) -> list[str]:
        """Each word as the normaliser spells it."""
        return self.lexicon.spellings

    @property
    def index(self) -> dict[str, int]:
        """The row of each word; and of each other spelling, that of its commonest word."""
        return self.lexicon.index

    def blocks(self) -> Iterator[tuple[int, Any]]:
        """All the vectors, some rows at a time, each block with the number of its first row."""
        step = _BLOCK_ROWS if is_sparse(self.vectors) else min(_BLOCK_ROWS, _BLOCK_VALUES // self.vectors.shape[1])
        return ((start, self.vectors[start : start + step]) for start in range(0, len(self.words), step))

    def lookup(self, entries: Sequence[str], subword: bool = False) -> Lookup:
        """Vectors for entries as users write them. One of several words is their mean, if all are known.

        With `subword`, a word outside the vocabulary is the mean of its n-grams, where the model has them.
        """
        return self.lookup_phrases(self.lexicon.phrases([entries] if isinstance(entries, str) else entries), subword)

    def lookup_phrases(self, phrases: Sequence[Phrase], subword: bool = False) -> Lookup:
        """As `lookup`, for entries that the lexicon has already matched."""
        words = list(dict.fromkeys(word for phrase in phrases for word in phrase))
        vectors = self._word_vectors(words, subword)
        usable = {words[number]: number for number in np.flatnonzero(unit_rows(vectors)[1])}
        whole = [(at, phrase) for at, phrase in enumerate(phrases) if set(phrase) <= usable.keys()]
        parts = [(usable[word], at) for at, phrase in whole for word in phrase]
        numbers, owners = np.array(parts, int).reshape(-1, 2).T
        units, found = unit_rows(sum_rows(vectors, numbers, owners, len(phrases)).astype(float))
        index = self.index
        return Lookup(units, found, [[index[word] for word in phrase if word in index] for phrase in phrases])

    def count(self, phrase: Phrase) -> int | None:
        """The uses that the model learnt its rarest word from. 0 outside the vocabulary; None if the file lacks it."""
        if not phrase or not set(phrase) <= self.index.keys():
            return 0
        return None if self.counts is None else min(int(self.counts[self.index[word]]) for word in phrase)

    def _word_vectors(self, words: list[str], subword: bool) -> Any:
        index = self.index
        known = [(number, index[word]) for number, word in enumerate(words) if word in index]
        numbers, rows = np.array(known, int).reshape(-1, 2).T
        vectors = sum_rows(self.vectors, rows, numbers, len(words))
        if subword and self.subwords:
            unseen = [number for number, word in enumerate(words) if word not in index]
            sums, ngrams = self.subwords.sums([words[number] for number in unseen])
            vectors[unseen] = sums / np.maximum(ngrams, 1)[:, None]
        return vectors
