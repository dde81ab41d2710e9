"""Tar archives, which are read as folders are."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from corsimtools.base.files.reading import blaming
from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.folders import read_archive

_MAGIC_PLACE = 257
_END = bytes(512)


def recognises(file: CorpusFile) -> bool:
    return file.head.startswith((b"ustar\0", b"ustar  \0"), _MAGIC_PLACE)


def read(file: CorpusFile) -> Iterator[Document]:
    import tarfile

    stream = file.seekable
    with blaming(file.where):
        archive: Any = file.cleanup.enter_context(tarfile.TarFile(fileobj=stream))
        members = [member for member in archive if member.isfile()]
        stream.seek(archive.offset)
        if stream.read(len(_END)) != _END:  # tarfile takes a damaged or missing header for the end
            raise EOFError("its end is missing")
    return read_archive(file, {member.name: partial(archive.extractfile, member) for member in members})
