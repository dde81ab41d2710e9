"""A token on each line, with its annotation in columns: CWB, Sketch Engine, TreeTagger and the CoNLL shared tasks."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from corsimtools.base.errors import CorsimError
from corsimtools.base.tables.sheets import column_key
from corsimtools.text.documents import Document
from corsimtools.text.formats.annotated.token_columns import describe_column, find_column, guess_names
from corsimtools.text.formats.corpus_file import CorpusFile, Start
from corsimtools.text.formats.markup.loose_tags import attributes_of
from corsimtools.text.formats.records.fields import is_code, is_prose, text_name
from corsimtools.text.formats.scraps import without_entities

_STRUCTURE = re.compile(r"""\s*<(/?)([!?]?[\w:.-]++)((?:"[^"]*+"|[^<>])*+)>\s*""")
_DECLARATION = re.compile(r"<!-- #vrt positional-attributes: (.*?) -->")
_ENTITY_TAGGED = re.compile(r"\S+( \S+){0,4} (O|[BIES]-\S+)\s*")  # as in `Lagos B-LOC`
_DOCUMENTS = ("doc", "text", "document", "article")
_SENTENCES = ("s", "sentence", "p", "paragraph", "u", "l", "head", "seg")
_WORD_HEADINGS = ("word", "form", "token")
_NO_VALUE = ("", "_", "<unknown>", "@card@")
_TOKEN_SHARE = 0.9
_SAMPLE_LINES = 1000


def recognises(file: CorpusFile) -> bool:
    lines = file.first_lines
    tokens = [line for line in lines if not _is_structure(line) and not _is_comment(line)]
    enough = _TOKEN_SHARE * len(tokens)
    if not tokens or sum("</" in line or line[0].isspace() for line in tokens) > len(tokens) - enough:
        return False
    if sum("\t" in line or line == "EOS" for line in tokens) >= enough:
        return _are_tokens([line.split("\t") for line in tokens], has_structure=len(tokens) < len(lines))
    if len(tokens) > 2 and sum(" " in line and bool(_ENTITY_TAGGED.fullmatch(line)) for line in tokens) >= enough:
        return True
    return "</s>" in lines and sum(" " not in line.strip() for line in tokens) >= enough


def read(file: CorpusFile) -> Iterator[Document]:
    lines = file.lines()
    head = list(islice(lines, _SAMPLE_LINES))
    tokens = [line for line in head if line.strip() and not _is_structure(line) and not _is_comment(line)]
    separator = "\t" if any("\t" in line for line in tokens) else None
    rows = [line.split(separator) for line in tokens] or [[""]]
    if declared := _DECLARATION.search(file.opening):
        names = declared[1].replace("/", "").split() or ["word"]
    elif _is_header(rows[0]):
        names = [cell.strip() for cell in rows[0]]
        head.remove(tokens[0])
    else:
        names = guess_names(rows, sorted(map(len, rows))[len(rows) // 2])
    column = find_column(file, names)
    return file.documents(_stream(file, chain(head, lines), separator, names, column))


def _stream(
    file: CorpusFile, lines: Iterator[str], separator: str | None, names: list[str], column: int
) -> Iterator[str | Start]:
    structure, words = _Structure(file), []
    for line in lines:
        cells = line.split(separator)
        tag = _STRUCTURE.fullmatch(line) if line.lstrip().startswith("<") else None
        is_break = not line.strip() or line == "EOS" or cells[0] == "-DOCSTART-"
        if not tag and not is_break and not _is_comment(line):
            words.append(cells[column].strip() if column < len(cells) else "")
        ends_sentence = is_break or (tag is not None and tag[2].lower() in _SENTENCES + _DOCUMENTS)
        if words and (ends_sentence or len(words) >= _SAMPLE_LINES):
            yield _text(words, file, names, column) + ("\n" if ends_sentence else " ")
            words = []
        if tag and tag[2].lower() in _DOCUMENTS:
            yield structure.close() if tag[1] else structure.open(attributes_of(tag[3]))
        elif is_break and line.startswith("-DOCSTART-"):
            yield structure.numbered({})
    yield _text(words, file, names, column)
    structure.finish()


def _text(values: list[str], file: CorpusFile, names: list[str], column: int) -> str:
    words = [value for value in values if value not in _NO_VALUE]
    if len(names) > 1:
        file.account.choose(describe_column(names, column), "token", len(words))
    file.account.leave_out("token", "with nothing in that column", len(values) - len(words))
    return without_entities(" ".join(words))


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
    """Rather than the records of a table, which have prose, or ids where a token has its word."""
    if any(map(text_name, rows[0])) and not has_structure:
        return False
    if sum(any(map(is_prose, row[:3] if has_structure else row)) for row in rows) > (1 - _TOKEN_SHARE) * len(rows):
        return False
    counts_words = sum(row[0] == "1" for row in rows) > 1 or (rows[0][0] == "1" and len(rows[0]) > 3)
    return has_structure or counts_words or (len(rows) > 1 and 2 * sum(is_code(row[0]) for row in rows) < len(rows))


def _is_structure(line: str) -> bool:
    return line.lstrip().startswith("<") and bool(_STRUCTURE.fullmatch(line))


def _is_comment(line: str) -> bool:
    return line.startswith("#") and "\t" not in line and (" = " in line or line.startswith(("#begin", "#end")))


def _is_header(cells: list[str]) -> bool:
    keys = set(map(column_key, cells))
    return not keys.isdisjoint(_WORD_HEADINGS) and not keys.isdisjoint(("lemma", "pos", "tag", "upos", "label"))
