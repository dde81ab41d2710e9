"""What will be read of a corpus, to look over before any result is trusted."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from itertools import chain, islice, repeat
from typing import Any

from corsimtools.base.errors import CorsimError, counted
from corsimtools.base.files.sources import Source, label
from corsimtools.base.revisions import revisions
from corsimtools.base.tables.table import on_one_line, signed_json
from corsimtools.text.corpus import Corpus, CorpusLike, read_corpus
from corsimtools.text.formats import Account
from corsimtools.text.formats.table import format_named
from corsimtools.text.inputs import named_inputs
from corsimtools.text.reader import DEFAULT_READING, Reading, selected_documents, tokenize
from corsimtools.text.units import units_of

_COMMONEST_WORDS = 12
_FIRST_LINES = 5
_WORDS_OF_A_LINE = 14
_VALUES_OF_A_FIELD = 3
_CHARACTERS_OF_A_VALUE = 24
_FIELDS_SHOWN = 8


@dataclass(frozen=True)
class FieldSummary:
    values: int  # how many different ones it has
    commonest: dict[str, int]  # a few of them, with their numbers of documents


@dataclass(frozen=True, repr=False)
class Inspection:
    name: str
    formats: dict[str, int]  # the number of files read in each
    chosen: list[str]  # the columns, fields or tiers that are the text
    left_out: list[str]
    documents: int
    first_ids: list[str]
    fields: dict[str, FieldSummary]
    unit: str  # of samples and intervals
    units: int
    words: int
    types: int
    lines: int
    commonest: dict[str, int]
    first_lines: list[str]

    def __repr__(self) -> str:
        return self.to_text().rstrip()

    def to_json(self) -> str:
        return signed_json({"inspection": asdict(self)}, {"revisions": revisions("reading", "spelling")})

    def to_text(self) -> str:
        sections = {
            "corpus": [self.name],
            "format": [_format_line(name, files) for name, files in self.formats.items()],
            "text": self.chosen,
            "left out": self.left_out or ["nothing"],
            "documents": [f"{self.documents:,}: {_some_of(map(_shortened, self.first_ids), self.documents)}"],
            "fields": _field_lines(self.fields) or ["none"],
            "units": [f"{self.units:,}, by {self.unit}"],
            "words": [f"{self.words:,}, of {counted(self.types, 'type')}, in {counted(self.lines, 'line')}"],
            "commonest": [" ".join(self.commonest)],
            "first lines": self.first_lines,
        }
        width, text = max(map(len, sections)), []
        for title, lines in sections.items():
            titles = chain([title], repeat(""))
            text += [f"{shown:{width}}  {line}\n" for shown, line in zip(titles, lines, strict=False)]
        return "".join(text)


def inspect(corpus: CorpusLike, reading: Reading = DEFAULT_READING, **options: Any) -> Inspection:
    """Read a corpus as every command would, and say what came of it. The options are those of `read_corpus`."""
    reading, account = reading.with_options(**options), Account()
    (name, given), *others = named_inputs(corpus, Corpus).items()
    if others:
        raise CorsimError(f"inspect takes one corpus, and was given {len(others) + 1}; inspect each in turn")
    read = _read(given, reading, account) if isinstance(given, Source) else read_corpus(given, reading)
    units, commonest = units_of(read), read.commonest()[:_COMMONEST_WORDS]
    return Inspection(
        name=name,
        formats=dict(account.formats),
        chosen=account.chosen(),
        left_out=account.left_out(),
        documents=len(read.documents),
        first_ids=read.documents.ids[:_VALUES_OF_A_FIELD],
        fields={field: _summary(values) for field, values in read.documents.fields.items() if any(values)},
        unit=units.name,
        units=units.count,
        words=len(read),
        types=len(read.types),
        lines=len(read.line_ends),
        commonest={read.types[number]: int(read.counts[number]) for number in commonest},
        first_lines=_first_lines(read),
    )


def _read(source: Source, reading: Reading, account: Account) -> Corpus:
    documents = selected_documents(source.path, reading, account)
    return Corpus.from_blocks(tokenize(documents, reading.normalization, label(source.path)), source.name, reading)


def _summary(values: list[str]) -> FieldSummary:
    counts = Counter(filter(None, values))
    return FieldSummary(len(counts), dict(counts.most_common(_VALUES_OF_A_FIELD)))


def _first_lines(corpus: Corpus) -> list[str]:
    lines, start = [], 0
    for end in corpus.line_ends[:_FIRST_LINES].tolist():
        words = [corpus.types[number] for number in corpus.ids[start : min(end, start + _WORDS_OF_A_LINE)]]
        lines.append(" ".join(words if len(words) == end - start else [*words, "..."]))
        start = end
    return lines


def _format_line(name: str, files: int) -> str:
    return f"{name} ({format_named(name).description}), {counted(files, 'file')}"


def _field_lines(fields: dict[str, FieldSummary]) -> list[str]:
    lines = []
    for name, field in islice(fields.items(), _FIELDS_SHOWN):
        values = (f"{_shortened(value)} ({count:,})" for value, count in field.commonest.items())
        lines.append(f"{_shortened(name)}, {counted(field.values, 'value')}: {_some_of(values, field.values)}")
    if len(fields) > _FIELDS_SHOWN:
        lines.append(f"and {counted(len(fields) - _FIELDS_SHOWN, 'other field')}, which --json shows")
    return lines


def _some_of(items: Iterable[str], total: int) -> str:
    shown = list(items)
    return ", ".join(shown if len(shown) == total else [*shown, "..."])


def _shortened(value: str) -> str:
    text = on_one_line(value)
    return text if len(text) <= _CHARACTERS_OF_A_VALUE else text[: _CHARACTERS_OF_A_VALUE - 3] + "..."
