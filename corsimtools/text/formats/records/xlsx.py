"""Excel workbooks. The corpus is the sheet with the most text in its first rows, and those with the same header."""

from collections.abc import Iterator
from itertools import chain, islice

from corsimtools.base.tables.sheets import Line, trimmed
from corsimtools.base.tables.workbooks import worksheets
from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.records.documents import record_documents
from corsimtools.text.formats.records.fields import Record, text_name
from corsimtools.text.formats.records.rows import row_records
from corsimtools.text.formats.zip import kind_of

_SAMPLE_ROWS = 200


def recognises(file: CorpusFile) -> bool:
    return kind_of(file) == "xlsx"


def read(file: CorpusFile) -> Iterator[Document]:
    return record_documents(file, _records(file), "column")


def _records(file: CorpusFile) -> Iterator[Record]:
    sheets = {
        name: row_records(file, _trimmed(rows), is_delimited=False)
        for name, rows in worksheets(file.seekable, file.where)
    }
    samples = {name: sample for name, records in sheets.items() if (sample := list(islice(records, _SAMPLE_ROWS)))}
    main = max(samples.values(), key=lambda sample: _promise(sample, file.options.text_field), default=[])
    for name, sample in samples.items():
        if sample[0].keys() != main[0].keys():
            file.account.leave_out("sheet", "with other columns")
            continue
        for record in chain(sample, sheets[name]):
            yield {**record, "sheet": name} if len(samples) > 1 else record


def _promise(sample: list[Record], given: str | None) -> tuple[bool, int]:
    is_named = given in sample[0] if given else any(map(text_name, sample[0]))
    return is_named, sum(len(cell) for record in sample for cell in record.values())


def _trimmed(rows: Iterator[Line]) -> Iterator[Line]:
    return (Line(number, trimmed(cells)) for number, cells in rows)
