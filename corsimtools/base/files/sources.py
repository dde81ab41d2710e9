"""Inputs, and the names that they have in results."""

import os
import sys
from collections import Counter, deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TextIO

from corsimtools.base.errors import CorsimError

PathLike = str | os.PathLike[str]
STDIN = "-"
COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
_OWN_STREAMS = ("/dev/stdin", "/dev/fd/", "/proc/self/")  # to another process, these paths mean its own files
_EXTENSIONS = (".txt", ".csv", ".tsv", ".json", ".jsonl", ".xml", ".conllu", ".emb", ".vec", ".bin", ".tar")


class Source(NamedTuple):
    name: str
    path: str


def label(path: PathLike) -> str:
    """A path as messages show it."""
    return "standard input" if os.fspath(path) == STDIN else os.fspath(path)


def extension(path: PathLike) -> str:
    """The extension that says what a file holds: `.csv` for `a.CSV.gz`."""
    return _uncompressed(path).suffix.lower()


def standard_input() -> TextIO:
    if sys.stdin is None or sys.stdin.closed:
        raise CorsimError("standard input is closed; name a file, or pipe one in")
    return sys.stdin


def is_stored(path: str) -> bool:
    """Whether it is a file or a folder that any process can read again, unlike a pipe."""
    return path != STDIN and not path.startswith(_OWN_STREAMS) and (os.path.isfile(path) or os.path.isdir(path))


def files_in(path: PathLike) -> list[str]:
    """The file itself, or every file under a folder, in order and without hidden ones.

    What links lead to more than once is listed once, under its own name if it is inside the folder.
    """
    if not os.path.isdir(path):
        return [os.fspath(path)]
    files: list[str] = []
    seen: set[str] = set()
    waiting, links = [os.fspath(path)], deque[str]()
    while waiting or links:
        entry = waiting.pop() if waiting else links.popleft()
        if (real := os.path.realpath(entry)) in seen:
            continue
        seen.add(real)
        if not os.path.isdir(entry):
            files.append(entry)
        elif entry == os.fspath(path) or not Path(path).resolve().is_relative_to(real):  # not a link back up
            for inner in _entries(entry):
                (links if os.path.islink(inner) else waiting).append(inner)
    return sorted(files, key=lambda file: file.split(os.sep))


def _entries(folder: str) -> list[str]:
    try:
        return [os.path.join(folder, name) for name in sorted(os.listdir(folder)) if not name.startswith(".")]
    except OSError as error:
        raise CorsimError(f"{folder}: cannot be read ({error.strerror})") from error


def name_sources(arguments: Sequence[PathLike | Source] | None) -> list[Source]:
    """Name each `PATH` or `NAME=PATH`, so that no two inputs share a name. No argument is standard input."""
    sources = [_parse(argument) for argument in arguments or [STDIN]]
    _check_paths([source.path for source in sources])
    names = [source.name or _stem(source.path) for source in sources]
    for last_part in (_stem, os.path.basename):  # told apart by their folders, or else by their extensions too
        clashes = Counter(names)
        longer = _with_folders([source.path for source in sources], last_part)
        for at, source in enumerate(sources):
            if not source.name and clashes[names[at]] > 1:
                names[at] = longer[at]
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


def _with_folders(paths: list[str], last_part: Callable[[str], str]) -> list[str]:
    """Each path's last part, after as many of its folders as it takes to tell it from the others."""
    parts = [(*Path(os.path.abspath(path)).parent.parts[1:], last_part(path)) for path in paths]
    endings = Counter(own[start:] for own in set(parts) for start in range(len(own)))
    names = []
    for own in parts:
        start = len(own) - 1
        while start > 0 and endings[own[start:]] > 1:
            start -= 1
        names.append("/".join(own[start:]))
    return names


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
        if path == STDIN and standard_input().isatty():
            raise CorsimError("no input: name a file, or pipe one in (--help has an example)")
        if path != STDIN and not os.path.exists(path):
            raise CorsimError(f"{path}: no such file or folder; check the path")
