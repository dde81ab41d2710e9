"""USFM scripture: a line for each verse, and a document for each chapter. What editors added is left out."""

import re
from collections.abc import Iterator
from functools import lru_cache

from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile, Start
from corsimtools.text.formats.markup.loose_tags import attributes_of

_OPENING = re.compile(r"\\(id\s+[A-Z1-4][A-Z0-9]{2}\b|(usfm|[cv])\s\d|(mt|[sqp])\d?\s)", re.IGNORECASE)
_PROOF = re.compile(r"\\(v\s+\d|(mt\d?|toc\d|ide|usfm)\s)")
_TOOLBOX = re.compile(r"^\\(tx|ref|lx) ", re.MULTILINE)
_TOKEN = re.compile(r"\\\+?([a-z]*+)\d*+(-[se])?(\*|\s?)|([^\\]++)", re.IGNORECASE)
_TEXT_PARAGRAPHS = re.compile(r"p[omrcih]?|pm[ocr]|m|mi|nb|cls|q[rcmd]?|b|d|l[hfi]|lim|tr|t[hc][rc]?|lit|pb")
_OTHER_PARAGRAPHS = {
    ("heading", ""): re.compile(r"mte?|ms|mr|s[rpd]?|r|qa|cl|cd"),
    ("line", "of introduction"): re.compile(r"i(mte?|s|p[iqr]?|m[iq]?|q|b|li|ot?|ex|e)"),
    ("line", "of identification"): re.compile(r"ide?|usfm|sts|rem|restore|h|toca?|cp|periph"),
}
_NOTES = {"f": "note", "fe": "note", "ef": "note", "esb": "note", "fig": "figure"}
_NOTES |= dict.fromkeys(("x", "ex", "rq"), "cross-reference") | dict.fromkeys(("va", "vp", "ca"), "other number")
PERIPHERAL_BOOKS = re.compile(r"FRT|INT|BAK|GLO|CNC|TDX|NDX|OTH")
_WITH_ATTRIBUTES = ("w", "rb", "jmp", "ref", "milestone")  # elsewhere a bar is text, as where it stands for a danda


def recognises(file: CorpusFile) -> bool:
    return bool(_OPENING.match(file.opening) and _PROOF.search(file.opening)) and not _TOOLBOX.search(file.opening)


def read(file: CorpusFile) -> Iterator[Document]:
    return file.documents(_Scripture(file).stream())


@lru_cache(maxsize=256)
def added_by_editors(marker: str) -> tuple[str, str] | None:
    """What such a note or paragraph is counted as, if it is no scripture. The marker is without its digits."""
    if marker in _NOTES:
        return _NOTES[marker], ""
    return next((kind for kind, markers in _OTHER_PARAGRAPHS.items() if markers.fullmatch(marker)), None)


class _Scripture:
    def __init__(self, file: CorpusFile) -> None:
        self._file = file
        self._attribute = None if file.options.text_field == "text" else file.options.text_field
        self._attributes_seen = {"text": None}
        self._output: list[str | Start] = []
        self._book = file.name
        self._marker = ""  # the one just before the text, if it opens something
        self._note = ""  # the marker of the note that is open
        self._is_scripture = True
        self._line: list[str] = []

    def stream(self) -> Iterator[str | Start]:
        for line in self._file.lines():
            for name, milestone, ending, text in _TOKEN.findall(line.replace("\ufeff", "") + " "):
                if text:
                    self._text(text)
                elif milestone:
                    self._marker = "milestone"
                elif ending == "*" or name == "esbe":
                    self._close(name)
                else:
                    self._open(name.lower())
            yield from self._output
            self._output.clear()
        self._end_line()
        yield from self._output
        if self._attribute and self._attribute not in self._attributes_seen:
            raise self._file.no_such_field("attribute of words", self._attributes_seen)

    def _open(self, marker: str) -> None:
        self._marker = marker
        if marker in ("id", "c", "v"):
            self._end_line()
            self._note, self._is_scripture = "", marker == "v"
        elif self._note == "esb" or (self._note and not _TEXT_PARAGRAPHS.fullmatch(marker)):
            return
        elif marker in _NOTES:
            self._note = marker
            self._file.account.leave_out(_NOTES[marker])
        elif _TEXT_PARAGRAPHS.fullmatch(marker):
            self._is_scripture = not PERIPHERAL_BOOKS.fullmatch(self._book)
            self._note = ""  # one that was never closed ends with its paragraph
            self._line.append(" ")
        elif kind := added_by_editors(marker):
            self._is_scripture = False
            self._file.account.leave_out(*kind)

    def _close(self, marker: str) -> None:
        self._marker = ""
        if marker == self._note or marker == "esbe":
            self._note = ""

    def _text(self, text: str) -> None:
        marker, self._marker = self._marker, ""
        if marker in ("id", "c", "v"):
            number, _, text = text.replace("\t", " ").replace("\xa0", " ").lstrip().partition(" ")
            self._number(marker, number)
        if self._note or not self._is_scripture:
            return
        words, attributes = text, ""
        if marker in _WITH_ATTRIBUTES or '="' in text:
            words, _, attributes = text.partition("|")
        if self._attribute:
            words = self._value(attributes) if marker == "w" else " "
        self._line.append(words)

    def _number(self, marker: str, number: str) -> None:
        if marker == "id":
            self._book = number.upper()
            self._output.append(Start(self._book, {"book": self._book}))
            if PERIPHERAL_BOOKS.fullmatch(self._book):
                self._file.account.leave_out("book", "of front or back matter")
        elif marker == "c":
            self._output.append(Start(f"{self._book} {number}", {"book": self._book, "chapter": number}))
            self._is_scripture = True

    def _value(self, attributes: str) -> str:
        """A word's first attribute may go without its name, which is `lemma`."""
        values = attributes_of(attributes) if "=" in attributes or not attributes else {"lemma": attributes}
        self._attributes_seen |= dict.fromkeys(values)
        if self._attribute not in values:
            self._file.account.leave_out("word", f"with no {self._attribute}")
        return values.get(self._attribute or "", "") + " "

    def _end_line(self) -> None:
        if words := "".join(self._line).replace("~", " ").replace("//", " ").split():
            self._output.append(" ".join(words) + "\n")
        self._line.clear()
