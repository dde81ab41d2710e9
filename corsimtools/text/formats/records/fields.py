"""Which field of some records holds their text."""

import re
from collections.abc import Mapping, Sequence
from os.path import commonprefix

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.signatures import Unreadable
from corsimtools.base.tables.sheets import column_key, is_missing
from corsimtools.text.fields import field_named
from corsimtools.text.formats.cells import SAMPLE_CHARACTERS, count_letters, is_code, is_gloss, is_prose
from corsimtools.text.formats.corpus_file import CorpusFile, listing

_TEXT_NAMES = (  # the likeliest first
    *("text", "fulltext", "content", "body", "sentence", "article", "tweet", "review", "comment"),
    *("message", "selftext", "contents", "rawcontent", "utterance", "transcription", "transcript", "tokens"),
    "primarytext",  # in CLDF
)
_SURE_NAMES = ("text", "fulltext", "primarytext")
_MAY_BE_SPARSE = (*_SURE_NAMES, "selftext")  # a mostly empty column such as `comment` holds remarks on the text
_ONE_WORD_SENTENCE = re.compile(r"[^\W\d_]{2,}[.!?]")
_PROSE_SHARE = 0.3  # of a column's cells; comments are often a single word
_GLOSS_SHARE = 0.3  # of a column's cells; the gloss of a single word often has no label
_ALIGNED_SHARE = 0.7  # of the rows; a clitic or a slip changes the number of words in the rest
_LABEL_CHARACTERS = 20  # cells that all open with as many of the same are a credit or a label
_RIVAL_SHARE = 0.5  # a column with this share of another's letters could as well be the text
_CHARACTERS_SHOWN = 25  # of a cell, in a message

Record = Mapping[str, str]
Columns = dict[str, list[str]]  # the cells that are not empty, under the name of each column


def text_name(name: str) -> str | None:
    """Which of the names for text a field has, perhaps within another, as `data.text` is."""
    key = column_key(name.rpartition(".")[2])
    return key if key in _TEXT_NAMES else None


def names_text(headings: list[str], given: str | None) -> bool:
    """Whether one of them is a name for text, or is what --text-field gave."""
    return any(map(text_name, headings)) or bool(given and field_named(given, headings))


def find_text_field(file: CorpusFile, names: list[str], sample: Sequence[Record], kind: str) -> str:
    """The field that --text-field names, or else the one that holds prose. `kind` is `column` or `field`."""
    if file.options.text_field:
        return file.field_among(kind, names)
    columns = _filled_columns(sample)
    wordy = {name: cells for name, cells in columns.items() if 2 * sum(map(is_code, cells)) < len(cells)}
    named = sorted(filter(text_name, wordy), key=_rank)
    if file.is_stray and not named:
        raise Unreadable(file.where, f"a table with no {kind} of text", "name one with --text-field")
    named = [name for name in named if text_name(name) in _MAY_BE_SPARSE or 2 * len(columns[name]) >= len(sample)]
    glosses = next((name for name, cells in columns.items() if _are_glosses(name, cells)), None)
    if glosses and not named and len(wordy) > 1:
        chosen = _glossed(list(wordy), glosses, sample)
    else:
        chosen = _likeliest(wordy, named) or _by_name_alone(names, columns)
    if chosen is None:
        raise CorsimError(
            f"{file.where}: cannot tell which {kind} holds the text among: {_described(names, sample)}; "
            "name or number it with --text-field, or read the file as it stands with --format text"
        )
    return chosen


def _rank(name: str) -> tuple[int, int]:
    """An outer field comes before a nested one."""
    return name.count("."), _TEXT_NAMES.index(text_name(name) or "")


def _likeliest(columns: Columns, named: list[str]) -> str | None:
    """Prose under a name such as `text`; or one column with far the most prose; or single words under such a name."""
    prose = [name for name, cells in columns.items() if _are_sentences(cells)]
    sizes = {name: sum(map(count_letters, set(columns[name]))) for name in prose}  # a repeated label counts once
    if named_prose := [name for name in named if name in prose]:
        if text_name(named_prose[0]) in _SURE_NAMES:
            return named_prose[0]
        return _largest({name: sizes[name] for name in named_prose})[0]
    if named and text_name(named[0]) == "text":
        return named[0]
    if len(largest := _largest(sizes)) == 1:
        return None if len(prose) > 1 and _are_labels(columns[largest[0]]) else largest[0]
    return named[0] if named and not prose else None


def _by_name_alone(names: list[str], columns: Columns) -> str | None:
    """For a column of text that is mostly empty, or mostly numbers."""
    if called_text := [name for name in names if column_key(name) == "text"]:
        return called_text[0]
    if any(map(_are_sentences, columns.values())):
        return None
    return next((name for name, cells in columns.items() if text_name(name) and any(map(is_prose, cells))), None)


def _glossed(names: list[str], glosses: str, sample: Sequence[Record]) -> str | None:
    """The first column before the glosses that has a word for each of them. Its translation may well be longer."""
    rows = [record for record in sample if record.get(glosses)]
    order = list(rows[0])
    for name in order[: order.index(glosses)]:
        cells = [row.get(name, "") for row in rows]
        aligned = sum(len(cell.split()) == len(row[glosses].split()) for cell, row in zip(cells, rows, strict=True))
        if name in names and aligned >= _ALIGNED_SHARE * len(rows) and 2 * len(set(cells)) > len(rows):
            return name
    return None


def _are_glosses(name: str, cells: list[str]) -> bool:
    labelled = {cell for cell in cells if is_gloss(cell)}
    return column_key(name) in ("gloss", "glosses") or len(labelled) > max(1, _GLOSS_SHARE * len(cells))


def _are_sentences(cells: list[str]) -> bool:
    return sum(is_prose(cell) or bool(_ONE_WORD_SENTENCE.fullmatch(cell)) for cell in cells) > _PROSE_SHARE * len(cells)


def _are_labels(cells: list[str]) -> bool:
    return len(set(cells)) > 2 and len(commonprefix(cells)) >= _LABEL_CHARACTERS


def _largest(sizes: dict[str, int]) -> list[str]:
    return [name for name, size in sizes.items() if size >= _RIVAL_SHARE * max(sizes.values())]


def _filled_columns(sample: Sequence[Record]) -> Columns:
    columns: Columns = {}
    for record in sample:
        for name, cell in record.items():
            if not is_missing(start := cell[:SAMPLE_CHARACTERS].strip()):
                columns.setdefault(name, []).append(start)
    return columns


def _described(names: list[str], sample: Sequence[Record]) -> str:
    """Columns without names are shown by their first cells."""
    first = sample[0]
    return listing(
        f"{name} ({first.get(name, '')[:_CHARACTERS_SHOWN]})" if name.isdecimal() else name for name in names
    )
