"""Runs of consecutive words, the pieces that corpora are compared in."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.files.sources import Source
from corsimtools.similarity.origins import Chunk, Origin
from corsimtools.text.fields import value_key
from corsimtools.text.inputs import named_inputs
from corsimtools.text.normalization import Normalization
from corsimtools.text.reader import DEFAULT_READING, Block, Reading, read_blocks
from corsimtools.text.words import Words, spaced

if TYPE_CHECKING:
    from corsimtools.text.corpus import Corpora, Corpus

CHUNK_WORDS = 20_000
HOMOGENEITY_CHUNKS = 2  # the fewest that make a pair


class Text(NamedTuple):
    name: str
    normalization: Normalization
    blocks: Iterable[Block]
    group_by: str | None = None  # if it is set, the documents of each group follow each other


class _Stretch(NamedTuple):
    """The part of a block that is in one document."""

    document: int  # its number, or that of its group
    words: Words
    start: int
    end: int


class TooShort(CorsimError):
    """A corpus does not fill the chunks that are needed."""


def chunk_corpora(
    corpora: "Corpora",
    reading: Reading = DEFAULT_READING,
    size: int = CHUNK_WORDS,
    keep_rest: bool = False,
    shuffle: bool = False,
    limit: int | None = None,
    seed: int = 0,
    skip_below: int = 0,
    **options: Any,
) -> Iterator[Chunk]:
    """Cut each corpus into chunks of `size` words. `limit` counts from the start, after any shuffling.

    A corpus with fewer than `skip_below` chunks is left out, unless they all are.
    """
    reading, shuffle_seed = reading.with_options(**options), seed if shuffle else None
    short_parts: list[TooShort] = []
    last = None
    for text in text_of(corpora, reading, shuffle_seed):
        origin = Origin(text.name, 0, size, size, text.normalization, shuffle_seed, limit, group_by=text.group_by)
        try:
            for last in cut(text.blocks, origin, keep_rest, max(1, skip_below)):
                yield last
        except TooShort as error:
            if not (reading.split or skip_below):
                raise
            short_parts.append(error)
        if last and last.origin.corpus == text.name and last.origin.dropped:
            rest = counted(last.origin.dropped, "word")
            remark(f"{text.name}: dropped a last short chunk of {rest} (--keep-rest keeps it)")
    for problem in short_parts:
        if last is None:
            raise problem
        remark(f"left out {problem}")


def text_of(corpora: "Corpora", reading: Reading, shuffle_seed: int | None = None) -> Iterator[Text]:
    """Each corpus's words. Files are streamed, unless their documents or lines have to be put in another order."""
    given = corpora if isinstance(corpora, list | tuple) else [corpora]
    are_files = all(isinstance(each, str | os.PathLike | Source) for each in given)
    if are_files and not (reading.split or reading.group_by) and shuffle_seed is None:
        for name, source in named_inputs(corpora, Source).items():
            yield Text(name, reading.normalization, read_blocks(source.path, reading))
        return
    from corsimtools.text.corpus import read_corpora

    for corpus in read_corpora(corpora, reading):
        yield _in_order(corpus, shuffle_seed)


def _in_order(corpus: "Corpus", shuffle_seed: int | None) -> Text:
    import numpy as np

    from corsimtools.text.spans import Spans

    if shuffle_seed is not None:
        order = np.random.default_rng(shuffle_seed).permutation(len(corpus.line_ends))
        blocks = corpus.word_blocks(Spans.between(corpus.line_ends).take(order))
        return Text(corpus.name, corpus.normalization, (Block(Words(words), []) for words in blocks))
    if corpus.group_by:
        groups = corpus.documents.groups(corpus.group_by)
        corpus = corpus.select(corpus.documents.spans(np.argsort(groups, kind="stable")))
    return Text(corpus.name, corpus.normalization, corpus.blocks(), corpus.group_by)


def cut(blocks: Iterable[Block], origin: Origin, keep_rest: bool = False, least: int = 1) -> Iterator[Chunk]:
    """The chunks of one corpus's words. Each is held until the next is known, so that the last can say that it is."""
    held: list[Chunk] = []
    made = dropped = 0
    for parts, sources in _runs(_by_document(blocks, origin.group_by), origin.size, origin.limit):
        count = sources.total()
        if count < origin.size and not keep_rest:
            dropped = count
            continue
        if made >= least:
            yield from held
            held = []
        own = replace(origin, chunk=made, words=count, document=sources.most_common(1)[0][0], last=False)
        held.append(Chunk(own, "".join(spaced(parts)).strip()))
        made += 1
    if made < least:
        raise _too_short(origin, dropped + sum(chunk.origin.words for chunk in held), least)
    yield from held[:-1]
    yield Chunk(replace(held[-1].origin, dropped=dropped, last=True), held[-1].text)


def _too_short(origin: Origin, words: int, least: int) -> TooShort:
    limited = " under --limit" if words == origin.limit else ""
    needed, other_way = ("one chunk", ", or --keep-rest") if least == 1 else (f"{least} chunks", "")
    return TooShort(
        f"{origin.corpus}: has {counted(words, 'word')}{limited}, fewer than {needed} of {origin.size:,}; "
        f"try --size {workable_size(words, max(least, HOMOGENEITY_CHUNKS))}{other_way}"
    )


def workable_size(words: int, chunks: int = HOMOGENEITY_CHUNKS) -> int:
    """A round chunk size that gives at least so many chunks."""
    size = max(1, words // chunks)
    return size - size % 10 ** max(0, len(str(size)) - 2)


def _by_document(blocks: Iterable[Block], group_by: str | None) -> Iterator[_Stretch]:
    number, group = -1, ""
    for words, starts in blocks:
        before = 0
        for place, document in starts:
            yield _Stretch(number, words, before, place)
            own = value_key(document.fields.get(group_by, "")) if group_by else ""
            if not own or own != group:
                number += 1
            before, group = place, own
        yield _Stretch(max(number, 0), words, before, len(words))


def _runs(stretches: Iterable[_Stretch], size: int, limit: int | None) -> Iterator[tuple[list[str], Counter[int]]]:
    """Runs of `size` words, and a shorter last one: the text of each in parts, and its words from each document."""
    run: list[str] = []
    sources: Counter[int] = Counter()
    count, left = 0, limit or float("inf")
    for document, words, start, end in stretches:
        while start < end:
            stop = min(end, start + int(min(size - count, left)))
            found = words.count(start, stop)
            run.append(words.text(start, stop) if found else "\n")
            sources[document] += found
            start, count, left = stop, count + found, left - found
            if count == size or not left:
                yield run, sources
                run, sources, count = [], Counter(), 0
                if not left:
                    return
    if count:
        yield run, sources
