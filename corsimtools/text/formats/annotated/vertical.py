"""A token on each line, with its annotation in columns: CWB, Sketch Engine, TreeTagger and the CoNLL shared tasks."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from corsimtools.base.errors import CorsimError
from corsimtools.base.tables.sheets import column_key
from corsimtools.text.documents import Document
from corsimtools.text.formats.annotated.token_columns import MORPHEMES, describe_column, find_column, guess_names
from corsimtools.text.formats.annotated.token_lines import STRUCTURE, are_token_lines, is_token
from corsimtools.text.formats.corpus_file import CorpusFile, Start
from corsimtools.text.formats.markup.loose_tags import attributes_of
from corsimtools.text.formats.records.tokens import WORD_HEADINGS
from corsimtools.text.formats.scraps import plain_lemma, without_bracket_codes, without_entities

_SUFFIX = re.compile(r"-[a-z](?!\S)")  # as in Sketch Engine's `cow-n`
_MORPHEME_TAG = re.compile(r"(__\d+)?/[A-Z]+(?!\S)")  # with the number that tells homonyms apart
_DECLARATION = re.compile(r"<!-- #vrt positional-attributes: (.*?) -->")
_DOCUMENTS = ("doc", "text", "document", "article", "speech")
_SENTENCES = ("s", "sentence", "p", "paragraph", "u", "l", "head", "seg")
_ANNOTATION_HEADINGS = ("lemma", "pos", "tag", "upos", "label", "analysis")
_NO_VALUE = ("", "_", "<unknown>", "@card@")
_SUFFIXED_SHARE = 0.9  # of the tokens
_SAMPLE_LINES = 1000
_LONGEST_PIECE = 1000  # tokens that are held at once, in a file that marks no sentences


def recognises(file: CorpusFile) -> bool:
    return are_token_lines(_after_header(file.first_lines), file.opening)


class _Layout(NamedTuple):
    separator: str | None  # None for spaces
    column: int
    description: str  # of the column, if there is a choice
    tags: re.Pattern[str] | None  # those that are joined to the column's words
    is_lemma: bool


def read(file: CorpusFile) -> Iterator[Document]:
    lines = file.lines()
    head = _after_header(list(islice(lines, _SAMPLE_LINES)))
    tokens = list(filter(is_token, head))
    separator = "\t" if any("\t" in line for line in tokens) else None
    rows = [line.split(separator) for line in tokens] or [[""]]
    if declared := _DECLARATION.search(file.opening):
        names = declared[1].replace("/", "").split() or ["word"]
    elif _is_header(rows[0]):
        names = [cell.strip() for cell in rows[0]]
        head.remove(tokens[0])
    else:
        names = guess_names(rows, sorted(map(len, rows))[len(rows) // 2])
    return file.documents(_stream(file, chain(head, lines), _layout(file, names, rows, separator)))


def _layout(file: CorpusFile, names: list[str], rows: list[list[str]], separator: str | None) -> _Layout:
    column = find_column(file, names)
    tags = None
    if names[column] == MORPHEMES:
        tags = _MORPHEME_TAG
    elif sum(bool(_SUFFIX.search(row[column])) for row in rows if column < len(row)) > _SUFFIXED_SHARE * len(rows):
        tags = _SUFFIX
    description = describe_column(names, column) if len(names) > 1 else ""
    return _Layout(separator, column, description, tags, is_lemma="lem" in names[column].lower())


def _stream(file: CorpusFile, lines: Iterator[str], layout: _Layout) -> Iterator[str | Start]:
    structure = _Structure(file)
    tokens: list[str] = []
    for line in lines:
        if is_token(line):
            if len(tokens) == _LONGEST_PIECE:
                yield _text(tokens, layout, file) + " "
                tokens = []
            tokens.append(line)
            continue
        if line.startswith("<!--"):
            continue
        tag = STRUCTURE.fullmatch(line)
        name = tag[2].lower() if tag else ""
        if tokens and (not tag or name in _SENTENCES or name in _DOCUMENTS):
            yield _text(tokens, layout, file) + "\n"
            tokens = []
        if tag and name in _DOCUMENTS:
            yield structure.close() if tag[1] else structure.open(attributes_of(tag[3]))
        elif line.startswith("-DOCSTART-"):
            yield structure.numbered({})
    yield _text(tokens, layout, file)
    structure.finish()


def _text(tokens: list[str], layout: _Layout, file: CorpusFile) -> str:
    rows = (token.split(layout.separator) for token in tokens)
    whole = (cells for cells in rows if layout.column < len(cells))
    if layout.is_lemma:
        values = [plain_lemma(cells[layout.column], cells[0]) for cells in whole]
    else:
        values = [cells[layout.column] for cells in whole]
    words = [value for value in values if value not in _NO_VALUE]
    if layout.description:
        file.account.choose(layout.description, "token", len(words))
    file.account.leave_out("token", "with nothing in that column", len(tokens) - len(words))
    text = without_bracket_codes(" ".join(words))
    return without_entities(layout.tags.sub("", text) if layout.tags else text)


class _Structure:
    """The documents that are open. One inside another inherits its fields, and its id if it has none."""

    def __init__(self, file: CorpusFile) -> None:
        self._file, self._count = file, 0
        self._open: list[Start] = []

    def numbered(self, fields: dict[str, str]) -> Start:
        self._count += 1
        return Start(fields.pop("id", "") or f"{self._file.name}:{self._count}", fields)

    def open(self, attributes: dict[str, str]) -> Start:
        outer = self._open[-1].fields if self._open else {}
        self._open = [*self._open[-1:], self.numbered({**outer, **attributes})]
        return self._open[-1]

    def close(self) -> Start:
        self._open = self._open[:-1]
        return self._open[-1] if self._open else Start(self._file.name, {})

    def finish(self) -> None:
        if self._open:
            raise CorsimError(f"{self._file.where}: is cut off in the document '{self._open[-1].id}'; get a whole copy")


def _after_header(lines: list[str]) -> list[str]:
    """The Sejong corpus puts a TEI header above its tokens."""
    return next((lines[at:] for at, line in enumerate(lines, 1) if line.strip() == "</teiHeader>"), lines)


def _is_header(cells: list[str]) -> bool:
    keys = set(map(column_key, cells))
    return not keys.isdisjoint(WORD_HEADINGS) and not keys.isdisjoint(_ANNOTATION_HEADINGS)
