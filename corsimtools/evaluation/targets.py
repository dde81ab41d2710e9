"""The words whose neighbours are compared."""

import heapq
import os
from collections.abc import Iterable, Sequence

from corsimtools.base.files.sources import PathLike, Source
from corsimtools.base.tables.reading import read_sheet_text
from corsimtools.embeddings.lexicon import first_rows
from corsimtools.evaluation.neighbors import as_words
from corsimtools.similarity.features import TOP_TARGETS, background_features, parse_features
from corsimtools.text.normalization import SENTENCE_END, Normalization
from corsimtools.text.reader import Reading
from corsimtools.text.wordlists import parse_word_list

Targets = str | Iterable[str] | os.PathLike[str] | None  # a word, some words, or a file of them

# Only the heads of the vocabularies are searched, and deeper only if that could change the result.
_FIRST_DEPTH, _DEEPENING = 4, 8


def background_targets(background: PathLike | Source, reading: Reading, top: int | None = None) -> list[str]:
    """A background corpus's commonest words."""
    return list(background_features([background], reading, "w1", top or TOP_TARGETS).features)


def given_targets(targets: Targets, normalization: Normalization) -> list[str] | None:
    if isinstance(targets, os.PathLike) or (isinstance(targets, str) and os.path.isfile(targets)):
        return read_targets(targets, normalization)
    return None if targets is None else as_words(targets)


def read_targets(path: PathLike, normalization: Normalization) -> list[str]:
    """A list of words, or a w1 feature list from `corsim vocab`."""
    text = read_sheet_text(path)
    if text.lstrip().startswith(("{", "[")):
        return list(parse_features(text, path, normalization, "w1").features)
    return parse_word_list(text, path)


def shared_targets(vocabularies: Sequence[Sequence[str]], top: int = TOP_TARGETS) -> list[str]:
    """The words that every vocabulary has, by the sum of their places in the lists, which run from the commonest."""
    depth = _FIRST_DEPTH * top * len(vocabularies)
    while True:
        places = [first_rows(list(words[:depth])) for words in vocabularies]
        shared = set(places[0]).intersection(*places[1:]) - {SENTENCE_END}
        best = heapq.nsmallest(top, ((sum(each[word] for each in places), word) for word in shared))
        none_deeper_can_win = len(best) == top and best[-1][0] < depth
        if none_deeper_can_win or depth >= max(map(len, vocabularies)):
            return [word for _, word in best]
        depth *= _DEEPENING
