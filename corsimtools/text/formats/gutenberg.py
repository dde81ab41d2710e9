"""Project Gutenberg's header and licence, which are in English whatever the book is in."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from corsimtools.text.formats.account import Account

_TITLE = re.compile(r"(?i)\W*(the )?project gutenberg('s | e-?book| e-?text)|this ebook is for the use of anyone")
_START = re.compile(r"(?i)\s*\*\*\* ?start of (the|this) project gutenberg|\s*\*end\*? ?the small print")
_END = re.compile(r"(?i)\s*(\*\*\* ?)?end of (the |this )?project gutenberg")
_LAST_LINE = re.compile(r"(?i).*newsletter to hear about new ebooks")
_OF_THE_LICENCE = re.compile(r"(?i)gutenberg|e-?books?\b|full license|terms of use")
_CREDIT = re.compile(r"(?i)(produced|transcribed|(this )?e-?(text|book) (was )?(prepared|produced)) (by|from) ")
_FIELD = re.compile(r"^(Title|Author): +(.*\S)", re.MULTILINE)
_HEADER_CHARACTERS = 3000
_LONGEST_CREDIT = 8  # lines
_LONGEST = 1000  # lines; the licence has about 370


def header_fields(opening: str) -> dict[str, str]:
    """The title and the author, if the text is one of the Project's."""
    if not _TITLE.match(opening):
        return {}
    return {name.lower(): value for name, value in _FIELD.findall(opening, 0, _HEADER_CHARACTERS)}


def without_boilerplate(pieces: Iterable[str], account: Account) -> Iterator[str]:
    """The pieces end with lines. Lines that may be boilerplate are held until a marker says that they are."""
    held: list[str] = []
    for piece in pieces:
        if not held and "Project Gutenberg" not in piece and "PROJECT GUTENBERG" not in piece:
            yield piece
            continue
        lines = deque(piece.splitlines(keepends=True))
        while lines:
            line = lines.popleft()
            if not held and not (_TITLE.match(line) or _END.match(line) or _START.match(line)):
                yield line
                continue
            held.append(line)
            if _START.match(line):
                _leave_out(held + _take_credits(line, lines), account)
                held = []
            elif _LAST_LINE.match(line) or len(held) > _LONGEST:
                yield from _after_the_licence(held, account)
                held = []
    yield from _after_the_licence(held, account)


def _take_credits(marker: str, lines: deque[str]) -> list[str]:
    """The rest of a marker that is wrapped, and the paragraph after it if that names the volunteers."""
    taken = []
    if lines and not marker.rstrip().endswith("*") and lines[0].rstrip().endswith("***"):
        taken.append(lines.popleft())
    while lines and lines[0].isspace():
        taken.append(lines.popleft())
    paragraph = list(takewhile(str.strip, islice(lines, _LONGEST_CREDIT + 1)))
    if paragraph and len(paragraph) <= _LONGEST_CREDIT and _CREDIT.match(paragraph[0]):
        taken += [lines.popleft() for _ in paragraph]
    return taken


def _after_the_licence(held: list[str], account: Account) -> list[str]:
    """Newer books end without a licence, and another text may have been joined on."""
    if not any(map(_END.match, held)):
        return held
    end = max(at for at, line in enumerate(held, 1) if _OF_THE_LICENCE.search(line))
    _leave_out(held[:end], account)
    return held[end:]


def _leave_out(lines: list[str], account: Account) -> None:
    account.leave_out("line", "of Project Gutenberg's header and licence", sum(not line.isspace() for line in lines))
