"""Turns blocks of words into the arrays that a Corpus is made of."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from corsimtools.base.errors import counted
from corsimtools.base.files.temporary import temporary_file
from corsimtools.text.documents import Document
from corsimtools.text.fields import field_named, no_such_field, value_key
from corsimtools.text.numbered import NumberedWords
from corsimtools.text.reader import Block
from corsimtools.text.spans import Spans
from corsimtools.text.words import LINE_END, Words

_LONGEST_FIELD = 300  # characters; a longer value is another text, not something to group or split by
_NO_ID = -2  # for a number that has not been looked up yet


@dataclass(frozen=True, eq=False, repr=False)
class Documents:
    """A corpus's documents, in order. None is empty."""

    ids: list[str]
    fields: dict[str, list[str]]  # a value for each document, which is "" where it has none
    ends: np.ndarray  # the position after each one's last word

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'document')} with the fields {', '.join(['id', *self.fields][:12])}>"

    def field_named(self, name: str, option: str, corpus: str) -> str:
        if (field := field_named(name, [*self.fields, "id"])) is None:
            raise no_such_field(name, self.fields, option, corpus)
        return field

    def values(self, field: str) -> list[str]:
        return self.fields.get(field, self.ids)

    def groups(self, field: str) -> np.ndarray:
        """A number from 0 for each value of the field. A document without a value is a group of its own."""
        numbers: defaultdict[str | int, int] = defaultdict(count().__next__)
        return np.array([numbers[value_key(value) or at] for at, value in enumerate(self.values(field))])

    def spans(self, numbers: np.ndarray) -> Spans:
        return Spans.between(self.ends).take(numbers)

    def at(self, positions: np.ndarray) -> np.ndarray:
        """The number of the document that holds each position."""
        return np.searchsorted(self.ends, positions, side="right")

    def within(self, lines: Spans) -> "Documents":
        """The documents of the text that these lines make."""
        numbers = self.at(lines.starts)
        is_last_line = np.append(numbers[1:] != numbers[:-1], True)
        return self.take(numbers[is_last_line].tolist(), np.cumsum(lines.lengths)[is_last_line])

    def take(self, numbers: list[int], ends: np.ndarray) -> "Documents":
        fields = {field: [values[number] for number in numbers] for field, values in self.fields.items()}
        return Documents([self.ids[number] for number in numbers], fields, ends)

    def among(self, blocks: Iterable[list[str]], line_ends: np.ndarray) -> Iterator[Block]:
        """The corpus's blocks of words, with the documents that begin in each."""
        starts = Spans.between(self.ends).starts
        places = starts + np.searchsorted(line_ends, starts, side="right")  # each line end before takes a place too
        before = 0
        for words in blocks:
            numbers = range(*np.searchsorted(places, [before, before + len(words)]))
            begun = [(int(places[number]) - before, self._document(number)) for number in numbers]
            yield Block(Words(words), begun)
            before += len(words)

    def _document(self, number: int) -> Document:
        return Document(self.ids[number], {field: values[number] for field, values in self.fields.items()}, ())


def encode(blocks: Iterable[Block]) -> tuple[list[str], np.ndarray, np.ndarray, Documents]:
    """The types, each word's id, the ends of the lines that have words, and the documents that have words."""
    index, catalogue = _Index(), _Catalogue()
    line_ends = [np.zeros(1, np.int64)]

    def id_blocks() -> Iterator[np.ndarray]:
        total = 0
        for words, starts in blocks:
            ids = index.ids_of(words)
            breaks = np.flatnonzero(ids < 0)
            line_ends.append(total + breaks - np.arange(len(breaks)))
            places = np.array([place for place, _ in starts], np.int64)
            catalogue.add([document for _, document in starts], total + places - np.searchsorted(breaks, places))
            total += len(ids) - len(breaks)
            yield ids[ids >= 0]

    ids = mapped(id_blocks())
    ends = np.concatenate([*line_ends, [len(ids)]])
    return index.types(), ids, ends[1:][np.diff(ends) > 0], catalogue.documents(len(ids))


def renumbered(blocks: Iterable[np.ndarray], types: int) -> tuple[np.ndarray, np.ndarray]:
    """The ids that occur, in order of first use; and the words, numbered by that order."""
    numbers, used = np.full(types, -1, np.int32), []

    def id_blocks() -> Iterator[np.ndarray]:
        seen = 0
        for ids in blocks:
            first_places = np.full(types, len(ids))
            np.minimum.at(first_places, ids, np.arange(len(ids)))
            new = ids[np.sort(first_places[(numbers < 0) & (first_places < len(ids))])]
            numbers[new] = np.arange(seen, seen + len(new))
            used.append(new)
            seen += len(new)
            yield numbers[ids]

    ids = mapped(id_blocks())
    return np.concatenate(used), ids


def mapped(blocks: Iterable[np.ndarray]) -> np.ndarray:
    """The blocks end to end, in a temporary file, so that a large corpus need not fit in memory."""
    with temporary_file() as file:
        for ids in blocks:
            file.write(ids.data)
        file.flush()
        return np.asarray(np.memmap(file, np.int32, "r"))


class _Index:
    """Gives each type an id, in order of first use. LINE_END has -1."""

    def __init__(self) -> None:
        self._ids: defaultdict[str, int] = defaultdict(count().__next__, {LINE_END: -1})
        self._spellings: object = None  # of the last NumberedWords

    def types(self) -> list[str]:
        return list(self._ids)[1:]

    def ids_of(self, words: Words) -> np.ndarray:
        if not isinstance(words, NumberedWords):
            return self._look_up(words.listed)
        if words.spellings is not self._spellings:
            self._spellings, self._by_number = words.spellings, np.array([-1], np.int32)
        if len(self._by_number) < len(words.spellings):
            self._by_number = np.append(self._by_number, np.full(len(words.spellings), _NO_ID, np.int32))
        ids = self._by_number.take(words.numbers)
        places = np.flatnonzero(ids == _NO_ID)
        new = words.numbers[places]
        ids[places] = self._by_number[new] = self._look_up(words.spellings.text(new).split())
        return ids

    def _look_up(self, words: list[str]) -> np.ndarray:
        return np.fromiter(map(self._ids.__getitem__, words), np.int32, len(words))


class _Catalogue:
    """Gathers the documents' ids, fields and starts as they are read."""

    def __init__(self) -> None:
        self._ids: list[str] = []
        self._fields: dict[str, list[str]] = {}
        self._starts: list[np.ndarray] = []

    def add(self, documents: list[Document], starts: np.ndarray) -> None:
        self._starts.append(starts)
        for document in documents:
            for field, value in document.fields.items():
                values = self._fields.setdefault(field, [])
                values += [""] * (len(self._ids) - len(values))
                values.append(sys.intern(str(value[:_LONGEST_FIELD])))
            self._ids.append(document.id)

    def documents(self, words: int) -> Documents:
        for values in self._fields.values():
            values += [""] * (len(self._ids) - len(values))
        edges = np.concatenate([*self._starts, [words]])
        with_words = np.flatnonzero(np.diff(edges))
        return Documents(self._ids, self._fields, edges[1:]).take(with_words.tolist(), edges[1:][with_words])
