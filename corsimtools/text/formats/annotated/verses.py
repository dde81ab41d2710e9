"""Scripture with a verse on each line, after a reference such as `GEN 1:1` or, in Tanzil's Qurans, `1|1|`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile, Start
from corsimtools.text.formats.scraps import without_entities

_VERSE = re.compile(r"(?:([1-4]? ?[^\W\d][^\d\t:|]{0,30})\s)?(\d{1,3})[:|](\d{1,3})(?:-\d+)?(?:[\s|]|$)([^\t]*+)\s*")
_VERSE_SHARE = 0.8  # of the lines; the others start a chapter, or come after a gap
_FEWEST_VERSES = 3


def recognises(file: CorpusFile) -> bool:
    """The times in a log look the same, but do not count up by one. With a --text-field, a table is read as TSV."""
    if file.options.text_field and "\t" in file.opening:
        return False
    lines = [line for line in file.first_lines if not line.startswith("#")]
    numbers = [int(verse[3]) for verse in map(_VERSE.fullmatch, lines) if verse]
    in_order = sum(number == before + 1 for before, number in pairwise(numbers))
    return len(numbers) >= _FEWEST_VERSES and in_order >= _VERSE_SHARE * (len(lines) - 1)


def read(file: CorpusFile) -> Iterator[Document]:
    file.refuse_text_field("a list of verses")
    return file.documents(_stream(file))


def _stream(file: CorpusFile) -> Iterator[str | Start]:
    current = None
    for line in file.lines():
        if verse := _VERSE.fullmatch(line):
            book, chapter, _, line = verse.groups("")
            file.account.leave_out("reference")
            if (book, chapter) != current:
                current = book, chapter
                yield Start(f"{book} {chapter}".strip(), {"book": book, "chapter": chapter})
        elif line.startswith("#"):
            file.account.leave_out("comment")
            continue
        yield without_entities(line) + "\n"
