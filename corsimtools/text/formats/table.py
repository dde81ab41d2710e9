"""The table of formats, from which detection, --format and the help all come.

A format is a row here and a module with `read(file)`, which yields documents, and `recognises(file)`, which looks only
at the file's head. The modules import their libraries when they read.
"""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from corsimtools.base.errors import unknown

if TYPE_CHECKING:
    from corsimtools.text.formats.corpus_file import CorpusFile


class Format(NamedTuple):
    name: str
    description: str
    module: str
    extensions: str = ""  # which decide only for a file whose head no format recognises


# The first that recognises a file reads it, so each comes before those that it could be mistaken for.
FORMATS = (
    Format("docx", "a Word document", "markup.docx"),
    Format("xlsx", "an Excel workbook", "records.xlsx"),
    Format("zip", "a zip archive", "zip"),
    Format("tar", "a tar archive", "tar"),
    Format("parquet", "Parquet", "records.parquet"),
    Format("mediawiki", "a MediaWiki dump", "markup.mediawiki"),
    Format("elan", "ELAN annotations", "markup.elan", ".eaf"),
    Format("tmx", "a TMX translation memory", "markup.tmx", ".tmx"),
    Format("tei", "TEI", "markup.tei", ".tei"),
    Format("bible", "a Bible in XML", "markup.bible", ".osis .usx .usfx"),
    Format("iwslt", "IWSLT's talks", "markup.iwslt"),
    Format("html", "HTML", "markup.html", ".html .htm .xhtml"),
    Format("jsonl", "JSON Lines", "records.json_lines", ".jsonl .ndjson"),
    Format("json", "JSON", "records.json", ".json"),
    Format("conllu", "CoNLL-U", "annotated.conllu", ".conllu .conllup .cupt"),
    Format("subtitles", "SRT or WebVTT subtitles", "annotated.subtitles", ".srt .vtt"),
    Format("usfm", "USFM scripture", "annotated.usfm", ".usfm"),
    Format("toolbox", "a Toolbox file", "annotated.toolbox", ".tbt"),
    Format("verses", "verses after their references", "annotated.verses"),
    Format("icame", "lines after ICAME's references", "annotated.icame"),
    Format("interlinear", "glossed examples", "annotated.interlinear"),
    Format("numbered", "numbered or labelled lines", "records.numbered"),
    Format("vertical", "a vertical file", "annotated.vertical", ".vrt .vert .conll"),
    Format("doc", "text between <doc> tags", "markup.wrapped"),
    Format("xml", "XML", "markup.xml", ".xml"),
    Format("csv", "CSV or TSV", "records.csv", ".csv .tsv"),
    Format("kaldi", "transcripts after their ids", "records.kaldi"),
    Format("tagged", "word_TAG text", "annotated.tagged"),
    Format("text", "plain text", "plain"),
)
FORMAT_NAMES = tuple(row.name for row in FORMATS)
_ARCHIVES = ("zip", "tar")
_KINDS_OF_MARKUP = ("iwslt", "html", "doc")  # --format xml takes these too


def format_named(name: str) -> Format:
    """An extension serves as a name too, as in `--format tsv`."""
    by_name = next((row for row in FORMATS if row.name == name.lower()), None)
    if found := by_name or _with_extension(f".{name.lower()}"):
        return found
    raise unknown("--format", name, FORMAT_NAMES)


@cache
def reader_of(row: Format) -> ModuleType:
    return import_module(f"corsimtools.text.formats.{row.module}")


def format_of(file: "CorpusFile") -> Format:
    """The format that --format names, or else the file's own. For an archive, --format names that of its files."""
    from corsimtools.text.formats.refused import refuse_unreadable

    given = format_named(file.options.format) if file.options.format else None
    if given and given.name not in _ARCHIVES:
        rivals = _ARCHIVES + _KINDS_OF_MARKUP if given.name == "xml" else _ARCHIVES
        return _recognising(map(format_named, rivals), file) or given
    refuse_unreadable(file)
    return _recognising(FORMATS, file) or _with_extension(file.extension) or format_named("text")


def _recognising(rows: Iterable[Format], file: "CorpusFile") -> Format | None:
    return next((row for row in rows if reader_of(row).recognises(file)), None)


def _with_extension(extension: str) -> Format | None:
    return next((row for row in FORMATS if extension in row.extensions.split()), None)
