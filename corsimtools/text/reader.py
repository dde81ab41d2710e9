"""A corpus as a stream of normalised words, in bounded memory whatever its lines are like."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import chain
from typing import Any, NamedTuple

from corsimtools.base.errors import CorsimError, counted, remark, unknown
from corsimtools.base.files.reading import BLOCK_BYTES
from corsimtools.base.files.sources import PathLike, label
from corsimtools.text.documents import Document
from corsimtools.text.formats import Account, FormatOptions, read_documents
from corsimtools.text.normalization import MAX_WORD_LENGTH, Normalization
from corsimtools.text.selection import where, with_metadata
from corsimtools.text.spelling.hyphenation import before_cut_word
from corsimtools.text.spelling.tokenizer import Tokenizer
from corsimtools.text.words import Words, spaced

_SMALL_INPUT = 3_000_000  # characters. Up to here, loading Numba would take longer than it saves
_UNBROKEN = 1 << 24  # characters without a space or a full stop, past which a file is not text
_WORD_BREAKS = "\n \t\u3002"  # where a block may end, the best first

Starts = list[tuple[int, Document]]  # the documents that begin in a block, each after its place there


@dataclass(frozen=True)
class Reading:
    """How to get words out of a corpus. Each setting is the option of the same name."""

    normalization: Normalization = field(default_factory=Normalization)
    encoding: str | None = None
    format: str | None = None
    text_field: str | None = None
    metadata: PathLike | None = None
    where: Sequence[str] = ()
    group_by: str | None = None
    split: str | None = None
    is_alongside: bool = False  # no option: `of_all_documents` sets it, so that `text_field` spares plain files

    def __post_init__(self) -> None:
        object.__setattr__(self, "where", (self.where,) if isinstance(self.where, str) else tuple(self.where))
        object.__setattr__(self, "normalization", self.normalization.current())

    def with_options(self, **options: Any) -> "Reading":
        """These settings with some changed, those of spelling too: `with_options(lang="hin", where="year<1900")`."""
        own, spelling = ([each.name for each in fields(kind)] for kind in (Reading, Normalization))
        for name in options:
            if name not in own + spelling:
                raise unknown("option", name, own + spelling)
        changed = replace(self, **{name: value for name, value in options.items() if name in own})
        spelt = {name: value for name, value in options.items() if name in spelling}
        return replace(changed, normalization=replace(changed.normalization, **spelt))

    def of_all_documents(self) -> "Reading":
        """For other text that is read alongside, such as a background, to which the selection does not apply."""
        return Reading(self.normalization, self.encoding, self.format, self.text_field, is_alongside=True)

    def to_flags(self) -> list[str]:
        """The options that give these settings."""
        values = {"encoding": self.encoding, "format": self.format, "text-field": self.text_field}
        values |= {"metadata": self.metadata and os.fspath(self.metadata) or None}
        values |= {"group-by": self.group_by, "split": self.split}
        flags = [f"--{name}={value}" for name, value in values.items() if value]
        return [*self.normalization.to_flags(), *flags, *(f"--where={condition}" for condition in self.where)]


DEFAULT_READING = Reading()


class Block(NamedTuple):
    content: Words
    starts: Starts

    @property
    def text(self) -> str:
        return self.content.text(0, len(self.content))


def selected_documents(
    path: PathLike, reading: Reading = DEFAULT_READING, account: Account | None = None
) -> Iterator[Document]:
    """A corpus's documents as they are written: those that `where` selects, with the fields that `metadata` adds."""
    lang = reading.normalization.lang
    options = FormatOptions(reading.encoding, reading.format, reading.text_field, lang, reading.is_alongside)
    documents = read_documents(path, options, account)
    if reading.metadata:
        documents = with_metadata(documents, reading.metadata, label(path))
    return where(documents, reading.where, label(path)) if reading.where else documents


def read_blocks(path: PathLike, reading: Reading = DEFAULT_READING) -> Iterator[Block]:
    return tokenize(selected_documents(path, reading), reading.normalization, label(path))


def tokenize(documents: Iterable[Document], normalization: Normalization, name: str) -> Iterator[Block]:
    """The words of the documents. Short documents share a block, and a long one takes several."""
    is_large, blocks = _is_large(_text_blocks(documents, name))
    tokenizer, has_words = Tokenizer(normalization, is_large), False
    for text, starts in blocks:
        words = tokenizer.words(text, [offset for offset, _ in starts])
        has_words = has_words or words.count(0, len(words)) > 0
        yield Block(words, _places_among_words(starts, text, words))
    if tokenizer.dropped:
        remark(f"{name}: dropped {counted(tokenizer.dropped, 'word')} (damaged, or over {MAX_WORD_LENGTH} letters)")
    if not has_words:
        raise CorsimError(f"{name}: is empty (0 words); give a corpus with text in it")


def normalized_text(path: PathLike, reading: Reading = DEFAULT_READING) -> Iterator[str]:
    """The text as the tools see it, a line for a line."""
    return spaced(block.text for block in read_blocks(path, reading))


def _is_large(blocks: Iterator[tuple[str, Starts]]) -> tuple[bool, Iterator[tuple[str, Starts]]]:
    """Reads ahead to tell, and gives all the blocks back."""
    ahead, size = [], 0
    for text, starts in blocks:
        ahead.append((text, starts))
        size += len(text)
        if size > _SMALL_INPUT:
            break
    return size > _SMALL_INPUT, chain(ahead, blocks)


def _text_blocks(documents: Iterable[Document], name: str) -> Iterator[tuple[str, Starts]]:
    """Join the documents' pieces into blocks that end between words."""
    pending: list[str] = []
    starts: Starts = []
    size, enough = 0, BLOCK_BYTES // 4
    for document in documents:
        starts.append((size, document))
        for piece in _ending_a_line(document.text):
            pending.append(piece)
            size += len(piece)
            if size < enough:
                continue
            text = "".join(pending)
            cut = next((at for mark in _WORD_BREAKS if (at := text.rfind(mark) + 1)), 0)
            if cut := before_cut_word(text, cut):
                yield text[:cut], starts
                starts = []
            elif size > _UNBROKEN:
                raise CorsimError(f"{name}: has over {_UNBROKEN:,} characters without a space; is it text?")
            pending, size = [text[cut:]], len(text) - cut
            enough = max(BLOCK_BYTES // 4, 2 * size)
    yield "".join(pending), starts


def _ending_a_line(pieces: Iterable[str]) -> Iterator[str]:
    last = "\n"
    for piece in pieces:
        last = piece or last
        yield piece
    if not last.endswith("\n"):
        yield "\n"


def _places_among_words(starts: Starts, text: str, words: Words) -> Starts:
    """A document begins a line, so its place among the words is found by counting line ends."""
    places, before, lines = [], 0, 0
    for offset, document in starts:
        lines += text.count("\n", before, offset)
        places.append((words.line_ends[lines - 1] + 1 if lines else 0, document))
        before = offset
    return places
