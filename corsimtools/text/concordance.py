"""A word in its contexts, as the source wrote them."""

import random
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice, pairwise, tee
from typing import Any, NamedTuple

import regex

from corsimtools.base.errors import CorsimError, counted, remark, wrong_type
from corsimtools.base.files.reading import split_lines
from corsimtools.base.files.sources import Source, label
from corsimtools.base.revisions import revisions
from corsimtools.base.tables.table import Row, Table, on_one_line
from corsimtools.text.corpus import Corpus, CorpusLike, read_corpus
from corsimtools.text.documents import Document
from corsimtools.text.inputs import named_inputs
from corsimtools.text.locating import HYPHEN, Passage
from corsimtools.text.normalization import Normalization
from corsimtools.text.reader import DEFAULT_READING, Reading, selected_documents, tokenize
from corsimtools.text.spelling.tokenizer import Tokenizer
from corsimtools.text.words import spaced

WIDTH = 50  # characters of context on each side
_PASSAGE = 1 << 20  # characters; a longer document is searched in parts, so that memory stays bounded
_WHOLE_LINES = re.compile(rf"(?s).*(?!{HYPHEN})\S\s*\n")  # up to the last line end that cuts no word
_MARK = regex.compile(r"[\p{GCB=Extend}\p{GCB=SpacingMark}]")  # which belongs to the letter before it
_CONTEXT_READ = 4  # times the width, since runs of blanks shrink to one

Phrase = tuple[str, ...]


class Use(NamedTuple):
    passage: Passage
    place: int  # of its first word in the passage
    phrase: Phrase

    def row(self, width: int) -> Row:
        text = self.passage.text
        start, _ = self.passage.span(self.place)
        _, end = self.passage.span(self.place + len(self.phrase) - 1)
        before = _end_of(text[max(0, start - _CONTEXT_READ * width) : start], width)
        after = _start_of(text[end : end + _CONTEXT_READ * width], width)
        place = {"document": self.passage.document, "line": self.passage.line_at(start)}
        return place | {"before": before, "match": on_one_line(text[start:end]), "after": after}


def concordance(
    corpus: CorpusLike,
    word: str,
    width: int = WIDTH,
    sample: int | None = None,
    seed: int = 0,
    reading: Reading = DEFAULT_READING,
    **options: Any,
) -> Table:
    """Each use of a word or phrase, or a random `sample` of them, in the order of the text.

    The options are those of reading. A Corpus keeps only its normalised words, so give a path to see the source's own.
    """
    reading = reading.with_options(**options)
    if not isinstance(word, str):
        raise wrong_type(word, "a word or a phrase")
    ((name, source),) = named_inputs([corpus], Corpus).items()
    if isinstance(source, Corpus):
        normalization, passages = source.normalization, normalized_passages(read_corpus(source, reading))
    else:
        normalization, passages = reading.normalization, written_passages(source, reading)
    (phrase,) = Tokenizer(normalization).entries([word])
    if not phrase:
        raise CorsimError(f"'{word}' has no word in it; --word-chars makes signs count as letters")
    rows, total = _sampled_rows(find_uses(passages, [phrase]), width, sample, random.Random(seed))
    remark(f"{name}: has {counted(total, 'use')} of '{' '.join(phrase)}'")
    settings = {"corpus": name, "word": " ".join(phrase), "uses": total, "width": width, "sample": sample, "seed": seed}
    settings |= {"normalization": normalization.to_record(), "revisions": revisions("reading", "spelling")}
    return Table("concordance", ("document", "line"), rows, settings)


def find_uses(passages: Iterable[Passage], phrases: Sequence[Phrase]) -> Iterator[Use]:
    for passage in passages:
        found = [(place, phrase) for phrase in phrases for place in passage.places(phrase)]
        for place, phrase in sorted(found):
            yield Use(passage, place, phrase)


def written_passages(source: Source, reading: Reading, ids: Container[str] | None = None) -> Iterator[Passage]:
    """The source's text, with the words that every other command gets from it. `ids` chooses documents."""
    tokenizer, where = Tokenizer(reading.normalization), label(source.path)
    documents = (each for each in selected_documents(source.path, reading) if ids is None or each.id in ids)
    parts, again = tee(part for document in documents for part in _parts(document))
    blocks = tokenize((Document(name, {}, [text]) for name, _, text in again), reading.normalization, where)
    lines = split_lines(spaced(block.text for block in blocks), where)
    for name, first_line, text in parts:
        yield Passage(name, first_line, text, list(islice(lines, text.count("\n"))), tokenizer)
    next(lines, None)  # at its end the tokenizer says what it dropped, or that there were no words


def normalized_passages(corpus: Corpus) -> Iterator[Passage]:
    tokenizer = Tokenizer(Normalization(normalize=False))
    lines = split_lines(corpus.text(), corpus.name)
    edges = [0, *corpus.line_ends.searchsorted(corpus.documents.ends, side="right").tolist()]
    for name, (first, last) in zip(corpus.documents.ids, pairwise(edges), strict=True):
        own = list(islice(lines, last - first))
        yield Passage(name, 1, "\n".join([*own, ""]), own, tokenizer)


def _parts(document: Document) -> Iterator[tuple[str, int, str]]:
    """The document's id, with the number of the first line and the text of each of its parts."""
    pending, size, line, enough = [], 0, 1, _PASSAGE
    for piece in document.text:
        pending.append(piece)
        size += len(piece)
        if size < enough:
            continue
        text = "".join(pending)
        if whole_lines := _WHOLE_LINES.match(text):
            yield document.id, line, whole_lines[0]
            line, text = line + whole_lines[0].count("\n"), text[whole_lines.end() :]
        pending, size, enough = [text], len(text), max(_PASSAGE, 2 * len(text))
    if text := "".join(pending):
        yield document.id, line, text if text.endswith("\n") else text + "\n"


def _sampled_rows(uses: Iterable[Use], width: int, sample: int | None, rng: random.Random) -> tuple[list[Row], int]:
    """The rows, by reservoir sampling, and how many uses there are in all."""
    kept: list[tuple[int, Row]] = []
    total = 0
    for total, use in enumerate(uses, 1):
        if sample is None or total <= sample:
            kept.append((total, use.row(width)))
        elif (slot := rng.randrange(total)) < sample:
            kept[slot] = total, use.row(width)
    return [row for _, row in sorted(kept)], total


def _start_of(text: str, width: int) -> str:
    """On one line, and cut between words or, where the script has few spaces, between letters."""
    text = on_one_line(text).rstrip()
    if len(text) <= width:
        return text
    space = text.rfind(" ", width // 2, width + 1)
    end = space if space >= 0 else width
    while end and _MARK.match(text, end):
        end -= 1
    return text[:end]


def _end_of(text: str, width: int) -> str:
    """The same from the other side."""
    text = on_one_line(text).lstrip()
    if len(text) <= width:
        return text
    space = text.find(" ", len(text) - width - 1, len(text) - width // 2)
    start = space + 1 if space >= 0 else len(text) - width
    while _MARK.match(text, start):
        start += 1
    return text[start:]
