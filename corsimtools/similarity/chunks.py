"""Runs of consecutive words, the unit that corpora are compared in."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.files.sources import PathLike, Source, name_sources
from corsimtools.text.normalization import Normalization
from corsimtools.text.reader import DEFAULT_READING, Reading, as_text, read_words
from corsimtools.text.spelling.tokenizer import LINE_END

CHUNK_WORDS = 20_000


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


@dataclass(frozen=True)
class Chunk:
    origin: Origin
    text: str


def chunk_corpora(
    corpora: Sequence[PathLike | Source],
    reading: Reading = DEFAULT_READING,
    size: int = CHUNK_WORDS,
    keep_rest: bool = False,
    shuffle: bool = False,
    limit: int | None = None,
    seed: int = 0,
) -> Iterator[Chunk]:
    """Cut each corpus into chunks of `size` words. `limit` counts from the start, after any shuffling."""
    for source in name_sources(corpora):
        blocks = _shuffled(source, reading, seed) if shuffle else read_words(source.path, reading)
        origin = Origin(source.name, 0, size, size, reading.normalization, seed if shuffle else None, limit)
        last = None
        for last in cut(blocks, origin, keep_rest):
            yield last
        if last and last.origin.dropped:
            rest = counted(last.origin.dropped, "word")
            remark(f"{source.name}: dropped a last short chunk of {rest} (--keep-rest keeps it)")


def cut(blocks: Iterable[list[str]], origin: Origin, keep_rest: bool = False) -> Iterator[Chunk]:
    """The chunks of one corpus's words. Each is held until the next is known, so the last can say what was dropped."""
    held = None
    for number, (words, count) in enumerate(_runs(blocks, origin.size, origin.limit)):
        if count < origin.size and not keep_rest:
            if held is None:
                raise CorsimError(
                    f"{origin.corpus}: has {counted(count, 'word')}{' under --limit' * (count == origin.limit)}, "
                    f"fewer than one chunk of {origin.size:,}; try --size {workable_size(count)}, or --keep-rest"
                )
            held = Chunk(replace(held.origin, dropped=count), held.text)
            continue
        if held:
            yield held
        held = Chunk(replace(origin, chunk=number, words=count), as_text(words).strip())
    if held:
        yield held


def workable_size(words: int, chunks: int = 2) -> int:
    """A round chunk size that gives at least so many chunks."""
    size = max(1, words // chunks)
    return size - size % 10 ** max(0, len(str(size)) - 2)


def _runs(blocks: Iterable[list[str]], size: int, limit: int | None) -> Iterator[tuple[list[str], int]]:
    """Runs of `size` words with their line ends, and a shorter last one; each with its number of words."""
    run: list[str] = []
    count, left = 0, limit or float("inf")
    for block in blocks:
        at = 0
        while at < len(block):
            part = block[at : at + int(min(size - count, left))]
            found = len(part) - part.count(LINE_END)
            run += part if found else part[:1]
            at, count, left = at + len(part), count + found, left - found
            if count == size or not left:
                yield run, count
                run, count = [], 0
                if not left:
                    return
    if count:
        yield run, count


def _shuffled(source: Source, reading: Reading, seed: int) -> Iterator[list[str]]:
    import numpy as np

    from corsimtools.text.corpus import read_corpus
    from corsimtools.text.spans import Spans

    corpus = read_corpus(source, reading)
    order = np.random.default_rng(seed).permutation(len(corpus.line_ends))
    return corpus.word_blocks(Spans.between(corpus.line_ends).take(order))
