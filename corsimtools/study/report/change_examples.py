"""Example lines for the page of `corsim change`: the uses of a word that show its typical contexts on each side."""

import heapq
import random
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from corsimtools.base.files.sources import Source, is_stored
from corsimtools.base.tables.table import Row
from corsimtools.study.claims.change_uses import SHOWN_WINDOW
from corsimtools.study.report.tables import Marked
from corsimtools.text.concordance import Use, find_uses, normalized_passages, written_passages
from corsimtools.text.corpus import Corpus, CorpusLike
from corsimtools.text.inputs import named_inputs
from corsimtools.text.locating import Passage
from corsimtools.text.reader import Reading

_EXAMPLES = 4  # for each word and side
_EXAMPLE_WIDTH = 55  # characters on each side of the word


class _Merit(NamedTuple):
    """How good an example a use is. Each field counts only where those before it are equal."""

    is_first_in_document: bool
    typical_contexts: int
    luck: float


def passages_of(
    a: CorpusLike, b: CorpusLike | None, corpora: tuple[Corpus, Corpus], reading: Reading
) -> list[Iterable[Passage]]:
    """Each side's text: as written, if its source can be read again and its documents told from the other side's."""
    sources = list(named_inputs([a] if b is None else [a, b], Corpus).values())
    ids = [set(corpus.documents.ids) for corpus in corpora]
    are_told_apart = b is not None or ids[0].isdisjoint(ids[1])
    sides: list[Iterable[Passage]] = []
    for source, corpus, own in zip((sources[0], sources[-1]), corpora, ids, strict=True):
        if isinstance(source, Source) and is_stored(source.path) and are_told_apart:
            sides.append(written_passages(source, reading, own))
        else:
            sides.append(normalized_passages(corpus))
    return sides


def best_examples(
    passages: Iterable[Passage], typical: dict[str, set[str]], rng: random.Random
) -> dict[str, list[Row]]:
    """For each word, the uses that have most of its typical contexts near, in different documents where it can be."""
    if not typical:
        return {}
    best: defaultdict[str, list[tuple[_Merit, Row]]] = defaultdict(list)
    last_document: dict[str, str] = {}
    for use in find_uses(passages, [(word,) for word in typical]):
        (word,) = use.phrase
        near = use.passage.words[max(0, use.place - SHOWN_WINDOW) : use.place + SHOWN_WINDOW + 1]
        shown = len(typical[word].intersection(near))
        is_first = bool(shown) and last_document.get(word) != use.passage.document
        if shown:
            last_document[word] = use.passage.document
        merit = _Merit(is_first, shown, rng.random())
        if len(best[word]) == _EXAMPLES and merit < best[word][-1][0]:
            continue
        example = _example(use)
        if all(example["text"] != kept["text"] for _, kept in best[word]):
            best[word] = heapq.nlargest(_EXAMPLES, [*best[word], (merit, example)])
    return {word: [row for _, row in best[word]] for word in typical}


def _example(use: Use) -> Row:
    row = use.row(_EXAMPLE_WIDTH)
    return {"document": row["document"], "line": row["line"], "text": Marked(row["before"], row["match"], row["after"])}
