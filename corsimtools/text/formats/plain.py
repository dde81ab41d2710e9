"""Plain text, which is one document. With `--format text` it is read exactly as it stands."""

import re
from collections.abc import Iterator
from itertools import chain

from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.gutenberg import header_fields, without_boilerplate
from corsimtools.text.formats.scraps import without_entities

_LONGEST_CARRY = 1000  # characters; a longer line is no marker of Project Gutenberg's
_LONGEST_ENTITY = 50
_VERSE_RANGE = re.compile(r"<range>$", re.MULTILINE)  # in the eBible corpus, a verse that is part of the one before


def recognises(file: CorpusFile) -> bool:
    return False  # it is whatever no other format recognises


def read(file: CorpusFile) -> Iterator[Document]:
    file.refuse_text_field("plain text")
    pieces = file.text()
    if file.options.format != "text":
        pieces = map(_without_scraps, without_boilerplate(_at_line_ends(pieces), file.account))
    first = next(pieces, "")  # a binary file is refused here, before it counts as a document
    yield Document(file.name, header_fields(file.opening), chain([first], pieces))


def _without_scraps(piece: str) -> str:
    return without_entities(_VERSE_RANGE.sub("", piece) if "<" in piece else piece)


def _at_line_ends(pieces: Iterator[str]) -> Iterator[str]:
    """Pieces that end with a line if it is a short one, and never inside an entity."""
    carry = ""
    for piece in pieces:
        text = carry + piece
        cut = text.rfind("\n", -_LONGEST_CARRY) + 1
        if not cut:
            entity = text.find("&", -_LONGEST_ENTITY)
            cut = entity if entity >= 0 else len(text)
        carry = text[cut:]
        yield text[:cut]
    yield carry
