"""Brown, LOB and their kin as ICAME gives them: each line after its text's code and its number, as in `A01 0010`."""

import re
from collections.abc import Iterator

from corsimtools.text.documents import Document
from corsimtools.text.formats.annotated.word_tags import find_tagging
from corsimtools.text.formats.corpus_file import CorpusFile, Start

_REFERENCE = re.compile(r"([A-Z]\d\d) +(\d{1,4})(?: |$)")
_WITH_WORD_NUMBER = re.compile(rf"{_REFERENCE.pattern} *\d\d?(?: |$)")  # as the second Bergen version of Brown has
_CODES = re.compile(
    r"""\*\*\[[^\]]*\] | \*\#\ *\d+  # LOB's comments and counts of words
      | \*\??\d+ | \*[<>] | [\\{]\d+ | \^  # its codes for type, accents, headings, abbreviations and sentences
      | \*\*[fh]  # Brown's formulas and ellipses
      | <[^<>\s]*[_/|\\]>  # the tags of FLOB and Frown
    """,
    re.VERBOSE,
)
_FEWEST_LINES = 3


def recognises(file: CorpusFile) -> bool:
    """In a list of things such as `A01 250 grams`, each line has another code."""
    references = list(map(_REFERENCE.match, file.first_lines))
    texts = {reference[1] for reference in references if reference}
    return len(references) >= _FEWEST_LINES and all(references) and len(texts) < len(references)


def read(file: CorpusFile) -> Iterator[Document]:
    file.refuse_text_field("an ICAME corpus")
    return file.documents(_stream(file))


def _stream(file: CorpusFile) -> Iterator[str | Start]:
    pattern = _WITH_WORD_NUMBER if all(map(_WITH_WORD_NUMBER.match, file.first_lines)) else _REFERENCE
    tagging = find_tagging("\n".join(_CODES.sub("", pattern.sub("", line, count=1)) for line in file.first_lines))
    current = None
    for line in file.lines():
        if reference := pattern.match(line):
            file.account.leave_out("reference")
            line = line[reference.end() :]
            if reference[1] != current:
                current = reference[1]
                yield Start(current, {"category": current[0]})
        text = _CODES.sub("", line)
        if tagging:
            text, tokens = tagging.column(text, 0)
            file.account.leave_out("tag", count=tokens)
        yield text + "\n"
