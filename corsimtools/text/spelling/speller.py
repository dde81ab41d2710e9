"""One spelling for each word: its case, its language's letters, its apostrophes, and what --fold ignores."""

import unicodedata

import regex

from corsimtools.text.normalization import MARKS, Normalization
from corsimtools.text.spelling.alphabets import DOTLESS_I, STAND_INS, alphabet_of
from corsimtools.text.spelling.apostrophes import fold_apostrophes
from corsimtools.text.spelling.characters import nfc, one_encoding
from corsimtools.text.spelling.folding import Folding

_DOT_ABOVE = "\u0307"
_SIGMA, _FINAL_SIGMA = "\u03c3", "\u03c2"
_AFTER_MEDIAL_SIGMA = r"[\p{L}\p{M}]|'\p{L}"


class Speller:
    def __init__(self, settings: Normalization) -> None:
        self._settings = settings
        self._alphabet = alphabet_of(settings.lang)
        self._stand_ins = [
            pair for letter in sorted(self._alphabet & STAND_INS.keys()) for pair in self._stand_ins_for(letter)
        ]
        self._folding = self._make_folding() if settings.fold else None

    def words(self, text: str) -> str:
        """Respell whole words, which are in one encoding already."""
        text = self._letters(self._apostrophes(text))
        if self._folding:
            text = self._apostrophes(one_encoding(self._folding.apply(text)))
        if _SIGMA in text or _FINAL_SIGMA in text:
            text = regex.sub(f"{_FINAL_SIGMA}(?={_AFTER_MEDIAL_SIGMA})", _SIGMA, text)
            text = regex.sub(rf"{_SIGMA}(?<=\p{{Greek}}\p{{M}}*.)(?!{_AFTER_MEDIAL_SIGMA})", _FINAL_SIGMA, text)
        return text

    def fragments(self, text: str) -> str:
        """Respell parts of words, such as character n-grams, whose ends need not be a word's."""
        text = self._letters(text)
        return self._folding.apply(text) if self._folding else text

    def _apostrophes(self, text: str) -> str:
        return fold_apostrophes(text, self._alphabet, self._settings.word_chars)

    def _letters(self, text: str) -> str:
        if not self._settings.keep_case:
            cased = text
            text = text.replace("I", DOTLESS_I) if DOTLESS_I in self._alphabet else text
            text = text.lower()
            if _DOT_ABOVE in text:  # as İ leaves it
                text = regex.sub(f"(?<=i){_DOT_ABOVE}+", "", text)
            text = text if text == cased else nfc(text)
        before = text
        for stand_in, pattern, letter in self._stand_ins:
            if stand_in in text:
                text = regex.sub(pattern, letter, text)
        return text if text == before else one_encoding(text)

    def _stand_ins_for(self, letter: str) -> list[tuple[str, str, str]]:
        """Each look-alike of a letter, the pattern of where it stands for the letter, and the letter."""
        pairs = [(stand_in, letter) for stand_in in STAND_INS[letter].split()]
        if self._settings.keep_case:
            pairs += [(stand_in.upper(), letter.upper()) for stand_in, _ in pairs if stand_in.upper() != stand_in]
        script = _script(letter)
        return [(stand_in, _where_it_stands_in(stand_in, script), letter) for stand_in, letter in pairs]

    def _make_folding(self) -> Folding:
        """Pairs are spelt as the text is. Where capitals are kept, `v=u` also means `V=U`."""
        folds = self._settings.fold.split(",")
        pairs = dict(self._letters(one_encoding(fold)).split("=") for fold in folds if fold != MARKS)
        capitals: dict[str, str] = {}
        if self._settings.keep_case:
            for case in (str.upper, str.capitalize):
                capitals |= {case(old): case(new) for old, new in pairs.items() if case(old).lower() == old}
        return Folding({old: new for old, new in (capitals | pairs).items() if old}, MARKS in folds)


def _script(char: str) -> str:
    """The first word of a letter's name is its script."""
    return unicodedata.name(char).split()[0].replace("MODIFIER", "LATIN")


def _where_it_stands_in(stand_in: str, script: str) -> str:
    """Anywhere, if it is of the letter's script. A sign counts before a letter, and all else among that script's."""
    own = regex.escape(stand_in)
    if _script(stand_in[0]) == script:
        return own
    if not stand_in.isalnum():
        return rf"{own}(?=\p{{{script}}})"
    foreign = rf"[[\p{{L}}\p{{N}}]--\p{{{script}}}]"
    return rf"(?V1){own}(?<!{foreign}\p{{M}}*.)(?!\p{{M}}*{foreign})(?:(?<=\p{{{script}}}\p{{M}}*.)|(?=\p{{{script}}}))"
