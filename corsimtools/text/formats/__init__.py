"""The kinds of corpus file, with a reader for each."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from corsimtools.base.files.reading import read_text
from corsimtools.base.files.sources import PathLike, files_in
from corsimtools.text.documents import Document
from corsimtools.text.formats.encodings import refusing_other_encodings
from corsimtools.text.formats.layouts import running_text


class FormatOptions(NamedTuple):
    encoding: str | None = None
    format: str | None = None
    text_field: str | None = None
    lang: str | None = None


def read_documents(path: PathLike, options: FormatOptions) -> Iterator[Document]:
    """The documents of a file, a folder, or `-` for standard input."""
    for file in files_in(path):
        pieces = read_text(file, options.encoding)
        pieces = pieces if options.encoding else refusing_other_encodings(pieces, file)
        name = os.path.relpath(file, path) if os.path.isdir(path) else os.path.basename(file)
        yield Document(name, {}, running_text(pieces, file, options.format, options.text_field))
