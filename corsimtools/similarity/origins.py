"""What passes down the pipe: a chunk, and where it comes from."""

from dataclasses import dataclass

from corsimtools.base.errors import counted
from corsimtools.text.normalization import Normalization


@dataclass(frozen=True)
class Origin:
    """Where a chunk comes from and how it was cut. It travels with the chunk and with its vector."""

    corpus: str
    chunk: int
    words: int
    size: int
    normalization: Normalization
    shuffle: int | None = None  # the seed, if the lines were shuffled
    limit: int | None = None
    dropped: int = 0  # on a corpus's last chunk, the words after it
    document: int = 0  # the number of the document, or of the group, that gave most of its words
    group_by: str | None = None
    last: bool | None = None  # whether it ends its corpus; None in a stream that does not mark its ends
    partial: bool = False  # whether its corpus was let through in part


@dataclass(frozen=True, repr=False)
class Chunk:
    origin: Origin
    text: str

    def __repr__(self) -> str:
        return f"<Chunk {self.origin.chunk} of {self.origin.corpus}: {counted(self.origin.words, 'word')}>"
