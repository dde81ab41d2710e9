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
from corsimtools.text.normalization import NUMBER, Normalization
from corsimtools.text.spelling.tokenizer import Tokenizer

Phrase = tuple[str, ...]
Pairs = list[tuple[str, str]]


class Lexicon:
    """Unless today's rules `normalized` them, a model's words may keep case, or be in another Unicode form."""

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
        phrases = list(map(self._phrase, entries, tokenizer.respell(entries), tokenizer.entries(entries)))
        respelt = [(entry, phrase) for entry, phrase in zip(entries, phrases, strict=True) if phrase != (entry,)]
        if self.style:
            remark(f"{self.name}: its keys have {self.style.description}, which words need not have to match")
        if joined := sum(len(phrase) == 1 and "_" in phrase[0] and " " in entry for entry, phrase in respelt):
            remark(f"{self.name}: matched {counted(joined, 'phrase')} to keys that join their words with _")
        numbers = [entry for entry, phrase in respelt if phrase == (NUMBER,)]
        if numbers and NUMBER in self.index:
            remark(f"{self.name}: knows all numbers as the one word {NUMBER}, which stands in for {numbers[0]}")
        return phrases

    def with_tags(self, pairs: Pairs, tags: Pairs | None) -> Pairs:
        """A gold file's pairs with their parts of speech put back, if the model has those too."""
        if self.style is not TAGGED or tags is None:
            return pairs
        return [
            (_tagged(first, first_tag), _tagged(second, second_tag))
            for (first, second), (first_tag, second_tag) in zip(pairs, tags, strict=True)
        ]

    def _phrase(self, entry: str, spelt: str, words: Phrase) -> Phrase:
        for key in (entry, spelt):
            if key in self.index:
                return (key,)
        if self.style is TAGGED and word_class(entry):
            return (tagged_like(spell_keys([entry], TAGGED, self.normalization)[0], entry),)
        joined = "_".join(words)
        return (joined,) if joined in self.index else words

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


def _tagged(word: str, tag: str) -> str:
    return f"{word}_{tag.upper()}" if tag else word
