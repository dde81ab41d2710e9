"""Zip archives, which are read as folders are."""

import stat
from collections.abc import Iterator
from functools import partial
from typing import IO, TYPE_CHECKING

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.reading import blaming
from corsimtools.base.files.zips import is_zip, kind_of_zip
from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.folders import read_archive

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

_ENCRYPTED = 1  # a bit of a member's flags
_MODE_SHIFT = 16  # its Unix mode is in the upper half of its attributes


def recognises(file: CorpusFile) -> bool:
    return kind_of(file) == "zip"


def read(file: CorpusFile) -> Iterator[Document]:
    archive = opened(file)
    files = filter(_is_file, archive.infolist())
    return read_archive(file, {each.filename: partial(open_member, archive, each, file.where) for each in files})


def kind_of(file: CorpusFile) -> str | None:
    return kind_of_zip(file.seekable, file.where) if is_zip(file.head) else None


def opened(file: CorpusFile) -> "ZipFile":
    from zipfile import ZipFile

    stream = file.seekable
    with blaming(file.where):
        return file.cleanup.enter_context(ZipFile(stream))


def open_member(archive: "ZipFile", member: "ZipInfo", where: str) -> IO[bytes]:
    if member.flag_bits & _ENCRYPTED:
        raise CorsimError(f"{where}: needs a password; unpack it first")
    with blaming(where):
        return archive.open(member)


def _is_file(member: "ZipInfo") -> bool:
    return not member.filename.endswith("/") and not stat.S_ISLNK(member.external_attr >> _MODE_SHIFT)
