"""The words whose neighbours are compared."""

import heapq
from collections.abc import Sequence

from corsimtools.base.files.reading import read_small_text
from corsimtools.base.files.sources import PathLike, Source
from corsimtools.similarity.features import TOP_TARGETS, background_features, parse_features
from corsimtools.text.normalization import SENTENCE_END, Normalization
from corsimtools.text.reader import Reading
from corsimtools.text.wordlists import parse_word_list


def background_targets(
    background: PathLike | Source, normalization: Normalization, top: int | None = None
) -> list[str]:
    """A background corpus's commonest words."""
    return list(background_features([background], Reading(normalization), "w1", top or TOP_TARGETS).features)


def read_targets(path: PathLike, normalization: Normalization) -> list[str]:
    """A list of words, or a w1 feature list from `corsim vocab`."""
    text = read_small_text(path)
    if text.lstrip().startswith(("{", "[")):
        return list(parse_features(text, path, normalization, "w1").features)
    return parse_word_list(text, path)


def shared_targets(vocabularies: Sequence[Sequence[str]], top: int = TOP_TARGETS) -> list[str]:
    """The words that every vocabulary has, by the sum of their places in the lists, which run from the commonest."""
    depth = 4 * top * len(vocabularies)
    while True:
        places = [{word: at for at, word in reversed(list(enumerate(words[:depth])))} for words in vocabularies]
        shared = set(places[0]).intersection(*places[1:]) - {SENTENCE_END}
        best = heapq.nsmallest(top, ((sum(each[word] for each in places), word) for word in shared))
        if depth >= max(map(len, vocabularies)) or (
            len(best) == top and best[-1][0] < depth
        ):  # none deeper can beat them
            return [word for _, word in best]
        depth *= 8
