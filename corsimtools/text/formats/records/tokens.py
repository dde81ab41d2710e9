"""Tables with a row for each token and a column that names its sentence, as Kaggle, spaCy and UDPipe write them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from corsimtools.base.tables.sheets import column_key
from corsimtools.text.formats.cells import count_letters, is_prose
from corsimtools.text.formats.records.fields import Record

WORD_HEADINGS = ("word", "form", "token")
_SENTENCE_HEADINGS = ("sentenceid", "sentid", "sentenceidx", "sentenceno", "sentencenumber", "sent", "sentence")
_DOCUMENT_HEADINGS = ("docid", "documentid")  # sentences may be numbered anew in each


class TokenTable(NamedTuple):
    word: str  # the names of these two columns
    sentence: str

    def records(self, rows: Iterable[Record], sample: Sequence[Record], column: str) -> Iterator[Record]:
        """A record for each sentence: its cells of the column, and those that all its rows share."""
        sentences = list(self.sentences(sample))
        shared = [name for name in sample[0] if all(_is_shared(name, sentence) for sentence in sentences)]
        for sentence in self.sentences(rows):
            fields = {name: sentence[0].get(name, "") for name in shared}
            yield fields | {column: " ".join(row.get(column, "") for row in sentence)}

    def sentences(self, rows: Iterable[Record]) -> Iterator[list[Record]]:
        """A sentence may be named in all its rows, or only in its first."""
        place: list[str] = []
        names: list[str] = []

        def sentence_of(row: Record) -> list[str]:
            nonlocal place, names
            names = names or [self.sentence, *(name for name in row if column_key(name) in _DOCUMENT_HEADINGS)]
            if row.get(self.sentence):
                place = [row.get(name, "") for name in names]
            return place

        return (list(sentence) for _, sentence in groupby(rows, sentence_of))


def headed_as_tokens(names: Iterable[str]) -> TokenTable | None:
    by_key = {column_key(name): name for name in names}
    words = [by_key[key] for key in WORD_HEADINGS if key in by_key]
    sentences = [by_key[key] for key in _SENTENCE_HEADINGS if key in by_key]
    return TokenTable(words[0], sentences[0]) if words and sentences else None


def find_token_table(names: list[str], sample: Sequence[Record]) -> TokenTable | None:
    """A list of words with their examples has the same headings, but most of its text is in the examples."""
    table = headed_as_tokens(names)
    if table is None or 2 * len(list(table.sentences(sample))) > len(sample):
        return None
    in_words = sum(count_letters(row.get(table.word, "")) for row in sample)
    for name in names:
        phrases = filter(is_prose, {row.get(name, "") for row in sample})
        if sum(map(count_letters, phrases)) > 2 * in_words:
            return None
    return table


def _is_shared(name: str, sentence: list[Record]) -> bool:
    return all(row.get(name, "") in ("", sentence[0].get(name)) for row in sentence)
