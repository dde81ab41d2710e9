"""Structured text that we have no reader for. It is refused by its name, so that it never becomes words."""

import re

from corsimtools.base.files.signatures import Unreadable
from corsimtools.text.formats.corpus_file import CorpusFile

_AS_TEXT = "export it as plain text"
_AS_ELAN = "import it into ELAN and save it as .eaf"
_AS_CONLLU = "convert it to CoNLL-U"
_AS_TMX = "convert it to TMX"
_AS_TABLE = "save its text in a CSV or JSON Lines file"
_BY_PANDOC = "convert it to plain text, as with pandoc"

_OPENINGS = (
    (r'File type = "ooTextFile', "a Praat TextGrid", _AS_ELAN),
    (r"@(UTF8|Begin)\s*\n@", "a CHAT transcript", _AS_ELAN),
    (r"\[Script Info\]", "SubStation Alpha subtitles", "convert them to SRT"),
    (r"(\{\d+\}\{\d+\}.*\n){2}", "MicroDVD subtitles", "convert them to SRT"),
    (r"WARC/\d\.\d", "a WARC web archive", _AS_TABLE),
    (r"(?>(%.*\n\s*+)*)\\(documentclass|documentstyle|chapter\*?\{|section\*?\{|begin\{)", "LaTeX", _BY_PANDOC),
    (r"#! ?/(usr|bin)/", "a program", "is it the right file?"),
    (r"%!PS", "PostScript", _AS_TEXT),
    (r"(?>(\*x\*.*\n\s*+)*)\(\s*+(\(\s*+)?[A-Z][\w=-]*+\s*+\([A-Z][A-Z\d_=$-]*+\s", "a bracketed treebank", _AS_CONLLU),
    (r'(?>(#.*\n\s*+)*)msgid ".*\n(?>(".*\n)*)msgstr "', "a gettext catalogue", _AS_TMX),
    (
        r"From \S+ +\w{3} \w{3} .*\n[\w-]+: |(Return-Path|MIME-Version|Message-ID): |Received: (from|by) ",
        "e-mail",
        _AS_TABLE,
    ),
    (r"-- (MySQL|MariaDB) dump|--\n-- PostgreSQL|(CREATE TABLE|INSERT INTO) \S+ ?(\(|VALUES)", "SQL", _AS_TABLE),
    (r"(?>(%.*\n\s*+)*)@(?i:relation) .*\n\s*+@(?i:attribute) ", "an ARFF table", _AS_TABLE),
    (r"@(?i:article|book|inproceedings|incollection|misc)\{", "a BibTeX bibliography", _AS_TABLE),
    (r"@prefix \S*: <|<http\S+> <http\S+> ", "RDF", _AS_TABLE),
    (r"\^[^/\s]+/[^<\s]+<\w+>\S*\$", "Apertium's analyses", _AS_CONLLU),
    (r"(\[?\d+[./]\d+[./]\d+,? \d+:\d\d(:\d\d)?(\s[AP]M)?(\]| -) .*\n){3}", "a WhatsApp chat", _AS_TABLE),
    (r"[A-Z]\d\d +\d+ +\d+ +-----", "the vertical version of LOB", "give its horizontal version"),
    (r"#FORMAT=WebAnno", "WebAnno TSV", _AS_CONLLU),
    (r"#BOS \d|#FORMAT \d", "a NEGRA export", _AS_CONLLU),
    (r'"<[^\n>]+>"\n\t"', "Constraint Grammar output", _AS_CONLLU),
    (r'\{\s*"cells"\s*:', "a Jupyter notebook", _BY_PANDOC),
    (r"version https://git-lfs", "a Git LFS pointer", "fetch the file itself with `git lfs pull`"),
    (r"(\d+ \d+\n)?(\S+(?>( -?\d\.\d+(e-?\d+)?){10,}) ?\n){2}", "a file of word vectors", "is it the right file?"),
)
_ROOTS = {
    "folia": ("FoLiA", "convert it with folia2txt"),
    "xliff": ("an XLIFF file", _AS_TMX),
    "lift": ("a LIFT lexicon", "export it in Toolbox's standard format"),
    "basic-transcription": ("an EXMARaLDA transcript", _AS_ELAN),
    "alto": ("ALTO page layout", _AS_TEXT),
    "pcgts": ("PAGE layout", _AS_TEXT),
    "treebank": ("a treebank in XML", _AS_CONLLU),
    "alpino_ds": ("an Alpino treebank", _AS_CONLLU),
    "xmi": ("UIMA annotations", _AS_CONLLU),
    "d-spin": ("a WebLicht TCF file", _AS_CONLLU),
    "workbook": ("an Excel 2003 workbook", "save it as .xlsx"),
    "worddocument": ("a Word 2003 document", "save it as .docx"),
    "rdf": ("RDF", _AS_TABLE),
    "svg": ("an image", "is it the right file?"),
}
# Formats whose first element has a common name, by an element that only they have.
_ELEMENTS = {
    "<interlinear-text": ("a FLEx interlinear text", _AS_ELAN),
    "<fs af=": ("in Shakti Standard Format", _AS_CONLLU),
    "<terminals>": ("a TIGER-XML treebank", _AS_CONLLU),
    "<office:document": ("an OpenDocument file", "save it as .docx or .xlsx"),
}
# Whose layers would be mixed, unless --text-field names one.
_LAYERS = {
    "</lemma>": "XML with an element for each lemma",
    "</TRANSL>": "a Pangloss text",
    "</seekvideo>": "WIT3's XML, which has each talk twice",
}
_EXTENSIONS = {
    ".tex": ("LaTeX", _BY_PANDOC),
    ".po": ("a gettext catalogue", _AS_TMX),
    ".cha": ("a CHAT transcript", _AS_ELAN),
    ".yaml": ("YAML", _AS_TABLE),
    ".yml": ("YAML", _AS_TABLE),
    ".ann": ("brat annotations", "give the .txt file beside it"),
}


def refuse_unreadable(file: CorpusFile) -> None:
    if found := _kind_of(file):
        kind, advice = found
        raise Unreadable(file.where, kind, f"{advice} (--format text would read it as it stands, markup and all)")


def _kind_of(file: CorpusFile) -> tuple[str, str] | None:
    if file.root:
        by_element = (found for element, found in _ELEMENTS.items() if element in file.opening)
        layered = (kind for element, kind in _LAYERS.items() if element in file.opening)
        if not file.options.text_field and (kind := next(layered, None)):
            return kind, "name the element that holds its text with --text-field"
        return _ROOTS.get(file.root) or next(by_element, None)
    by_opening = ((kind, advice) for opening, kind, advice in _OPENINGS if re.match(opening, file.opening))
    return next(by_opening, None) or _EXTENSIONS.get(file.extension)
