"""Project Gutenberg's header and licence, which are in English whatever the book is in."""

import re
from collections.abc import Iterable, Iterator

from corsimtools.text.formats.account import Account

_TITLE = re.compile(r"(?i)\W*(the )?project gutenberg('s | e-?book| e-?text)|this ebook is for the use of anyone")
_START = re.compile(r"(?i)\s*\*\*\* ?start of (the|this) project gutenberg|\s*\*end\*? ?the small print")
_END = re.compile(r"(?i)\s*(\*\*\* ?)?end of (the |this )?project gutenberg")
_LAST_LINE = re.compile(r"(?i).*newsletter to hear about new ebooks")
_LONGEST = 1000  # lines; the licence has about 370


def without_boilerplate(pieces: Iterable[str], account: Account) -> Iterator[str]:
    """The pieces end with lines. Lines that may be boilerplate are held until a marker says that they are."""
    held: list[str] = []
    is_licence = False
    for piece in pieces:
        if not held and "Project Gutenberg" not in piece and "PROJECT GUTENBERG" not in piece:
            yield piece
            continue
        for line in piece.splitlines(keepends=True):
            if not held and not (_TITLE.match(line) or _END.match(line) or _START.match(line)):
                yield line
                continue
            held.append(line)
            is_licence = is_licence or bool(_END.match(line))
            if _START.match(line) or (is_licence and _LAST_LINE.match(line)):
                _leave_out(held, account)
                held, is_licence = [], False
            elif len(held) > _LONGEST:
                yield from held
                held, is_licence = [], False
    if is_licence:
        _leave_out(held, account)
    else:
        yield from held


def _leave_out(lines: list[str], account: Account) -> None:
    account.leave_out("line", "of Project Gutenberg's header and licence", sum(not line.isspace() for line in lines))
