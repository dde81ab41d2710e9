"""Which field of some records holds their text."""

import re
from collections.abc import Mapping, Sequence
from os.path import commonprefix

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.signatures import Unreadable
from corsimtools.base.tables.sheets import column_key, is_missing
from corsimtools.text.formats.corpus_file import CorpusFile, listing

TEXT_NAMES = (
    *("text", "fulltext", "content", "body", "sentence", "article", "tweet", "review", "comment"),
    *("message", "selftext", "contents", "rawcontent", "utterance", "transcription", "transcript", "tokens"),
    "primarytext",  # in CLDF
)
_SURE_NAMES = ("text", "fulltext", "primarytext")
_MAY_BE_SPARSE = (*_SURE_NAMES, "selftext")  # a mostly empty column such as `comment` holds remarks on the text
# Thai, Lao, Tibetan, Myanmar, Ethiopic, Khmer, kana and Han may have no spaces.
_PROSE = re.compile(r"\S\s+\S|[\u0e00-\u109f\u1200-\u137f\u1780-\u17ff\u3000-\u9fff\uff0c]{6}|\w[。！？]")
_ONE_WORD_SENTENCE = re.compile(r"[^\W\d_]{2,}[.!?]")
_CODE = re.compile(r"[\w:/@#+.,-]*[\d/_][!-~]*", re.ASCII)  # numbers, ids, addresses and paths
_SAMPLE_CHARACTERS = 500  # of each cell
_CODE_CHARACTERS = 100
_PROSE_SHARE = 0.3  # of a column's cells; comments are often a single word
_LABEL_CHARACTERS = 20  # cells that all open with as many of the same are a credit or a label
_RIVAL_SHARE = 0.5  # a column with this share of another's letters could as well be the text

Record = Mapping[str, str]


def is_prose(cell: str) -> bool:
    """Whether it has several words, and is not mostly digits as a date is."""
    cell = cell[:_SAMPLE_CHARACTERS]
    return bool(_PROSE.search(cell)) and _letters(cell) > 2 * sum(map(str.isdigit, cell))


def is_code(cell: str) -> bool:
    cell = cell[:_CODE_CHARACTERS]
    return bool(_CODE.fullmatch(cell)) or _letters(cell) <= sum(map(str.isdigit, cell))


def text_name(name: str) -> str | None:
    """Which of TEXT_NAMES a field has, perhaps within another, as `data.text` is."""
    key = column_key(name.rpartition(".")[2])
    return key if key in TEXT_NAMES else None


def find_text_field(file: CorpusFile, names: list[str], sample: Sequence[Record], kind: str) -> str:
    """The field that --text-field names, or else the one that holds prose. `kind` is `column` or `field`."""
    if file.options.text_field:
        if (name := field_given(file.options.text_field, names)) is None:
            raise file.no_such_field(kind, names)
        return name
    columns = _filled_columns(sample)
    wordy = [name for name, cells in columns.items() if 2 * sum(map(is_code, cells)) < len(cells)]
    named = sorted(
        filter(text_name, wordy), key=lambda name: (name.count("."), TEXT_NAMES.index(text_name(name) or ""))
    )
    if file.is_stray and not named:
        raise Unreadable(file.where, f"a table with no {kind} of text", "name one with --text-field")
    named = [name for name in named if text_name(name) in _MAY_BE_SPARSE or 2 * len(columns[name]) >= len(sample)]
    chosen = _likeliest({name: columns[name] for name in wordy}, named)
    chosen = chosen or next((name for name in names if column_key(name) == "text"), None)
    if not any(map(_are_sentences, columns.values())):  # as where most of the texts are numbers
        chosen = chosen or next(
            (name for name in columns if text_name(name) and any(map(is_prose, columns[name]))), None
        )
    if chosen is None:
        raise CorsimError(
            f"{file.where}: cannot tell which {kind} holds the text among: {_described(names, sample)}; "
            "name or number it with --text-field, or read the file as it stands with --format text"
        )
    return chosen


def field_given(given: str, names: Sequence[str]) -> str | None:
    """The name that a user means, by spelling it in any case or by its number."""
    if given in names:
        return given
    if given.isdecimal() and len(given) < 6 and 0 < int(given) <= len(names):
        return names[int(given) - 1]
    return next((name for name in names if column_key(name) == column_key(given)), None)


def _likeliest(columns: dict[str, list[str]], named: list[str]) -> str | None:
    """Prose under a name such as `text`; or one column with far the most prose; or single words under such a name."""
    prose = [name for name, cells in columns.items() if _are_sentences(cells)]
    sizes = {name: sum(map(_letters, set(columns[name]))) for name in prose}  # a repeated label counts once
    if named_prose := [name for name in named if name in prose]:
        if text_name(named_prose[0]) in _SURE_NAMES:
            return named_prose[0]
        return _largest({name: sizes[name] for name in named_prose})[0]
    if named and text_name(named[0]) == "text":
        return named[0]
    if len(largest := _largest(sizes)) == 1:
        return None if len(prose) > 1 and _are_labels(columns[largest[0]]) else largest[0]
    return named[0] if named and not prose else None


def _are_sentences(cells: list[str]) -> bool:
    return sum(is_prose(cell) or bool(_ONE_WORD_SENTENCE.fullmatch(cell)) for cell in cells) > _PROSE_SHARE * len(cells)


def _are_labels(cells: list[str]) -> bool:
    return len(set(cells)) > 2 and len(commonprefix(cells)) >= _LABEL_CHARACTERS


def _largest(sizes: dict[str, int]) -> list[str]:
    return [name for name, size in sizes.items() if size >= _RIVAL_SHARE * max(sizes.values())]


def _filled_columns(sample: Sequence[Record]) -> dict[str, list[str]]:
    columns: dict[str, list[str]] = {}
    for record in sample:
        for name, cell in record.items():
            if not is_missing(start := cell[:_SAMPLE_CHARACTERS].strip()):
                columns.setdefault(name, []).append(start)
    return columns


def _letters(cell: str) -> int:
    return sum(map(str.isalpha, cell))


def _described(names: list[str], sample: Sequence[Record]) -> str:
    """Columns without names are shown by their first cells."""
    first = sample[0] if sample else {}
    return listing(f"{name} ({first.get(name, '')[:25]})" if name.isdecimal() else name for name in names)
