"""A document, as a reader yields it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Document(NamedTuple):
    id: str
    fields: Mapping[str, str]  # such as its author and year
    text: Iterable[str]  # in pieces that may end anywhere, to be read before the next document is asked for
