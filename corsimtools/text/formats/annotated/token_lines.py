"""Tells lines that are each one token from prose, and from the records of a table."""

import re
from collections import Counter

from corsimtools.text.formats.annotated.token_columns import holds_analyses, word_column
from corsimtools.text.formats.cells import is_code, is_prose
from corsimtools.text.formats.records.fields import text_name
from corsimtools.text.formats.records.tokens import headed_as_tokens

STRUCTURE = re.compile(r"""\s*<(/?)([!?]?[\w:.-]++)((?>(?:"[^"]*+"|[^<>])*))>\s*""")
_NO_TOKEN = re.compile(rf"{STRUCTURE.pattern}|<!--.*|\s*|EOS|-DOCSTART-.*|#(?:begin |end |[^\t=]* = )[^\t]*")
_SPACED_ROW = re.compile(r"\S+( \S+){0,4} ([A-Z][A-Z$_-]*|[BIES]-\S+|[^\w\s]+)\s*")  # `cows NOUN`, `Lagos B-LOC`
_ENTITY_TAG = re.compile(r" [BIES]-[A-Z]+$", re.MULTILINE)
_CAPITAL_TAG = re.compile(r" [A-Z]{2,}\s*$")
_TOKEN_SHARE = 0.9  # of the lines; a few tokens are addresses, or names with a space
_VARIED_SHARE = 0.1  # of some tokens, more than this are different words


def is_token(line: str) -> bool:
    """Rather than a tag, a comment, or a mark between sentences or documents."""
    return not _NO_TOKEN.fullmatch(line)


def are_token_lines(lines: list[str], opening: str) -> bool:
    """`lines` are those of the file's `opening` that are not empty."""
    tokens = list(filter(is_token, lines))
    enough = _TOKEN_SHARE * len(tokens)
    if not tokens or sum("</" not in line and not line[0].isspace() for line in tokens) < enough:
        return False
    if sum("\t" in line for line in tokens) >= enough:
        rows = [line.split("\t") for line in tokens]
        if any(map(STRUCTURE.fullmatch, lines)):
            return 2 * sum(any(map(is_prose, row[:3])) for row in rows) <= len(rows)
        return not _are_records(rows)
    if len(tokens) > 2 and _are_spaced_rows(tokens, opening):
        return True
    return "</s>" in lines and sum(" " not in line.strip() for line in tokens) >= enough


def _are_records(rows: list[list[str]]) -> bool:
    """They have a header or prose, and ids or labels where a token has its word."""
    if any(map(text_name, rows[0])) or headed_as_tokens(rows[0]):
        return True
    if sum(any(map(is_prose, row)) for row in rows) > (1 - _TOKEN_SHARE) * len(rows):
        return True
    column = _word_column(rows)
    words = [row[column] for row in rows if len(row) > max(1, column)]
    return len(set(words)) <= max(1, _VARIED_SHARE * len(words)) or 2 * sum(map(is_code, words)) >= len(words)


def _word_column(rows: list[list[str]]) -> int:
    """Unless there are analyses, or the words are numbered in each sentence, ids in the first column are records'."""
    width = max(map(len, rows))
    if any(holds_analyses(rows, column) for column in range(width)):
        return word_column(rows, width)
    counts_words = sum(row[0] == "1" for row in rows) > 1 or (rows[0][0] == "1" and len(rows[0]) > 3)
    return 1 if counts_words else 0


def _are_spaced_rows(lines: list[str], opening: str) -> bool:
    """As wide as each other, and ending in the tags of names or else, in sentences, in tags that recur."""
    widths = Counter(len(line.split()) for line in lines if _SPACED_ROW.fullmatch(line))
    if max(widths.values(), default=0) < _TOKEN_SHARE * len(lines):
        return False
    tags = [line.split()[-1] for line in lines if _CAPITAL_TAG.search(line)]
    are_a_tagset = 2 * len(tags) > len(lines) and len(tags) >= 2 * len(set(tags)) and "\n\n" in opening.rstrip()
    return are_a_tagset or bool(_ENTITY_TAG.search(opening))
