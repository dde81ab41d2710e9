"""Inputs, and the names that they have in results."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from corsimtools.base.errors import CorsimError

PathLike = str | os.PathLike[str]
STDIN = "-"
COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
_EXTENSIONS = (".txt", ".csv", ".tsv", ".json", ".jsonl", ".xml", ".conllu", ".emb", ".vec", ".bin")


class Source(NamedTuple):
    name: str
    path: str


def label(path: PathLike) -> str:
    """A path as messages show it."""
    return "standard input" if os.fspath(path) == STDIN else os.fspath(path)


def extension(path: PathLike) -> str:
    """The extension that says what a file holds: `.csv` for `a.CSV.gz`."""
    return _uncompressed(path).suffix.lower()


def files_in(path: PathLike) -> list[str]:
    """The file itself, or every file under a folder, in order and without hidden ones."""
    if not os.path.isdir(path):
        return [os.fspath(path)]
    return [file for name in sorted(os.listdir(path)) if name[0] != "." for file in files_in(os.path.join(path, name))]


def name_sources(arguments: Sequence[PathLike | Source] | None) -> list[Source]:
    """Name each `PATH` or `NAME=PATH`, so that no two inputs share a name. No argument is standard input."""
    sources = [_parse(argument) for argument in arguments or [STDIN]]
    _check_paths([source.path for source in sources])
    names = [source.name or _stem(source.path) for source in sources]
    for rename in _longer_names(sources):
        clashes = Counter(names)
        names = [s.name or (rename(s.path) if clashes[n] > 1 else n) for s, n in zip(sources, names, strict=True)]
    named: dict[str, Source] = {}
    for source, name in zip(sources, names, strict=True):
        if name in named and source.name:
            raise CorsimError(f"two inputs are named '{name}'; give each its own NAME=PATH")
        while name in named:  # the same file, given again
            name += "+"
        named[name] = Source(name, source.path)
    return list(named.values())


def _uncompressed(path: PathLike) -> Path:
    return Path(path).with_suffix("") if Path(path).suffix.lower() in COMPRESSIONS else Path(path)


def _stem(path: str) -> str:
    if path == STDIN:
        return "stdin"
    file = _uncompressed(os.path.abspath(path))
    if file.suffix[1:2].isalpha() and not os.path.isdir(path):
        file = file.with_suffix("")
    while file.suffix.lower() in _EXTENSIONS:
        file = file.with_suffix("")
    return file.name or "root"


def _longer_names(sources: list[Source]) -> Iterable[Callable[[str], str]]:
    """Ways to tell apart files of one name: by as many folders as it takes, and then by extension."""

    def folders(path: str) -> tuple[str, ...]:
        return Path(os.path.abspath(path)).parent.parts[1:]

    def shortest(path: str, last: Callable[[str], str]) -> str:
        others = {folders(s.path) for s in sources if last(s.path) == last(path)} - {folders(path)}
        depth = 1 if others else 0
        while any(other[-depth:] == folders(path)[-depth:] for other in others):
            depth += 1
        return "/".join([*(folders(path)[-depth:] if depth else ()), last(path)])

    yield lambda path: shortest(path, _stem)
    yield lambda path: shortest(path, os.path.basename)


def _parse(argument: PathLike | Source) -> Source:
    if isinstance(argument, Source):
        return argument
    text = os.fspath(argument)
    splits = [Source(text[:at], text[at + 1 :]) for at in range(1, len(text)) if text[at] == "="]
    if not splits or os.path.exists(text):
        return Source("", text)
    return next((split for split in splits if split.path == STDIN or os.path.exists(split.path)), splits[0])


def _check_paths(paths: list[str]) -> None:
    if paths.count(STDIN) > 1:
        raise CorsimError("standard input (-) can be read only once; save it to a file first")
    for path in paths:
        if path == STDIN and sys.stdin.isatty():
            raise CorsimError("no input: name a file, or pipe one in (--help has an example)")
        if path != STDIN and not os.path.exists(path):
            raise CorsimError(f"{path}: no such file or folder; check the path")
