"""What a cell of a table or a tier holds: prose, a code, glosses, or a word's analysis."""

import re

from corsimtools.base.tables.sheets import to_number

SAMPLE_CHARACTERS = 500  # of a cell, which are enough to judge it by
_CODE_CHARACTERS = 100  # and enough to know a code by
# Thai, Lao, Tibetan, Myanmar, Ethiopic, Khmer, kana and Han may have no spaces.
_PROSE = re.compile(r"\S\s+\S|[\u0e00-\u109f\u1200-\u137f\u1780-\u17ff\u3000-\u9fff\uff0c]{6}|\w[。！？]")
_CODE = re.compile(r"[\w:/@#+.,-]*[\d/_][!-~]*", re.ASCII)  # numbers, ids, addresses and paths
_LABEL = (  # the commonest in glosses
    "(?:SG|PL|DU|NOM|ACC|GEN|DAT|ERG|ABS|LOC|INS|ABL|OBL|POSS|DEF|INDF|DEM|TOP|FOC|CLF|REL|NEG|COP|AUX"
    "|PST|PAST|PRS|PRES|FUT|PFV|IPFV|PRF|PROG|IMP|INF|PTCP|CAUS|PASS|APPL|REFL|NMLZ|SBJ|OBJ|FV)"
)
_GLOSS = re.compile(rf"\b[123]\.?(?i:sg|pl|du)\b|[a-z][-.=]{_LABEL}\b|\b{_LABEL}[-.=][a-z]")
_ANALYSIS = re.compile(r"\S+/[A-Z]+( \+ \S+/[A-Z]+)*\s*")


def is_prose(cell: str) -> bool:
    """Whether it has several words, and is not mostly digits as a date is."""
    cell = cell[:SAMPLE_CHARACTERS]
    return bool(_PROSE.search(cell)) and count_letters(cell) > 2 * _count_digits(cell) and not is_analysis(cell)


def is_code(cell: str) -> bool:
    cell = cell[:_CODE_CHARACTERS]
    return bool(_CODE.fullmatch(cell)) or count_letters(cell) <= _count_digits(cell)


def is_id(cell: str) -> bool:
    """Whether it is a code with a digit, and no mere number."""
    return is_code(cell) and _count_digits(cell) > 0 and to_number(cell) is None


def is_gloss(cell: str) -> bool:
    """Whether it has a grammatical label as the Leipzig Glossing Rules write them: `1SG`, `cow-PL`, `PST-graze`."""
    return bool(_GLOSS.search(cell, 0, SAMPLE_CHARACTERS))


def is_analysis(cell: str) -> bool:
    """Whether it is a word's morphemes with their tags, as in the Sejong corpus: `cow/NNG + s/XSN`."""
    return bool(_ANALYSIS.fullmatch(cell, 0, SAMPLE_CHARACTERS))


def count_letters(cell: str) -> int:
    return sum(map(str.isalpha, cell))


def _count_digits(cell: str) -> int:
    return sum(map(str.isdigit, cell))
