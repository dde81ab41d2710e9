"""Running text in which every word has its tag."""

from collections.abc import Iterator
from itertools import chain

from corsimtools.base.errors import CorsimError
from corsimtools.text.documents import Document
from corsimtools.text.formats.annotated.token_columns import describe_column, find_column, guess_names
from corsimtools.text.formats.annotated.word_tags import Tagging, find_tagging, sample_tokens
from corsimtools.text.formats.corpus_file import CorpusFile

_SHARE_IF_TOLD = 0.5  # of the tokens must have tags, if --format says that they do


def recognises(file: CorpusFile) -> bool:
    return find_tagging(file.opening) is not None


def read(file: CorpusFile) -> Iterator[Document]:
    tagging = find_tagging(file.opening) or find_tagging(file.opening, _SHARE_IF_TOLD)
    if tagging is None:
        raise CorsimError(f"{file.where}: its first words have no tags, as cows_NNS has; leave out --format")
    rows = [tagging.parts(token) for token in sample_tokens(file.opening)]
    names = guess_names(rows, tagging.width) if tagging.width > 2 else ["word", "tag"]
    yield Document(file.name, {}, _text(file, tagging, names, find_column(file, names)))


def _text(file: CorpusFile, tagging: Tagging, names: list[str], column: int) -> Iterator[str]:
    carry = ""
    for piece in chain(file.text(), [" "]):
        text = carry + piece
        cut = max(text.rfind(" "), text.rfind("\n")) + 1 or len(text)
        words, tokens = tagging.column(text[:cut], column)
        carry = text[cut:]
        file.account.choose(describe_column(names, column), "tagged token", tokens)
        yield " " + words
