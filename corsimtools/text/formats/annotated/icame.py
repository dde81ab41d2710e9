"""Brown, LOB and their kin as ICAME gives them: each line after its text's code and its number, as in `A01 0010`."""

import re
from collections.abc import Iterator

from corsimtools.text.documents import Document
from corsimtools.text.formats.annotated.word_tags import find_tagging
from corsimtools.text.formats.corpus_file import CorpusFile, Start

_REFERENCE = re.compile(r"([A-Z]\d\d)[ \xa0]+\d{1,4}(?:[ \xa0]|$)")
_WITH_WORD_NUMBER = re.compile(rf"{_REFERENCE.pattern} *\d\d?(?: |$)")  # as the second Bergen version of Brown has
_CODES = re.compile(
    r"""\*\*\[[^\[\]]*\] | \*\#\ *\d+  # LOB's comments and counts of words
      | \*\??\d+ | \*[<>] | [\\{]\d+ | \^  # its codes for type, accents, headings, abbreviations and sentences
      | \*\*[fh]  # Brown's formulas and ellipses
      | <[^<>\s]*[_/|\\]>  # the tags of FLOB and Frown
    """,
    re.VERBOSE,
)
_REFERENCE_SHARE = 0.9  # of the lines; a file may have a title
_FEWEST_LINES = 3


def recognises(file: CorpusFile) -> bool:
    """In a list of things such as `A01 250 grams`, each line has another code."""
    codes = [reference[1] for reference in map(_REFERENCE.match, file.first_lines) if reference]
    return len(codes) >= max(_FEWEST_LINES, _REFERENCE_SHARE * len(file.first_lines)) and len(set(codes)) < len(codes)


def read(file: CorpusFile) -> Iterator[Document]:
    file.refuse_text_field("an ICAME corpus")
    return file.documents(_stream(file))


def _stream(file: CorpusFile) -> Iterator[str | Start]:
    sample = list(filter(_REFERENCE.match, file.first_lines))
    pattern = _WITH_WORD_NUMBER if sample and all(map(_WITH_WORD_NUMBER.match, sample)) else _REFERENCE
    texts = [pattern.sub("", line, count=1) for line in sample]
    tagging = find_tagging(_CODES.sub("", "\n".join(texts)))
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
