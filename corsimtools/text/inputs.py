"""The corpora that a caller gives: one or several, as paths or already read."""

import os
from collections.abc import Iterable
from typing import Any, TypeVar

from corsimtools.base.errors import CorsimError, wrong_type
from corsimtools.base.files.sources import Source, name_sources

Read = TypeVar("Read")
_ADVICE = "for text that is already in Python, use Corpus.from_texts(texts)"
_EXPECTED = f"a Corpus or a path ({_ADVICE})"


def named_inputs(given: Any, kind: type[Read]) -> dict[str, Read | Source]:
    """Each input under a name of its own. An empty list is standard input, as it is for a command."""
    is_one = isinstance(given, (kind, Source, str, os.PathLike))
    are_several = isinstance(given, Iterable) and not isinstance(given, bytes | dict) and not hasattr(given, "columns")
    if not is_one and not are_several:
        raise wrong_type(given, _EXPECTED)
    inputs = [given] if is_one else list(given)
    paths = [_checked_path(each) for each in inputs if not isinstance(each, kind)]
    sources = iter(name_sources(paths) if paths or not inputs else [])
    named: dict[str, Read | Source] = {}
    for each in inputs or [None]:
        corpus: Any = each if isinstance(each, kind) else next(sources)
        name = corpus.name
        while name in named:
            name += "+"
        named[name] = corpus
    return named


def _checked_path(path: Any) -> Any:
    if not isinstance(path, Source | str | os.PathLike):
        raise wrong_type(path, _EXPECTED)
    if isinstance(path, str) and len(path.split()) > 1 and "=" not in path and not os.path.exists(path):
        raise CorsimError(f"{path[:80]}: no such file or folder; check the path, or, {_ADVICE}")
    return path
