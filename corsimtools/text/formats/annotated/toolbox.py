"""Toolbox (Shoebox) texts: one tier, a line for each `\\ref`, and a document for each `\\id`."""

import re
from collections import Counter
from collections.abc import Iterator

from corsimtools.base.errors import CorsimError
from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile, Start, listing

_FIELD = re.compile(r"\\([\w@-]+)(?:\s+|$)")
_TEXT_MARKERS = ("tx", "t", "text", "txt", "trs", "utterance", "u", "xv")
_EXAMPLE_MARKERS = ("xv", "ex", "tx")  # the running text of a dictionary, whose records start with \lx
_STYLE = re.compile(r"\|\w+(?=\{)|\bf[vnrse]:")  # a dictionary's codes for fonts, as in `|fv{kaa}` and `fv:kaa`
_TITLE_LINES = 3
_HEADER_MARKERS = ("id", "ref", "_sh")
_MARKED_SHARE = 0.4  # of the lines; long fields are wrapped
_LONGEST_FIELD = 200  # characters


def recognises(file: CorpusFile) -> bool:
    if not any(map(_FIELD.match, file.first_lines[: _TITLE_LINES + 1])):
        return False
    marked = sum(bool(_FIELD.match(line)) for line in file.first_lines)
    return file.opening.startswith("\\_sh ") or marked > max(1, _MARKED_SHARE * len(file.first_lines))


def read(file: CorpusFile) -> Iterator[Document]:
    return file.documents(_stream(file, _text_marker(file)))


def _text_marker(file: CorpusFile) -> str:
    if file.options.text_field:
        return file.options.text_field.lstrip("\\")
    markers = dict.fromkeys(match[1] for line in file.opening.split("\n") if (match := _FIELD.match(line)))
    likely = _EXAMPLE_MARKERS if "lx" in markers else _TEXT_MARKERS
    if chosen := next((marker for marker in likely if marker in markers), None):
        return chosen
    raise CorsimError(f"{file.where}: cannot tell which tier is the text; give --text-field one of: {listing(markers)}")


def _stream(file: CorpusFile, wanted: str) -> Iterator[str | Start]:
    """An interlinear record that is too long for a line repeats its tiers, so its parts are joined."""
    seen: Counter[str] = Counter()
    fields: dict[str, str] | None = None  # those of a text, until its first record
    gap = ""  # what comes before the tier's next line
    has_texts = _has_texts(file.opening)
    for marker, value in _fields(file):
        seen[marker] += 1
        if marker == "id" and has_texts:
            fields, gap = {}, ""
            yield Start(value or f"{file.name}:{seen[marker]}", fields)
        elif marker == "ref":
            fields = None
            gap = "\n" if gap else ""
        if marker == wanted and value:
            file.account.choose(f"the tier \\{wanted}", "line")
            yield gap + _STYLE.sub("", value)
            fields = None
            gap = " " if seen["ref"] else "\n"
        elif marker not in _HEADER_MARKERS and fields is not None and len(value) <= _LONGEST_FIELD:
            fields[marker] = value
        elif marker not in _HEADER_MARKERS and value:
            file.account.leave_out("line", "of other tiers")
    if not seen[wanted]:
        raise file.no_such_field("tier", seen)


def _has_texts(opening: str) -> bool:
    """Where the first record comes before any \\id, that is a tier, such as the numbers of its morphemes."""
    first = re.search(r"^\\(id|ref|lx)\s", opening, re.MULTILINE)
    return first is None or first[1] == "id"


def _fields(file: CorpusFile) -> Iterator[tuple[str, str]]:
    """Each marker with its value, which runs until the next marker."""
    marker, lines = "_sh", [""]
    for line in file.lines():
        if match := _FIELD.match(line):
            yield marker, " ".join(lines).strip()
            marker, lines = match[1], [line[match.end() :]]
        else:
            lines.append(line)
    yield marker, " ".join(lines).strip()
