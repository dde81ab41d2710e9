"""Tells text with a few bad bytes from text in another encoding."""

import re
from collections.abc import Iterator

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.reading import DAMAGED
from corsimtools.base.files.sources import label


def refusing_other_encodings(pieces: Iterator[str], path: str) -> Iterator[str]:
    """A crawl has a few bad bytes. A file in another encoding has many, and hardly a sound letter outside ASCII."""
    characters = damaged = sound = 0
    for piece in pieces:
        characters += len(piece)
        bad = piece.count(DAMAGED)
        damaged += bad
        sound += len(piece) - len(piece.encode("ascii", "ignore")) - bad
        if bad and damaged > sound and (damaged > 0.15 * characters or _look_like_letters(piece)):
            raise CorsimError(
                f"{label(path)}: the encoding is not UTF-8; name it with --encoding (such as windows-1251 or latin1), "
                "or give --encoding utf-8 to drop the damaged words"
            )
        yield piece


def _look_like_letters(piece: str) -> bool:
    """Bad bytes that stand singly among letters, and often, are accented letters of a legacy encoding."""
    single = len(re.findall(f"(?<![^a-zA-Z\\s]){DAMAGED}[a-z]|[a-zA-Z]{DAMAGED}(?!{DAMAGED})", piece))
    return single >= max(5, 0.002 * len(piece))
