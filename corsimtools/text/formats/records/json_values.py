"""JSON values one after another, from text of any length."""

import json
import re
from collections.abc import Iterator
from typing import Any

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.reading import DAMAGED, MAX_LINE

_SPACE = re.compile(r"[\s\x1e\ufeff]*")  # files that were joined with cat may each have a byte order mark
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_LONGEST_LITERAL = 40  # an error nearer than this to the end of the text so far may only mean that more is to come
_DECODER = json.JSONDecoder(strict=False)  # people leave line ends inside strings


class JsonText:
    def __init__(self, pieces: Iterator[str], where: str) -> None:
        self._pieces, self._where = pieces, where
        self._text, self._at, self._lines_before = "", 0, 0

    def peek(self) -> str:
        """The next character after any white space; nothing at the end."""
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def take(self, sign: str) -> bool:
        """Pass over the sign if it comes next."""
        if self.peek() != sign:
            return False
        self._at += 1
        return True

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                may_go_on = error.msg.startswith("Unterminated") or error.pos > len(self._text) - _LONGEST_LITERAL
                if not (may_go_on and self._read_more()):
                    raise self._error(error.msg, error.pos) from error
            except (ValueError, RecursionError) as error:
                raise self._error("a value is too long or too deeply nested") from error
            else:
                if end < len(self._text) or not self._read_more():  # a number may go on
                    self._at = end
                    return value

    def items(self) -> Iterator[Any]:
        """Those of the array whose bracket has just been taken."""
        while not self.take("]"):
            yield self.value()
            if not self.take(",") and self.peek() != "]":
                raise self._error("a comma or a bracket is missing")

    def _error(self, problem: str, place: int | None = None) -> CorsimError:
        line = self._lines_before + self._text.count("\n", 0, self._at if place is None else place) + 1
        return CorsimError(f"{self._where}, line {line}: is not JSON, or is cut off ({problem.removesuffix(' at')})")

    def _read_more(self) -> bool:
        """At least double what is unread, so that a long value is parsed only a few times."""
        unread = len(self._text) - self._at
        if unread > MAX_LINE:
            raise CorsimError(f"{self._where}: has a value of over {MAX_LINE:,} characters; save it as JSON Lines")
        more, size = [], 0
        for piece in self._pieces:
            more.append(piece)
            size += len(piece)
            if size > unread:
                break
        if size:
            self._lines_before += self._text.count("\n", 0, self._at)
            self._text, self._at = self._text[self._at :] + "".join(more), 0
        return size > 0


def without_surrogates(record: dict[str, str]) -> dict[str, str]:
    """Half of an emoji, as is left where a tweet was cut short, cannot be written as UTF-8."""
    try:
        "".join([*record, *record.values()]).encode()
    except UnicodeEncodeError:
        return {_LONE_SURROGATE.sub(DAMAGED, name): _LONE_SURROGATE.sub(DAMAGED, text) for name, text in record.items()}
    return record
