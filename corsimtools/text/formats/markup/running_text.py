"""Running text out of a parser's events, by the rules of TEI, HTML or other XML."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from corsimtools.base.errors import CorsimError
from corsimtools.text.formats.corpus_file import CorpusFile, Start
from corsimtools.text.formats.markup.lines import Lines
from corsimtools.text.formats.markup.outline import Outline
from corsimtools.text.formats.markup.parsing import local_name
from corsimtools.text.formats.markup.rules import CHOICES, SECOND_CHOICES, TOKENS, XML, Ending, Rules
from corsimtools.text.formats.markup.selection import Selection
from corsimtools.text.formats.scraps import without_html

_MAX_DEPTH = 2000  # libxml2 searches all open elements at each stray end tag of HTML
_PRINTED_BREAKS = ("lb", "pb", "cb")
_EDITORS_DIVISIONS = ("apparatus", "bibliography", "contents", "toc")
_BESIDE_AN_EDITION = ("translation", "commentary")


@dataclass(slots=True)
class _Element:
    name: str
    in_line: bool  # whether it is, or is in, an element that is one line
    ending: Ending = Ending.NOTHING
    has_text: bool = False
    is_settled: bool = False  # for a choice: whether one of its alternatives has been taken
    reserve: list[str] | None = None  # for a choice: the text of a second choice, in case there is no first


def _is_indentation(space: str, parent: str) -> bool:
    """Such white space parts no words."""
    return parent in CHOICES or parent == "subst" or (parent in TOKENS and "\n" in space)


class RunningText:
    """A target for lxml's parsers."""

    def __init__(self, file: CorpusFile, rules: Rules, selection: Selection) -> None:
        self._file, self._rules = file, rules
        self._lines = Lines()
        self._outline = Outline(file, rules, self._lines)
        self._selection = selection
        self._open = [_Element("", in_line=False)]
        self._aside = 0  # how deep the parser is in an element that is no running text
        self._aside_text: list[str] | None = None  # where that element's text goes, if it is wanted
        self._has_edition = False
        self._line_may_end = False  # after an unknown element: unless text follows it, it was a block

    def stream(self, pauses: Iterable[None]) -> Iterator[str | Start]:
        for _ in pauses:
            yield from self._joined(self._lines.take())
        self._lines.end_line()
        yield from self._joined(self._lines.pieces)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name, parent = local_name(tag), self._open[-1]
        if len(self._open) + self._aside > _MAX_DEPTH:
            raise CorsimError(f"{self._file.where}: has over {_MAX_DEPTH:,} elements inside each other; close its tags")
        if self._aside:
            self._aside += 1
            self._outline.start_aside(name, attributes)
        elif self._sets_aside(name, attributes, parent):
            self._aside = 1
        else:
            self._enter(name, attributes, parent)

    def data(self, text: str) -> None:
        element = self._open[-1]
        if self._aside:
            if self._aside_text is not None:
                self._aside_text.append(text)
            self._outline.data_aside(text)
        elif not text.isspace():
            element.has_text, self._line_may_end = True, False
            if self._selection.takes_text:
                self._lines.add(text, keep_line_ends=not element.in_line)
        elif not _is_indentation(text, element.name):
            self._lines.add(text, keep_line_ends=element.has_text and not element.in_line)

    def end(self, tag: str) -> None:
        if self._aside:
            self._aside -= 1
            self._outline.end_aside(is_last=not self._aside)
            return
        element = self._open.pop()
        if element.reserve and not element.is_settled and self._selection.takes_text:
            self._lines.add("".join(element.reserve))
        elif element.reserve is not None:
            self._file.account.leave_out("other reading")
        self._end(element.ending)
        self._line_may_end = element.ending is Ending.PERHAPS_LINE
        self._selection.end(len(self._open), self._lines)
        self._outline.end(len(self._open))

    def close(self) -> None:
        """The parser calls it."""

    def _sets_aside(self, name: str, attributes: Mapping[str, str], parent: _Element) -> bool:
        self._aside_text = None
        if name == self._selection.field:
            parent.is_settled = True
            return False
        if (noun := self._left_out_as(name, attributes)) is not None:
            if noun:
                self._file.account.leave_out(noun)
            return True
        if parent.name in CHOICES:
            return self._passes_over_alternative(name, parent)
        among_text = parent.has_text or (parent.in_line and parent.name != "head")
        return self._outline.takes_as_fields(name, among_text)

    def _left_out_as(self, name: str, attributes: Mapping[str, str]) -> str | None:
        if name == "div" and self._rules.documents:
            kind = attributes.get("type")
            self._has_edition = self._has_edition or kind == "edition"
            if kind in _EDITORS_DIVISIONS or (self._has_edition and kind in _BESIDE_AN_EDITION):
                return "editor's section"
        if name == "speaker" and self._rules is XML and attributes:  # in OPUS it holds the speech, not the name
            return None
        return self._rules.left_out.get(name)

    def _passes_over_alternative(self, name: str, choice: _Element) -> bool:
        if choice.is_settled:
            choice.reserve = choice.reserve or []
            return True
        if not self._selection.is_second_choice(name in SECOND_CHOICES):
            choice.is_settled = True
            return False
        if choice.reserve is None:
            self._aside_text = choice.reserve = []
        return True

    def _enter(self, name: str, attributes: Mapping[str, str], parent: _Element) -> None:
        rules = self._rules
        element = _Element(name, in_line=(parent.in_line or name in rules.lines) and name != "pre")
        if name not in _PRINTED_BREAKS:
            element.ending = rules.ending(name, parent.name, parent.has_text, parent.in_line)
            self._end(Ending.LINE if element.ending is Ending.PERHAPS_LINE else element.ending)
        elif attributes.get("break") == "no" or attributes.get("type") == "worddiv":
            self._lines.join()
        else:
            self._lines.end_printed_line()
        self._outline.start(name, attributes, len(self._open))
        self._selection.start(name, attributes, len(self._open), self._lines)
        self._open.append(element)

    def _end(self, ending: Ending) -> None:
        if ending is Ending.LINE or self._line_may_end:
            self._lines.end_line()
            self._line_may_end = False
        elif ending is Ending.WORD:
            self._lines.end_word()

    def _joined(self, pieces: list[str | Start]) -> Iterator[str | Start]:
        for is_text, group in groupby(pieces, lambda piece: isinstance(piece, str)):
            if not is_text:
                yield from group
            else:
                text = "".join(map(str, group))
                yield without_html(text) if self._rules.has_escaped_html else text
