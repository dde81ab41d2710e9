"""Zip files, and the documents that are zip files inside."""

from typing import IO

from corsimtools.base.files.reading import blaming
from corsimtools.base.files.signatures import Unreadable

_READABLE = {"word/document.xml": "docx", "word/document2.xml": "docx", "xl/workbook.xml": "xlsx"}
_UNREADABLE = {
    "META-INF/container.xml": ("an EPUB book", "convert it to text first, as with pandoc"),
    "META-INF/manifest.xml": ("an OpenDocument file", "save it as .docx or .xlsx"),
    "ppt/presentation.xml": ("a PowerPoint file", "export it as plain text first"),
    "xl/workbook.bin": ("a binary Excel workbook", "save it as .xlsx"),
    "Index/Document.iwa": ("a Pages or Numbers file", "export it as .docx or .xlsx"),
}


def is_zip(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06"))  # the second is an empty one


def kind_of_zip(file: IO[bytes], where: str) -> str:
    """`docx`, `xlsx` or `zip`, by the members that it has."""
    from zipfile import ZipFile

    with blaming(where), ZipFile(file) as archive:
        members = set(archive.namelist())
    for member, (kind, advice) in _UNREADABLE.items():
        if member in members:
            raise Unreadable(where, kind, advice)
    return next((kind for member, kind in _READABLE.items() if member in members), "zip")
