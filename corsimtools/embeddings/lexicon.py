"""Finds a model's rows for words and phrases as users write them."""

from collections.abc import Sequence

from corsimtools.base.errors import counted, remark
from corsimtools.embeddings.keys import (
    CONCEPTS,
    TAGGED,
    KeyStyle,
    check_one_language,
    key_style,
    tagged_like,
    word_class,
)
from corsimtools.text.normalization import Normalization
from corsimtools.text.spelling.tokenizer import Tokenizer

Phrase = tuple[str, ...]


class Lexicon:
    """Unless they are `normalized` already, a model's words may keep case, or be in another Unicode form."""

    def __init__(self, name: str, words: list[str], normalization: Normalization, normalized: bool) -> None:
        self.name, self.normalization, self.style = name, normalization, key_style(words)
        if self.style is CONCEPTS and not normalization.lang:
            check_one_language(words, name)
        are_spellings = normalized and not self.style
        self.spellings = words if are_spellings else spell_keys(words, self.style, normalization)
        self.index = first_rows(self.spellings)
        if not are_spellings:
            self.index |= first_rows(self._exact_keys(words))
        if self.style is TAGGED:
            self.index |= first_rows(list(map(tagged_like, self.spellings, words)))

    def phrases(self, entries: Sequence[str]) -> list[Phrase]:
        """For each entry, the one key that stands for it, or else its normalised words, known or not."""
        tokenizer = Tokenizer(self.normalization)
        phrases, joined = [], 0
        for entry, spelt, words in zip(entries, tokenizer.respell(entries), tokenizer.entries(entries), strict=True):
            if entry in self.index:
                phrases.append((entry,))
            elif self.style is TAGGED and word_class(entry):
                phrases.append((tagged_like(spell_keys([entry], TAGGED, self.normalization)[0], entry),))
            elif spelt in self.index:
                phrases.append((spelt,))
            elif len(words) > 1 and "_".join(words) in self.index:
                phrases.append(("_".join(words),))
                joined += 1
            else:
                phrases.append(words)
        if self.style:
            remark(f"{self.name}: its keys have {self.style.description}, which words match with or without")
        if joined:
            remark(f"{self.name}: matched {counted(joined, 'phrase')} to keys that join their words with _")
        return phrases

    def _exact_keys(self, words: list[str]) -> list[str]:
        if self.style is None:
            return words
        return [word if spelling else "" for word, spelling in zip(words, self.spellings, strict=True)]


class KeyFilter:
    """Says which keys of a foreign file, read a block at a time, some entries could need."""

    def __init__(self, entries: Sequence[str], normalization: Normalization) -> None:
        tokenizer = Tokenizer(normalization)
        self._needed = {*entries, *tokenizer.respell(entries)}
        for words in tokenizer.entries(entries):
            self._needed.update(words, ["_".join(words)])
        self._needed.discard("")
        self._normalization = normalization
        self._first_keys: list[str] = []

    def __call__(self, keys: list[str]) -> list[int]:
        self._first_keys = self._first_keys or keys
        style = key_style(self._first_keys)
        spellings = spell_keys(keys, style, self._normalization)
        return [
            row
            for row, spelling in enumerate(spellings)
            if spelling and (spelling in self._needed or keys[row] in self._needed)
        ]


def spell_keys(keys: Sequence[str], style: KeyStyle | None, normalization: Normalization) -> list[str]:
    """Each key's word, as the normaliser spells it; empty for a key that is no word."""
    return Tokenizer(normalization).respell(style.words(keys, normalization.lang) if style else keys)


def first_rows(keys: list[str]) -> dict[str, int]:
    """Words run from the commonest, so where two share a key, it goes to the commoner."""
    rows = dict(zip(reversed(keys), range(len(keys) - 1, -1, -1), strict=True))
    rows.pop("", None)
    return rows
