"""Text as it is put together from a parser's pieces, where a gap is written only between two words."""

from corsimtools.text.formats.corpus_file import Start

_HYPHENS = "-\u00ad\u2010\u00ac\u2e17"
_LONGEST_WAIT = 8  # blocks for which a document is held back, in case its fields come after its text


class Lines:
    def __init__(self) -> None:
        self.pieces: list[str | Start] = []
        self._gap = ""
        self._in_line = self._joining = False
        self._waited = 0

    def add(self, text: str, keep_line_ends: bool = False) -> None:
        words = text.strip()
        before, _, after = text.partition(words) if words else (text, "", "")
        if before:
            self._part(keep_line_ends and "\n" in before)
        if not words:
            return
        if "\n" in words and not keep_line_ends:
            words = _unwrapped(words)
        self.pieces.append(self._gap + words if self._in_line else words)
        self._gap, self._in_line, self._joining = "", True, False
        if after:
            self._part(keep_line_ends and "\n" in after)

    def end_word(self) -> None:
        self._joining = False
        self._gap = self._gap or " "

    def end_line(self) -> None:
        if self._in_line:
            self.pieces.append("\n")
        self._gap, self._in_line, self._joining = "", False, False

    def end_printed_line(self) -> None:
        """It ends no sentence. After a hyphen it is kept, so that the rules of spelling can mend the word."""
        if self._ends_in_hyphen():
            self._gap = "\n"
        else:
            self.end_word()

    def join(self) -> None:
        """The word goes on, without the white space or the hyphen here."""
        if self._ends_in_hyphen():
            self.pieces[-1] = str(self.pieces[-1])[:-1].rstrip()
        self._gap, self._joining = "", True

    def start_document(self, start: Start) -> None:
        self.end_line()
        self.pieces.append(start)
        self._waited = 0

    def take(self) -> list[str | Start]:
        """What is finished. That is all before the last document or, if that is a long one, all but the last piece."""
        starts = (at for at in reversed(range(len(self.pieces))) if isinstance(self.pieces[at], Start))
        end = next(starts, None)
        self._waited += 1
        if end is None or self._waited > _LONGEST_WAIT:
            end = -1
        finished, self.pieces = self.pieces[:end], self.pieces[end:]
        return finished

    def _part(self, ends_line: bool) -> None:
        if ends_line and not self._joining:
            self.end_line()
        elif not self._joining:
            self.end_word()

    def _ends_in_hyphen(self) -> bool:
        last = self.pieces[-1] if self._in_line else ""
        return isinstance(last, str) and last.endswith(tuple(_HYPHENS))


def _unwrapped(text: str) -> str:
    lines = [line for line in map(str.strip, text.split("\n")) if line]
    return "".join(line + ("\n" if line[-1] in _HYPHENS else " ") for line in lines[:-1]) + lines[-1]
