"""--fold: differences of spelling that the user asks to ignore."""

import unicodedata

import regex

from corsimtools.text.normalization import NUMBER, SENTENCE_END
from corsimtools.text.spelling.characters import nfc

# Accents, points and tone marks, which writers may leave out. The vowel signs and viramas of Brahmic scripts, Thaana's
# vowels and kana's voice marks are letters, and stay.
_OPTIONAL_MARK = (
    r"(?V1)[[\p{Mn}&&[\p{InSC=Other}\p{InSC=Nukta}\p{InSC=Cantillation_Mark}]]"
    r"--[\p{Thaana}\p{Thai}\p{Lao}\p{Khmer}\p{Tibetan}\u3099\u309a]]"
)
_ROUNDS = 10  # `aa=a` halves a run of letters in each round, and no word is longer than 2 ** 10


class Folding:
    def __init__(self, pairs: dict[str, str], marks: bool) -> None:
        self._marks = marks
        self._pairs = {**pairs, NUMBER: NUMBER, SENTENCE_END: SENTENCE_END}
        self._pattern = regex.compile("|".join(map(regex.escape, sorted(self._pairs, key=len, reverse=True))))

    def apply(self, text: str) -> str:
        """Fold until nothing is left to fold, since one change may make room for another."""
        for _ in range(_ROUNDS):
            folded = self._pattern.sub(lambda found: self._pairs[found[0]], text)
            if self._marks and not folded.isascii():
                folded = regex.sub(_OPTIONAL_MARK, "", unicodedata.normalize("NFD", folded))
            folded = nfc(folded)
            if folded == text:
                break
            text = folded
        return text
