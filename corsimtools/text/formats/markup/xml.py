"""XML of any other kind: its character data, without notes and headers."""

from collections.abc import Iterator

from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile, Start
from corsimtools.text.formats.markup.rules import XML, Rules

_COLLECTIONS = ("corpus", "cesdoc", "document", "documents", "docs", "texts", "articles", "root", "osis", "rss")


def recognises(file: CorpusFile) -> bool:
    if not file.root:
        return file.opening.startswith("<?xml")
    is_closed = file.opening.rstrip().lower().endswith(f"</{file.root}>")
    return file.opening.startswith(("<?xml", "<!DOCTYPE")) or file.root in _COLLECTIONS or is_closed


def read(file: CorpusFile, rules: Rules = XML) -> Iterator[Document]:
    return file.documents(_stream(file, rules))


def _has_many_roots(file: CorpusFile) -> bool:
    """Sentences or paragraphs that were cut out of a file have no element around them."""
    return file.root in XML.lines and not file.opening.startswith(("<?", "<!"))


def _stream(file: CorpusFile, rules: Rules) -> Iterator[str | Start]:
    from corsimtools.text.formats.markup.parsing import parse_into, xml_blocks
    from corsimtools.text.formats.markup.running_text import RunningText
    from corsimtools.text.formats.markup.selection import Selection

    selection = Selection(file)
    text = RunningText(file, rules, selection)
    blocks, encoding = xml_blocks(file, enclosed=_has_many_roots(file))
    yield from text.stream(parse_into(text, blocks, file.where, encoding))
    selection.check()
