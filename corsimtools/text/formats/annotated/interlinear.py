"""Glossed examples between empty lines: a line for each tier, with tabs that keep each word above its gloss."""

import re
from collections.abc import Iterator
from itertools import pairwise

from corsimtools.base.errors import CorsimError
from corsimtools.text.documents import Document
from corsimtools.text.formats.cells import is_gloss
from corsimtools.text.formats.corpus_file import CorpusFile

_EXAMPLE_NUMBER = re.compile(r"\s*(\(?\d+[a-z]?[.)]?(\s+|$))?([a-z][.)]\s+)?")  # such as `(12) a.`
_GLOSS_SHARE = 0.1  # of the lines; there are other tiers, and some glosses have no label
_GLOSSED_FIRST_SHARE = 0.2  # of those, whose first word has a label. In a table, the first column never has one


def recognises(file: CorpusFile) -> bool:
    if "\t" not in file.opening:
        return False
    rows = [_without_number(line).split("\t") for line in file.first_lines]
    glosses = [row for above, row in pairwise(rows) if _are_glosses_of(above, row)]
    glossed_first = sum(is_gloss(row[0]) for row in glosses)
    return len(glosses) >= _GLOSS_SHARE * len(rows) and glossed_first > _GLOSSED_FIRST_SHARE * len(glosses)


def read(file: CorpusFile) -> Iterator[Document]:
    return file.documents(_text(file))


def _text(file: CorpusFile) -> Iterator[str]:
    """The tiers have no names, so only their places tell them apart."""
    tiers: list[str] = []
    for paragraph in file.paragraphs():
        lines = [text for _, line in paragraph if (text := _without_number(line))]
        tiers = tiers or [str(place) for place in range(1, len(lines) + 1)]
        if len(lines) != len(tiers) or any(map(is_gloss, lines[:1])) or sum(map(is_gloss, lines[:-1])) > 1:
            raise CorsimError(
                f"{file.where}, line {paragraph[0][0]}: cannot tell which line of this glossed example is the text; "
                "give every example the same tiers, the text first, and an empty line after it"
            )
        tier = file.field_among("tier", tiers, default="1")
        file.account.choose(f"tier {tier}", "example")
        file.account.leave_out("line", "of other tiers", len(lines) - 1)
        yield lines[tiers.index(tier)] + "\n"


def _without_number(line: str) -> str:
    return _EXAMPLE_NUMBER.sub("", line, count=1)


def _are_glosses_of(words: list[str], glosses: list[str]) -> bool:
    return len(words) == len(glosses) > 1 and any(map(is_gloss, glosses)) and not any(map(is_gloss, words))
