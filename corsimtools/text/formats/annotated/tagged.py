"""Running text in which every word has its tag: `cows_NNS`, `cows/nns`, `cows\\N_NN` or `cows|NNS|cow`."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from corsimtools.base.errors import CorsimError
from corsimtools.text.documents import Document
from corsimtools.text.formats.annotated.token_columns import describe_column, find_column, guess_names
from corsimtools.text.formats.corpus_file import CorpusFile

_SEPARATORS = "/|\\_"  # the last is often part of a tag as well
_CAPITAL_TAG = re.compile(r"[A-Z][A-Z0-9$*+:_.=-]{0,19}|[^\w\s]{1,3}|-[A-Z]{3,4}-")
_ANY_TAG = re.compile(r"[A-Za-z0-9$*+:_.,=()'`-]{1,20}")
_SUBTAGS = re.compile(r"(?<=.)(?:_[A-Z]{1,4}){1,2}$")  # Indian tagsets have tags such as V_VM_VF
_TAGGED_SHARE = 0.9
_FEWEST_TOKENS = 3
_USES_OF_A_TAG = 2  # on average, where nothing but their recurring shows that they are tags
_SAMPLE_CHARACTERS = 4000


class _Layout(NamedTuple):
    separator: str
    width: int


def recognises(file: CorpusFile) -> bool:
    return _layout(file) is not None


def read(file: CorpusFile) -> Iterator[Document]:
    if (layout := _layout(file, tagged_share=0.5)) is None:
        raise CorsimError(f"{file.where}: its first words have no tags, as cows_NNS has; leave out --format")
    names = guess_names([_parts(token, layout) for token in _sample(file)], layout.width)
    if layout.width == 2:
        names = ["word", "tag"]
    yield Document(file.name, {}, _text(file, layout, names, find_column(file, names)))


def _text(file: CorpusFile, layout: _Layout, names: list[str], column: int) -> Iterator[str]:
    carry = ""
    for piece in chain(file.text(), [" "]):
        text = carry + piece
        cut = max(text.rfind(" "), text.rfind("\n")) + 1 or len(text)
        lines, carry = [line.split() for line in text[:cut].split("\n")], text[cut:]
        values = {token: _value(token, layout, column) for token in set(chain.from_iterable(lines))}
        file.account.choose(describe_column(names, column), "tagged token", sum(map(len, lines)))
        yield " " + "\n".join(" ".join(map(values.__getitem__, tokens)) for tokens in lines)


def _value(token: str, layout: _Layout, column: int) -> str:
    parts = _parts(token, layout)
    if column > 0:
        return parts[column] if len(parts) == layout.width else ""
    return _SUBTAGS.sub("", parts[0]) if layout.separator == "_" else parts[0]


def _parts(token: str, layout: _Layout) -> list[str]:
    return token.rsplit(layout.separator, layout.width - 1)


def _sample(file: CorpusFile) -> list[str]:
    """Without the brackets that mark phrases, and the last token, which may be cut short."""
    tokens = file.opening[:_SAMPLE_CHARACTERS].split()
    if len(file.opening) > _SAMPLE_CHARACTERS:
        tokens.pop()
    return [token for token in tokens if token.strip("[]=")]


def _layout(file: CorpusFile, tagged_share: float = _TAGGED_SHARE) -> _Layout | None:
    tokens = _sample(file)
    enough = max(_FEWEST_TOKENS, tagged_share * len(tokens))
    text = " ".join(tokens)
    for separator in [separator for separator in _SEPARATORS if text.count(separator) >= enough]:
        for layout in (_Layout(separator, 3), _Layout(separator, 2)):
            rows = [parts for token in tokens if len(parts := _parts(token, layout)) == layout.width and all(parts)]
            if any(_are_tags([row[column] for row in rows], enough, file) for column in range(1, layout.width)):
                return layout
    return None


def _are_tags(values: list[str], enough: float, file: CorpusFile) -> bool:
    """A list of names such as `rye_flour`, one on each line, has none."""
    if sum(bool(_CAPITAL_TAG.fullmatch(value)) for value in values) >= enough:
        return True
    recur = len(values) >= _USES_OF_A_TAG * len(set(values)) and " " in file.first_lines[0].strip()
    return recur and sum(bool(_ANY_TAG.fullmatch(value)) for value in values) >= enough
