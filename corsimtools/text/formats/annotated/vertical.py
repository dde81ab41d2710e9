"""A token on each line, with its annotation in columns: CWB, Sketch Engine, TreeTagger and the CoNLL shared tasks."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from corsimtools.base.errors import CorsimError
from corsimtools.base.tables.sheets import column_key
from corsimtools.text.documents import Document
from corsimtools.text.formats.annotated.token_columns import MORPHEMES, describe_column, find_column, guess_names
from corsimtools.text.formats.cells import is_analysis, is_code, is_prose
from corsimtools.text.formats.corpus_file import CorpusFile, Start
from corsimtools.text.formats.markup.loose_tags import attributes_of
from corsimtools.text.formats.records.fields import text_name
from corsimtools.text.formats.records.tokens import WORD_HEADINGS, headed_as_tokens
from corsimtools.text.formats.scraps import plain_lemma, without_bracket_codes, without_entities

_STRUCTURE = re.compile(r"""\s*<(/?)([!?]?[\w:.-]++)((?>(?:"[^"]*+"|[^<>])*))>\s*""")
_NO_TOKEN = re.compile(rf"{_STRUCTURE.pattern}|<!--.*|\s*|EOS|-DOCSTART-.*|#(?:begin |end |[^\t=]* = )[^\t]*")
_SUFFIX = re.compile(r"-[a-z](?!\S)")  # as in Sketch Engine's `cow-n`
_MORPHEME_TAG = re.compile(r"(__\d+)?/[A-Z]+(?!\S)")  # with the number that tells homonyms apart
_DECLARATION = re.compile(r"<!-- #vrt positional-attributes: (.*?) -->")
_SPACED_ROW = re.compile(r"\S+( \S+){0,4} ([A-Z][A-Z$_-]*|[BIES]-\S+|[^\w\s]+)\s*")  # `cows NOUN`, `Lagos B-LOC`
_ENTITY_TAG = re.compile(r" [BIES]-[A-Z]+$", re.MULTILINE)
_CAPITAL_TAG = re.compile(r" [A-Z]{2,}\s*$")
_DOCUMENTS = ("doc", "text", "document", "article", "speech")
_SENTENCES = ("s", "sentence", "p", "paragraph", "u", "l", "head", "seg")
_NO_VALUE = ("", "_", "<unknown>", "@card@")
_TOKEN_SHARE = 0.9
_VARIED_SHARE = 0.1  # of some tokens, more than this are different words
_SAMPLE_LINES = 1000


def recognises(file: CorpusFile) -> bool:
    lines = _after_header(file.first_lines)
    tokens = _tokens(lines)
    enough = _TOKEN_SHARE * len(tokens)
    if not tokens or sum("</" in line or line[0].isspace() for line in tokens) > len(tokens) - enough:
        return False
    if sum("\t" in line for line in tokens) >= enough:
        return _are_tokens([line.split("\t") for line in tokens], has_structure=any(map(_STRUCTURE.fullmatch, lines)))
    if len(tokens) > 2 and _are_spaced_rows(tokens, file.opening):
        return True
    return "</s>" in lines and sum(" " not in line.strip() for line in tokens) >= enough


class _Layout(NamedTuple):
    separator: str | None  # None for spaces
    column: int
    description: str  # of the column, if there is a choice
    tags: re.Pattern[str] | None  # those that are joined to the column's words
    is_lemma: bool


def read(file: CorpusFile) -> Iterator[Document]:
    lines = file.lines()
    head = _after_header(list(islice(lines, _SAMPLE_LINES)))
    tokens = _tokens(head)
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
    elif sum(bool(_SUFFIX.search(row[column])) for row in rows if column < len(row)) > _TOKEN_SHARE * len(rows):
        tags = _SUFFIX
    description = describe_column(names, column) if len(names) > 1 else ""
    return _Layout(separator, column, description, tags, is_lemma="lem" in names[column].lower())


def _stream(file: CorpusFile, lines: Iterator[str], layout: _Layout) -> Iterator[str | Start]:
    structure, tokens = _Structure(file), []
    for line in lines:
        if _is_token(line):
            tokens.append(line)
            if len(tokens) >= _SAMPLE_LINES:
                yield _text(tokens, layout, file) + " "
                tokens = []
            continue
        if line.startswith("<!--"):
            continue
        tag = _STRUCTURE.fullmatch(line)
        name = tag[2].lower() if tag else ""
        if not tag or name in _SENTENCES or name in _DOCUMENTS:
            yield _text(tokens, layout, file) + "\n" if tokens else ""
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


def _are_tokens(rows: list[list[str]], has_structure: bool) -> bool:
    """Rather than the records of a table, which have prose, and ids or labels where a token has its word."""
    if has_structure:
        return 2 * sum(any(map(is_prose, row[:3])) for row in rows) <= len(rows)
    if any(map(text_name, rows[0])) or headed_as_tokens(rows[0]):
        return False
    if sum(any(map(is_prose, row)) for row in rows) > (1 - _TOKEN_SHARE) * len(rows):
        return False
    counts_words = sum(row[0] == "1" for row in rows) > 1 or (rows[0][0] == "1" and len(rows[0]) > 3)
    is_analysed = 2 * sum(len(row) == 3 and is_analysis(row[2]) for row in rows) > len(rows)  # id, word, analysis
    words = [row[1 if counts_words or is_analysed else 0] for row in rows if len(row) > 1]
    return len(set(words)) > max(1, _VARIED_SHARE * len(words)) and 2 * sum(map(is_code, words)) < len(words)


def _are_spaced_rows(lines: list[str], opening: str) -> bool:
    """As wide as each other, and ending in the tags of names or else, in sentences, in tags that recur."""
    widths = Counter(len(line.split()) for line in lines if _SPACED_ROW.fullmatch(line))
    if max(widths.values(), default=0) < _TOKEN_SHARE * len(lines):
        return False
    tags = [line.split()[-1] for line in lines if _CAPITAL_TAG.search(line)]
    are_a_tagset = 2 * len(tags) > len(lines) and len(tags) >= 2 * len(set(tags)) and "\n\n" in opening.rstrip()
    return are_a_tagset or bool(_ENTITY_TAG.search(opening))


def _after_header(lines: list[str]) -> list[str]:
    """The Sejong corpus puts a TEI header above its tokens."""
    return next((lines[at:] for at, line in enumerate(lines, 1) if line.strip() == "</teiHeader>"), lines)


def _tokens(lines: list[str]) -> list[str]:
    return list(filter(_is_token, lines))


def _is_token(line: str) -> bool:
    """Rather than a tag, a comment, or a mark between sentences or documents."""
    return not _NO_TOKEN.fullmatch(line)


def _is_header(cells: list[str]) -> bool:
    keys = set(map(column_key, cells))
    return not keys.isdisjoint(WORD_HEADINGS) and not keys.isdisjoint(("lemma", "pos", "tag", "upos", "label"))
