"""Tells text with a few bad bytes from text in another encoding."""

import re
from collections.abc import Iterator

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.reading import DAMAGED

_MOSTLY_DAMAGED = 0.15  # of the characters, as when a script other than Latin is read in the wrong encoding
_ACCENTED_SHARE = 0.002  # of the characters; few languages with accents have fewer
_FEWEST_ACCENTED = 5
_SAFE_LEAD = 1 << 20  # of sound letters over bad bytes; counting more would only take time


def refusing_other_encodings(pieces: Iterator[str], where: str) -> Iterator[str]:
    """A crawl has a few bad bytes. A file in another encoding has many, and hardly a sound letter outside ASCII."""
    characters = damaged = sound = 0
    for piece in pieces:
        characters += len(piece)
        if piece.isascii():
            yield piece
            continue
        bad = piece.count(DAMAGED)
        damaged += bad
        if sound < damaged + _SAFE_LEAD:
            sound += len(piece) - len(piece.encode("ascii", "ignore")) - bad
        if bad and damaged > sound and (damaged > _MOSTLY_DAMAGED * characters or _look_like_letters(piece)):
            raise CorsimError(
                f"{where}: the encoding is not UTF-8; name it with --encoding (such as windows-1251 or latin1), "
                "or give --encoding utf-8 to drop the damaged words"
            )
        yield piece


def _look_like_letters(piece: str) -> bool:
    """Bad bytes that stand singly among letters, and often, are accented letters of a legacy encoding."""
    single = len(re.findall(f"(?<![^a-zA-Z\\s]){DAMAGED}[a-z]|[a-zA-Z]{DAMAGED}(?!{DAMAGED})", piece))
    return single >= max(_FEWEST_ACCENTED, _ACCENTED_SHARE * len(piece))
