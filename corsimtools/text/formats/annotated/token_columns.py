"""Which column of a tagged token is its word, its lemma or its tag, where the file does not say."""

from collections.abc import Sequence

from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.records.fields import field_given

_SAME_INITIAL_SHARE = 0.5  # of the tokens; prefixes and suppletion change the initial of the rest
_SYNONYMS = {"form": "word", "token": "word", "pos": "tag", "base": "lemma"}


def guess_names(rows: Sequence[list[str]], width: int) -> list[str]:
    """The lemma is the column that is most like the word, and the tag is the first of the others."""
    rows = [row for row in rows if len(row) >= width]
    names = [str(number) for number in range(1, width + 1)]
    counts_words = width > 1 and len(rows) > 1 and all(row[0].replace("-", "").isdecimal() for row in rows)
    word = 1 if counts_words else 0
    names[word] = "word"
    likeness = {column: sum(_is_like(row[word], row[column]) for row in rows) for column in range(word + 1, width)}
    lemma = max(likeness, key=likeness.__getitem__, default=None)
    if lemma is not None and likeness[lemma] > _SAME_INITIAL_SHARE * len(rows):
        names[lemma] = "lemma"
    if others := [column for column in likeness if names[column] != "lemma"]:
        names[others[0]] = "tag"
    return names


def find_column(file: CorpusFile, names: list[str]) -> int:
    given = file.options.text_field or "word"
    standard = [_SYNONYMS.get(name.lower(), name) for name in names]
    if name := field_given(given, names):
        return names.index(name)
    if name := field_given(_SYNONYMS.get(given.lower(), given), standard):
        return standard.index(name)
    if file.options.text_field:
        raise file.no_such_field("column", names)
    return 0


def describe_column(names: list[str], column: int) -> str:
    return f"column {column + 1}" if names[column].isdecimal() else f"column {column + 1} ({names[column]})"


def _is_like(word: str, lemma: str) -> bool:
    """Some tags are their words, such as `TO` and the comma, but too few to matter."""
    return word[:1].casefold() == lemma[:1].casefold()
