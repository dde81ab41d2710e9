"""Transcripts as Kaldi and LibriSpeech keep them: on each line an utterance's id, a space, and its words."""

import re
from collections.abc import Iterator

from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile

_ID = re.compile(r"(?=.*\d)[a-zA-Z\d][\w.-]{2,}[a-zA-Z\d]", re.ASCII)  # longer than a name such as B12
_NO_ID = re.compile(  # what prose may open every line with
    r"""[1-9]\d* (-\d{1,4})? [a-z]{0,2}  # 1900, 1914-18, 1950s
      | \d+ (\.\d+)+  # a section, a time or a date
      | \d{1,4}-\d\d?-\d{1,4} (T[\d.-]+)?
    """,
    re.VERBOSE,
)
_NOISE = re.compile(r"(?<!\S)(<[^\s<>]+>|\[[^\s\[\]]+\])(?!\S)")  # such as <unk> and [laughter]
_ID_SHARE = 0.9  # of the lines; a few ids may have other signs in them
_FEWEST_LINES = 3


def recognises(file: CorpusFile) -> bool:
    """Each line has an id of its own. LibriSpeech has a file for each chapter, however short."""
    rows = [line.split(maxsplit=1) for line in file.first_lines]
    if len(rows) < _FEWEST_LINES and not file.name.endswith(".trans.txt"):
        return False
    ids = {name for name, *_ in rows if _ID.fullmatch(name) and not _NO_ID.fullmatch(name)}
    with_words = sum(len(row) > 1 and "\t" not in row[1] for row in rows)  # and not with more cells
    return len(ids) >= _ID_SHARE * len(rows) and 2 * with_words > len(rows)


def read(file: CorpusFile) -> Iterator[Document]:
    file.refuse_text_field("a list of transcripts")
    for line in filter(str.strip, file.lines()):
        name, *words = line.split(maxsplit=1)
        text, noises = _NOISE.subn("", "".join(words))
        file.account.leave_out("utterance id")
        file.account.leave_out("mark", "of noise or of an unknown word", noises)
        yield Document(name, {}, [text + "\n"])
