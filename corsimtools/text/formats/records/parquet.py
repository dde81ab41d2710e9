"""Parquet, a batch of rows at a time."""

from collections.abc import Iterator

from corsimtools.base.files.reading import BLOCK_BYTES, blaming
from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.records.documents import record_documents
from corsimtools.text.formats.records.fields import Record
from corsimtools.text.formats.records.nested import flattened

_BATCH_ROWS = 256


def recognises(file: CorpusFile) -> bool:
    return file.head.startswith(b"PAR1") and file.head[4:5] < b" "


def read(file: CorpusFile) -> Iterator[Document]:
    return record_documents(file, _records(file), "column")


def _records(file: CorpusFile) -> Iterator[Record]:
    from pyarrow.parquet import ParquetFile

    stream = file.seekable
    with blaming(file.where):
        table = ParquetFile(stream, buffer_size=BLOCK_BYTES, pre_buffer=False)
        # A speech corpus has its recordings in a column such as `audio.bytes`.
        recordings = {column.path.partition(".")[0] for column in table.schema if column.name == "bytes"}
        columns = [name for name in table.schema_arrow.names if name not in recordings]
        for batch in table.iter_batches(_BATCH_ROWS, columns=columns, use_threads=False):
            yield from map(flattened, batch.to_pylist())
