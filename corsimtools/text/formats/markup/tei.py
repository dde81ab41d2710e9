"""TEI: the author's running text, as the editor would have it read. Each <TEI> is a document."""

import re
from collections.abc import Iterator

from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.markup import xml
from corsimtools.text.formats.markup.rules import TEI

# The Sejong corpus is a vertical file under a TEI header.
_ANALYSED_TOKEN = re.compile(r"^[\w-]+\t\S+\t\S+/[A-Z]+( \+ .*)?$", re.MULTILINE)


def recognises(file: CorpusFile) -> bool:
    if "\t" in file.opening and _ANALYSED_TOKEN.search(file.opening):
        return False
    if file.root in ("tei", "tei.2", "teicorpus", "teicorpus.2"):
        return True
    return bool(file.root) and '="http://www.tei-c.org/ns/1.0"' in "".join(file.first_lines[:3])


def read(file: CorpusFile) -> Iterator[Document]:
    return xml.read(file, TEI)
