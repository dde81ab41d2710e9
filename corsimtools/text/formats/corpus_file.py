"""One file of a corpus, as a reader gets it: bytes, which it may take as they are or as text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, groupby
from typing import IO, NamedTuple

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.reading import BLOCK_BYTES, decode, on_disk, split_lines, text_of
from corsimtools.base.files.sources import extension
from corsimtools.text.documents import Document
from corsimtools.text.fields import field_given
from corsimtools.text.formats.account import Account
from corsimtools.text.formats.encodings import refusing_other_encodings
from corsimtools.text.formats.options import FormatOptions

_FIRST_LINES = 200
_NAMES_LISTED = 40
_NAME_LENGTH = 40
# The declaration, comments and DOCTYPE that may come before an XML file's first element.
_ROOT = re.compile(
    r"(?>(?:\s*+(?:<\?.*?\?>|<!--.*?-->|<!doctype[^\[>]*+(?:\[.*?\]\s*)?>))*)\s*+<(?:[\w.-]++:)?([\w.-]++)[\s/>]",
    re.DOTALL | re.IGNORECASE,
)


class Start(NamedTuple):
    """Stands among pieces of text where a document begins."""

    id: str
    fields: Mapping[str, str]


@dataclass
class CorpusFile:
    name: str  # within its folder or archive
    where: str  # for messages
    stream: IO[bytes]
    later_blocks: Iterator[bytes]
    options: FormatOptions
    account: Account
    cleanup: ExitStack
    is_stray: bool = False  # whether most of the files beside it are of another kind
    depth: int = 0  # how many archives it is in
    head: bytes = field(init=False)

    def __post_init__(self) -> None:
        self.head = next(self.later_blocks, b"")

    @cached_property
    def extension(self) -> str:
        return extension(self.name)

    @cached_property
    def opening(self) -> str:
        """The head as text, from its first visible character."""
        return "".join(decode([self.head], self.options.encoding)).lstrip()

    @cached_property
    def first_lines(self) -> list[str]:
        """The first whole lines that are not empty."""
        lines = self.opening.split("\n", _FIRST_LINES)
        if len(lines) > _FIRST_LINES or (len(lines) > 1 and len(self.head) >= BLOCK_BYTES):
            lines.pop()
        return [line for line in lines if line.strip()]

    @cached_property
    def root(self) -> str:
        """The name of the element that the file opens with, in lower case; or nothing."""
        match = _ROOT.match(self.opening)
        return match[1].lower() if match else ""

    def blocks(self) -> Iterator[bytes]:
        return chain([self.head], self.later_blocks)

    def text(self, declared_encoding: str | None = None) -> Iterator[str]:
        """Pieces that may end anywhere."""
        encoding = self.options.encoding or declared_encoding
        pieces = text_of(self.blocks(), self.where, encoding)
        return pieces if encoding else refusing_other_encodings(pieces, self.where)

    def lines(self) -> Iterator[str]:
        return split_lines(self.text(), self.where)

    def paragraphs(self) -> Iterator[list[tuple[int, str]]]:
        """The runs of lines between empty ones, each line after its number."""
        runs = groupby(enumerate(self.lines(), 1), lambda numbered: bool(numbered[1].strip()))
        return (list(lines) for has_text, lines in runs if has_text)

    @cached_property
    def seekable(self) -> IO[bytes]:
        """For formats that keep their index at the end."""
        return self.cleanup.enter_context(on_disk(self.stream, self.head))

    def documents(self, stream: Iterable[str | Start]) -> Iterator[Document]:
        """Cut text into documents. Text before any Start is named after the file, and white space is no document."""
        start, starts = Start(self.name, {}), 0

        def document_number(item: str | Start) -> int:
            nonlocal starts
            if isinstance(item, Start):
                starts += 1
            return starts

        for _, items in groupby(stream, document_number):
            for item in items:
                if isinstance(item, Start):
                    start = item
                elif item.strip():
                    yield Document(start.id, start.fields, chain([item], items))  # type: ignore[arg-type]  # noqa: B031
                    break

    def field_among(self, kind: str, names: Sequence[str], default: str = "") -> str:
        """The one that --text-field names or numbers."""
        if (name := field_given(self.options.text_field or default, names)) is None:
            raise self.no_such_field(kind, names)
        return name

    def no_such_field(self, kind: str, names: Iterable[str]) -> CorsimError:
        """The error for a --text-field that this file lacks. `kind` is what it has, such as `column`."""
        return CorsimError(
            f"{self.where}: has no {kind} '{self.options.text_field}'; give --text-field one of: {listing(names)}"
        )

    def refuse_text_field(self, what: str) -> None:
        if self.options.text_field and self.options.is_alongside:
            self.account.choose("the plain text", "file")
        elif self.options.text_field:
            raise CorsimError(f"{self.where}: is {what}, with no field to choose; leave out --text-field")


def listing(names: Iterable[str]) -> str:
    shown = [name[:_NAME_LENGTH] for name in dict.fromkeys(names)]
    return ", ".join(shown if len(shown) <= _NAMES_LISTED else [*shown[:_NAMES_LISTED], "..."])
