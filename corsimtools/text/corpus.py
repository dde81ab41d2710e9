"""The encoded corpus: word types, an int32 id for each word, and where the lines and the documents end."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
import xxhash

from corsimtools.base.errors import CorsimError, counted
from corsimtools.base.files.sources import PathLike, Source
from corsimtools.text.encoded import Documents, encode, renumbered
from corsimtools.text.in_memory import documents_of_texts
from corsimtools.text.inputs import named_inputs
from corsimtools.text.normalization import Normalization
from corsimtools.text.reader import DEFAULT_READING, Block, Reading, read_blocks, tokenize
from corsimtools.text.repeats import find_copies
from corsimtools.text.selection import where
from corsimtools.text.spans import Spans, cut_at, gather
from corsimtools.text.splitting import split_documents
from corsimtools.text.words import LINE_END, as_text, spaced

BLOCK_WORDS = 1 << 21
_TEXT_BLOCK_WORDS = 1 << 17  # spelt out at a time


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    name: str
    types: list[str]  # in order of first use
    ids: np.ndarray  # int32, mapped from a temporary file
    line_ends: np.ndarray  # int64: the position after each line's last word; no line is empty
    normalization: Normalization
    documents: Documents
    group_by: str | None = None  # the field whose values are the units of samples and intervals

    @classmethod
    def from_texts(
        cls,
        texts: Iterable[str | Iterable[str]],
        name: str = "corpus",
        fields: Mapping[str, Iterable[Any]] | None = None,
        reading: Reading = DEFAULT_READING,
        **options: Any,
    ) -> "Corpus":
        """A document for each string or list of tokens. `fields` has a column of values for each field, as a data frame
        does. The options are those of reading, such as `lang="hin"`, or `normalize=False` to keep tokens as they are.
        """
        reading = reading.with_options(**options)
        documents = documents_of_texts(texts, fields, name)
        if reading.where:
            documents = where(documents, reading.where, name)
        return cls.from_blocks(tokenize(documents, reading.normalization, name), name, reading)

    @classmethod
    def from_blocks(cls, blocks: Iterable[Block], name: str, reading: Reading) -> "Corpus":
        types, ids, line_ends, documents = encode(blocks)
        return cls(name, types, ids, line_ends, reading.normalization, documents).grouped_by(reading.group_by)

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        sizes = counted(len(self), "word"), counted(len(self.types), "type"), counted(len(self.documents), "document")
        return f"<Corpus {self.name}: {', '.join(sizes)}>"

    @cached_property
    def counts(self) -> np.ndarray:
        """How often each type occurs, in int64."""
        counts = np.zeros(len(self.types), np.int64)
        for start in range(0, len(self), BLOCK_WORDS):
            counts += np.bincount(self.ids[start : start + BLOCK_WORDS], minlength=len(counts))
        return counts

    @cached_property
    def fingerprint(self) -> str:
        """The same for the same words in the same lines, whatever file they came from."""
        digest = xxhash.xxh3_64("\n".join(self.types).encode())
        digest.update(self.ids.data)
        digest.update(self.line_ends.data)
        return digest.hexdigest()

    @cached_property
    def copies(self) -> Spans:
        """The passages that repeat earlier text, word for word or nearly."""
        return find_copies(self.types, self.ids, self.line_ends)

    @property
    def line_starts(self) -> np.ndarray:
        return np.concatenate([[0], self.line_ends[:-1]])

    def commonest(self, min_count: int = 1) -> np.ndarray:
        """Type ids by falling count, with ties in order of spelling."""
        frequent = np.flatnonzero(self.counts >= min_count).tolist()
        by_spelling = np.array(sorted(frequent, key=self.types.__getitem__), int)
        return by_spelling[np.argsort(-self.counts[by_spelling], kind="stable")]

    def word_blocks(self, spans: Spans | None = None) -> Iterator[list[str]]:
        """The words of the spans, by default of the whole corpus, with LINE_END after each line and each span."""
        spelling = np.array([*self.types, LINE_END], object)
        lines = Spans(self.line_starts, self.line_ends) if spans is None else cut_at(spans, self.line_ends)
        for ids, line_ends in gather(self.ids, lines, _TEXT_BLOCK_WORDS):
            yield spelling[np.insert(ids, line_ends, len(self.types))].tolist()

    def blocks(self) -> Iterator[Block]:
        """The words as a reader gives them, with the places where documents begin."""
        return self.documents.among(self.word_blocks(), self.line_ends)

    def text(self) -> Iterator[str]:
        """The normalised text, in pieces."""
        return spaced(map(as_text, self.word_blocks()))

    def select(self, spans: Spans, name: str | None = None) -> "Corpus":
        """The corpus that these spans make, in their order. Its documents keep their ids and fields."""
        lines = cut_at(spans, self.line_ends)
        old_types, ids = renumbered((ids for ids, _ in gather(self.ids, lines, BLOCK_WORDS)), len(self.types))
        types = [self.types[number] for number in old_types.tolist()]
        line_ends, documents = np.cumsum(lines.lengths), self.documents.within(lines)
        return Corpus(name or self.name, types, ids, line_ends, self.normalization, documents, self.group_by)

    def grouped_by(self, field: str | None) -> "Corpus":
        """The same text, with the documents that share a value of this field as one unit."""
        return replace(self, group_by=self.documents.field_named(field, "--group-by", self.name)) if field else self

    def split(self, by: str) -> list["Corpus"]:
        """A corpus for each value of a field (`party`), or for each of its ranges (`year:1900,1950`)."""
        parts = split_documents(self.documents, by, self.name)
        return [self.select(self.documents.spans(numbers), f"{self.name}/{part}") for part, numbers in parts.items()]


CorpusLike = Corpus | PathLike | Source
Corpora = CorpusLike | Iterable[CorpusLike]


def read_corpus(sources: Corpora, reading: Reading = DEFAULT_READING, **options: Any) -> Corpus:
    """Read a file, folder or archive, or several as one text. A Corpus is taken as it is.

    The options are those of the commands, as in `read_corpus("news.jsonl", lang="hin", where="year<1900")`.
    """
    reading, inputs = reading.with_options(**options), named_inputs(sources, Corpus)
    name = "+".join(inputs)
    if reading.split:
        raise CorsimError(f"{name}: --split makes several corpora, and this takes one; choose a part with --where")
    corpora = [each for each in inputs.values() if isinstance(each, Corpus)]
    if corpora:
        _check_already_read(corpora, reading)
        if len(inputs) == 1:
            return corpora[0].grouped_by(reading.group_by)
        reading = replace(reading, normalization=corpora[0].normalization)
    texts = (each.blocks() if isinstance(each, Corpus) else read_blocks(each.path, reading) for each in inputs.values())
    return Corpus.from_blocks(chain.from_iterable(texts), name, reading)


def read_corpora(sources: Corpora, reading: Reading = DEFAULT_READING, **options: Any) -> Iterator[Corpus]:
    """A Corpus for each input, or for each part that `split` makes of it. No two have the same name."""
    reading = reading.with_options(**options)
    for name, each in named_inputs(sources, Corpus).items():
        corpus = read_corpus(each, replace(reading, split=None))
        corpus = corpus if corpus.name == name else replace(corpus, name=name)
        yield from corpus.split(reading.split) if reading.split else [corpus]


def normalize(corpora: Corpora, reading: Reading = DEFAULT_READING, **options: Any) -> str:
    """The text as the tools see it, without its empty lines."""
    return "".join(read_corpus(corpora, reading, **options).text())


def _check_already_read(corpora: list[Corpus], reading: Reading) -> None:
    """Settings that a Corpus can no longer honour are an error, so that they are never silently lost."""
    wanted = corpora[0].normalization if reading.normalization == Normalization() else reading.normalization
    for corpus in corpora:
        if not corpus.normalization.is_comparable_to(wanted):
            raise CorsimError(f"{corpus.name}: was read with other settings of spelling; read all the text alike")
    if reading.where or reading.metadata:
        raise CorsimError(f"{corpora[0].name}: is read already; give `where` and `metadata` when you first read it")
