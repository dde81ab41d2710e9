"""Lines of a number, a tab and a sentence, as in the Leipzig corpora; or of fastText's labels and a text."""

import re
from collections.abc import Iterator

from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.scraps import without_entities

_NUMBERED = re.compile(r"\d+\t[^\t]+\s*")
_LABELS = re.compile(r"(?:__label__\S+\s*)+")
_NUMBERED_SHARE = 0.8


def recognises(file: CorpusFile) -> bool:
    """With a header or a --text-field, it is read as TSV."""
    if _LABELS.match(file.opening):
        return True
    lines = file.first_lines
    if not lines or not _NUMBERED.fullmatch(lines[0]) or file.options.text_field:
        return False
    return sum(bool(_NUMBERED.fullmatch(line)) for line in lines) > _NUMBERED_SHARE * len(lines)


def read(file: CorpusFile) -> Iterator[Document]:
    if file.options.text_field not in (None, "2"):
        raise file.no_such_field("column", ["2"])
    for place, line in enumerate(file.lines(), 1):
        number, tab, sentence = line.partition("\t")
        if tab and number.isdecimal():
            file.account.choose("column 2", "record")
            yield Document(number, {}, [without_entities(sentence) + "\n"])
        elif labels := _LABELS.match(line):
            file.account.leave_out("label")
            fields = {"label": labels[0].replace("__label__", "").strip()}
            yield Document(f"{file.name}:{place}", fields, [without_entities(line[labels.end() :]) + "\n"])
        else:
            yield Document(f"{file.name}:{place}", {}, [without_entities(line) + "\n"])
