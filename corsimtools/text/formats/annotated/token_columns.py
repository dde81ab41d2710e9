"""Which column of a tagged token is its word, its lemma or its tag, where the file does not say."""

from collections.abc import Sequence

from corsimtools.text.fields import field_given
from corsimtools.text.formats.cells import is_analysis, is_id
from corsimtools.text.formats.corpus_file import CorpusFile

MORPHEMES = "morphemes"  # the name of a column of analyses
_SAME_INITIAL_SHARE = 0.5  # of the tokens; prefixes and suppletion change the initial of the rest
_COPY_SHARE = 0.97  # a column that is the word in lower case, or respelt here and there, is no lemma
_SYNONYMS = {"form": "word", "token": "word", "pos": "tag", "base": "lemma"}


def guess_names(rows: Sequence[list[str]], width: int) -> list[str]:
    """The lemma is the first column that is like the word but no copy of it, and the tag is the first unlike it."""
    rows = [row for row in rows if len(row) >= width]
    names = [str(number) for number in range(1, width + 1)]
    word = word_column(rows, width)
    analyses = [column for column in range(width) if column != word and holds_analyses(rows, column)]
    names[word] = "word"
    if analyses:
        names[analyses[0]] = MORPHEMES
    later = [column for column in range(word + 1, width) if column not in analyses]
    pairs = {column: [(row[word].casefold(), row[column].casefold()) for row in rows] for column in later}
    alike = [column for column in pairs if _are_alike(pairs[column])]
    if lemmas := [column for column in alike if not _are_copies(pairs[column])] or alike:
        names[lemmas[0]] = "lemma"
    if others := [column for column in pairs if column not in alike]:
        names[others[0]] = "tag"
    return names


def word_column(rows: Sequence[list[str]], width: int) -> int:
    """The first that has neither the tokens' numbers or ids nor their analyses."""
    for column in range(width):
        cells = [row[column] for row in rows if column < len(row)]
        are_numbers = all(cell.replace("-", "").isdecimal() for cell in cells)
        are_ids = len(cells) > 1 and (are_numbers or 2 * sum(map(is_id, cells)) > len(cells))
        if not are_ids and not holds_analyses(rows, column):
            return column
    return 0


def holds_analyses(rows: Sequence[list[str]], column: int) -> bool:
    return 2 * sum(is_analysis(row[column]) for row in rows if column < len(row)) > len(rows)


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


def _are_alike(pairs: list[tuple[str, str]]) -> bool:
    """Some tags are their words, such as `TO` and the comma, but too few to matter."""
    return sum(word[:1] == other.lstrip("|")[:1] for word, other in pairs) > _SAME_INITIAL_SHARE * len(pairs)


def _are_copies(pairs: list[tuple[str, str]]) -> bool:
    return sum(word == other for word, other in pairs) > _COPY_SHARE * len(pairs)
