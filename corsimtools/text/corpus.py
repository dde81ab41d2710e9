"""The encoded corpus: word types, an int32 id for each word, and where the lines end."""

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
import xxhash

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.sources import PathLike, Source, name_sources
from corsimtools.text.normalization import Normalization
from corsimtools.text.reader import DEFAULT_READING, Reading, as_text, read_words
from corsimtools.text.spelling.tokenizer import LINE_END

BLOCK_WORDS = 1 << 21


@dataclass(frozen=True, eq=False)
class Corpus:
    name: str
    types: list[str]  # in order of first use
    ids: np.ndarray  # int32, mapped from a temporary file
    line_ends: np.ndarray  # int64: the position after each line's last word; no line is empty
    normalization: Normalization

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def counts(self) -> np.ndarray:
        """How often each type occurs, in int64."""
        counts = np.zeros(len(self.types), np.int64)
        for start in range(0, len(self), BLOCK_WORDS):
            counts += np.bincount(self.ids[start : start + BLOCK_WORDS], minlength=len(counts))
        return counts

    @cached_property
    def fingerprint(self) -> str:
        """The same for the same words in the same lines, whatever file they came from."""
        digest = xxhash.xxh3_64("\n".join(self.types).encode())
        digest.update(self.ids.data)
        digest.update(self.line_ends.data)
        return digest.hexdigest()

    def commonest(self, min_count: int = 1) -> np.ndarray:
        """Type ids by falling count, with ties in order of spelling."""
        frequent = np.array(sorted(np.flatnonzero(self.counts >= min_count).tolist(), key=self.types.__getitem__), int)
        return frequent[np.argsort(-self.counts[frequent], kind="stable")]

    def word_blocks(self, starts: np.ndarray | None = None, ends: np.ndarray | None = None) -> Iterator[list[str]]:
        """The words of the given spans, by default the lines, with LINE_END after each."""
        spelling = np.array([*self.types, LINE_END], object)
        if starts is None or ends is None:
            starts, ends = self.line_starts, self.line_ends
        for ids, line_ends in self._gather(starts, ends, 1 << 17):
            yield spelling[np.insert(ids, line_ends, len(self.types))].tolist()

    def text(self) -> Iterator[str]:
        for words in self.word_blocks():
            yield as_text(words) + ("" if words[-1] == LINE_END else " ")

    @property
    def line_starts(self) -> np.ndarray:
        return np.concatenate([[0], self.line_ends[:-1]])

    def select(self, starts: np.ndarray, ends: np.ndarray, name: str | None = None) -> "Corpus":
        """A corpus whose lines are the given spans of this one."""
        return encode(self.word_blocks(starts, ends), name or self.name, self.normalization)

    def _gather(self, starts: np.ndarray, ends: np.ndarray, size: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The ids of the spans laid end to end, `size` at a time, and the places among them where a span ends."""
        stops = np.cumsum(ends - starts)
        for first in range(0, int(stops[-1]), size):
            places = np.arange(first, min(first + size, stops[-1]))
            span = np.searchsorted(stops, places, side="right")
            to_end = stops[span] - places
            yield self.ids[ends[span] - to_end], np.flatnonzero(to_end == 1) + 1


def read_corpus(sources: PathLike | Source | Sequence[PathLike | Source], reading: Reading = DEFAULT_READING) -> Corpus:
    """Read a file or a folder, or several as one text."""
    single = isinstance(sources, str | Source) or not isinstance(sources, Sequence)
    named = name_sources([sources] if single else sources)  # type: ignore[arg-type, list-item]
    blocks = (words for source in named for words in read_words(source.path, reading))
    return encode(blocks, "+".join(source.name for source in named), reading.normalization)


def encode(blocks: Iterable[list[str]], name: str, normalization: Normalization) -> Corpus:
    index: defaultdict[str, int] = defaultdict(count().__next__, {LINE_END: -1})
    ends, total = [], 0
    with tempfile.TemporaryFile() as file:
        for words in blocks:
            ids = np.fromiter(map(index.__getitem__, words), np.int32, len(words))
            breaks = np.flatnonzero(ids < 0)
            ends.append(total + breaks - np.arange(len(breaks)))
            total += len(ids) - len(breaks)
            file.write(ids[ids >= 0].data)
        if not total:
            raise CorsimError(f"{name}: is empty (0 words); give a corpus with text in it")
        file.flush()
        mapped = np.asarray(np.memmap(file, np.int32, "r"))
    line_ends = np.concatenate([[0], *ends, [total]])
    return Corpus(name, list(index)[1:], mapped, line_ends[1:][np.diff(line_ends) > 0], normalization)
