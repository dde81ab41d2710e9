"""What --text-field takes from XML: the elements of a name, an attribute of the words, or one side of each choice."""

from collections.abc import Mapping

from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.markup.lines import Lines
from corsimtools.text.formats.markup.parsing import local_name
from corsimtools.text.formats.markup.rules import SECOND_CHOICES, TOKENS
from corsimtools.text.formats.scraps import plain_lemma

_LEMMAS = ("lemma", "lem", "hw")  # in TEI, OPUS and the BNC
_MOST_NAMES = 200  # kept for the message that lists them


class Selection:
    def __init__(self, file: CorpusFile) -> None:
        self._file = file
        given = local_name(file.options.text_field or "").lstrip("@")
        self._wants_original = given in SECOND_CHOICES
        self.field = "" if self._wants_original else given
        self.takes_text = not self.field
        self._keys = _LEMMAS if self.field == "lemma" else (self.field,)
        self._depth: int | None = None  # of the chosen element that is open
        self._seen: dict[str, None] = {}
        self._found = False

    def is_second_choice(self, is_original: bool) -> bool:
        self._found = self._found or (self._wants_original and is_original)
        return is_original != self._wants_original

    def start(self, name: str, attributes: Mapping[str, str], depth: int, lines: Lines) -> None:
        if not self._file.options.text_field:
            return
        if len(self._seen) < _MOST_NAMES:
            self._seen[name] = None
        if name == self.field and self._depth is None:
            self._depth, self.takes_text, self._found = depth, True, True
            self._file.account.choose("the text", f"<{name}> element")
        elif name in TOKENS and self.field and not self.takes_text:
            self._take_attribute(name, {local_name(key): value for key, value in attributes.items()}, lines)

    def end(self, depth: int, lines: Lines) -> None:
        if depth == self._depth:
            self._depth, self.takes_text = None, False
            lines.end_word()

    def check(self) -> None:
        if self._file.options.text_field and not self._found:
            raise self._file.no_such_field("element or attribute of words", self._seen)

    def _take_attribute(self, name: str, values: dict[str, str], lines: Lines) -> None:
        if len(self._seen) < _MOST_NAMES:
            self._seen |= dict.fromkeys(values)
        if value := next((values[key] for key in self._keys if key in values), None):
            self._found = True
            self._file.account.choose(f"the attribute '{self.field}'", "word")
            lines.add(plain_lemma(value) if self.field == "lemma" else value)
        elif name != "pc":
            self._file.account.leave_out("word", f"with no {self.field}")
