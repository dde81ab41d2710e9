"""Reading a file in its format, and the files of a folder or an archive as one corpus."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from typing import IO

from corsimtools.base.errors import CorsimError, counted
from corsimtools.base.files.reading import blocks_of, open_bytes, uncompressed, with_progress
from corsimtools.base.files.signatures import Unreadable
from corsimtools.base.files.sources import PathLike, extension, files_in, label
from corsimtools.base.progress import progress
from corsimtools.text.documents import Document
from corsimtools.text.formats.account import Account
from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.housekeeping import corpus_files
from corsimtools.text.formats.options import FormatOptions
from corsimtools.text.formats.table import format_of, reader_of

_DEEPEST_ARCHIVE = 4  # archives within archives; one can be made to hold itself

Opener = Callable[[], AbstractContextManager[IO[bytes]]]


def read_path(path: PathLike, options: FormatOptions, account: Account) -> Iterator[Document]:
    if os.path.isdir(path):
        start = len(os.path.join(path, ""))
        openers = {file[start:]: partial(open_bytes, file) for file in files_in(path)}
        yield from _read_members(openers, label(path), options, account, depth=0)
        return
    with open_bytes(path) as stream, ExitStack() as cleanup:
        name, blocks = os.path.basename(path), with_progress(stream, path)
        yield from _read_file(CorpusFile(name, label(path), stream, blocks, options, account, cleanup))


def read_archive(archive: CorpusFile, members: Mapping[str, Opener]) -> Iterator[Document]:
    """As a folder is read: in order of name, without hidden files, and without the one folder that holds them all."""
    if archive.depth >= _DEEPEST_ARCHIVE:
        raise CorsimError(f"{archive.where}: is an archive within {archive.depth} others; unpack them first")
    paths = {_parts(name): name for name in members}
    visible = sorted(filter(_is_visible, paths))
    shared = len(os.path.commonprefix([parts[:-1] for parts in visible]))
    openers = {"/".join(parts[shared:]): members[paths[parts]] for parts in visible}
    return _read_members(openers, archive.where, archive.options, archive.account, archive.depth + 1)


def _parts(name: str) -> tuple[str, ...]:
    return tuple(part for part in name.replace("\\", "/").split("/") if part not in ("", "."))


def _is_visible(parts: tuple[str, ...]) -> bool:
    return bool(parts) and not any(part.startswith((".", "__MACOSX")) for part in parts)


def _read_file(file: CorpusFile) -> Iterator[Document]:
    if not file.head:
        return
    row = format_of(file)
    yield from reader_of(row).read(file)
    file.account.formats[row.name] += 1


def _read_members(
    openers: Mapping[str, Opener], where: str, options: FormatOptions, account: Account, depth: int
) -> Iterator[Document]:
    """A few files that we cannot read are left out. If most are such, the corpus is in them, and that is an error."""
    names = corpus_files(list(openers), options.lang, where, account)
    extensions = Counter(map(extension, names))
    refusals: list[Unreadable] = []
    with progress(f"reading {where}", len(names), "files") as advance:
        for name in names:
            with openers[name]() as stream, ExitStack() as cleanup:
                place = os.path.join(where, name)
                content = uncompressed(stream, place) if depth else stream
                is_stray = 2 * extensions[extension(name)] < len(names)
                file = CorpusFile(name, place, content, blocks_of(content), options, account, cleanup, is_stray, depth)
                try:
                    yield from _with_their_file(_read_file(file), name)
                except Unreadable as refusal:
                    refusals.append(refusal)
                    account.leave_out_file(f"{name}: {refusal.kind}")
            advance(1)
    if 2 * len(refusals) > len(names):
        raise CorsimError(f"{refusals[0]}. We cannot read {len(refusals):,} of {counted(len(names), 'file')} there")


def _with_their_file(documents: Iterator[Document], name: str) -> Iterator[Document]:
    place = {"file": name}
    if folder := os.path.dirname(name):
        place["folder"] = folder
    for document in documents:
        yield Document(document.id, {**place, **document.fields}, document.text)
