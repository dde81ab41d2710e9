"""Word pairs drawn from text that a model has not seen, to stand in for a gold file.

Partners are words that this text uses most alike. Each pair of them has a foil: the same word with another that is as
frequent as its partner, and only loosely related. Partners score 1 and foils 0, so a model gains nothing by knowing
frequency or broad topics alone. The constants were chosen on English, German and Spanish (benchmarks/held_out.py).
"""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from corsimtools.base.errors import CorsimError
from corsimtools.embeddings.counting.cooccurrence import count_pairs
from corsimtools.embeddings.matrices import unit_rows
from corsimtools.embeddings.model import Model
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.vocabulary import Vocabulary
from corsimtools.evaluation.gold import Gold
from corsimtools.text.corpus import Corpus
from corsimtools.text.sampling import at_most

NAME = "held-out"
MOST_WORDS = 150_000  # of text; with more, the pairs ranked models no better
_COUNTING = Settings.of("ppmi", win=20, dynamic_window=True, subsample=1e-3)  # narrow windows favour narrow models
_MIN_COUNT = 3
_FIRST_RANK = 150  # the commonest words favour models that learn only which words stand next to each other
_LAST_RANK = 5000
_CONTEXTS = 3000  # the commonest words
_PARTNERS = 3  # for each word
_SUREST = 0.25  # the share of the partners that are kept: the nearest, since the rest are mostly chance
_FOIL_PLACES = 10, 150  # among a word's nearest, where its foils are taken from
_FEWEST_CANDIDATES = 20
_TELLING_WORDS = 5  # that a model has just as often as the text, for the text to count as seen


class TooLittleText(CorsimError):
    """Held-out text has too few words in common with the models."""


def held_out_pairs(text: Corpus, known: Container[str], seed: int = 0) -> Gold:
    """Pairs of words that the text has and that are `known`, as the words of all the models to be compared are."""
    text = at_most(text, MOST_WORDS, seed)
    types = text.commonest(_MIN_COUNT)[:_LAST_RANK]
    words = [text.types[number] for number in types.tolist()]
    first = min(_FIRST_RANK, len(words) // 5)  # a small text keeps most of its few words
    candidates = np.array([rank for rank in range(first, len(words)) if words[rank] in known], int)
    if len(candidates) < _FEWEST_CANDIDATES:
        raise TooLittleText(
            f"{text.name}: has only {len(candidates)} words to draw pairs from that the models know too, and needs "
            f"{_FEWEST_CANDIDATES}; give more text, in their language"
        )
    word, partner, foil = _triples(_profiles(text, types, words, candidates))
    spelt = np.array(words, object)[candidates]
    pairs = list(zip(spelt[np.tile(word, 2)], spelt[np.append(partner, foil)], strict=True))
    return Gold(NAME, pairs, np.repeat([1.0, 0.0], len(word)))


def pairs_for_text(text: Corpus, training_text: Corpus, min_count: int, seed: int = 0) -> Gold:
    """Pairs that any model of the training text will cover."""
    return held_out_pairs(text, set(Vocabulary.of(training_text, min_count).words), seed)


def pairs_for_models(models: Sequence[Model], text: Corpus, seed: int = 0) -> Gold:
    """Pairs that all the models cover. Text that one of them was trained on is refused, where its counts show it."""
    words = [text.types[number] for number in text.commonest(_MIN_COUNT).tolist()]
    for model in models:
        _check_unseen(model, text)
    covered = np.all([model.lookup(words).found for model in models], axis=0)
    return held_out_pairs(text, set(compress(words, covered)), seed)


def _check_unseen(model: Model, text: Corpus) -> None:
    """If a model's corpus held this text, it has each of the text's frequent words at least as often."""
    if model.counts is None or not model.settings:
        return
    frequent = text.commonest(model.settings.get("min-count", 1))
    trained = dict(zip(model.words, model.counts.tolist(), strict=True))
    surplus = np.array([trained.get(text.types[number], 0) for number in frequent.tolist()]) - text.counts[frequent]
    # Other text of this kind has some words more often, unless it is so small that it has none as often.
    if len(surplus) >= _FEWEST_CANDIDATES and surplus.min() == 0 and np.count_nonzero(surplus == 0) >= _TELLING_WORDS:
        raise CorsimError(
            f"{model.name}: was trained on the text of {text.name}, to judge by their counts, so that is not held out; "
            "draw two parts with `corsim sample --disjoint 2`, and train on one"
        )


def _profiles(text: Corpus, types: np.ndarray, words: list[str], candidates: np.ndarray) -> np.ndarray:
    """For each candidate, how much more it meets each context than chance would have it, at length 1."""
    index = np.full(len(text.types), -1)
    index[types] = np.arange(len(types))
    whole_documents = replace(text, line_ends=text.documents.ends)  # a topic outlasts a line
    counts = count_pairs(whole_documents, Vocabulary(words, text.counts[types], index), _COUNTING)
    totals = counts.sum(axis=1)
    excess = np.sqrt(counts[candidates][:, :_CONTEXTS].astype(np.float32).toarray())
    roots = np.sqrt(totals / np.sqrt(totals.sum())).astype(np.float32)
    excess -= np.outer(roots[candidates], roots[:_CONTEXTS])
    return np.asarray(unit_rows(np.maximum(excess, 0, out=excess))[0])


def _triples(profiles: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Words, their partners and their foils, as rows of the profiles, which are in order of frequency."""
    nearness = profiles @ profiles.T
    nearness -= nearness.mean(axis=0)  # or some words would be near to everything
    np.fill_diagonal(nearness, -np.inf)
    first, last = _FOIL_PLACES[0], min(_FOIL_PLACES[1], len(profiles) - 1)
    nearest = np.argpartition(nearness, -last, axis=1)[:, -last:]
    cosines = np.take_along_axis(nearness, nearest, axis=1)
    order = np.lexsort((nearest, -cosines))
    nearest, cosines = np.take_along_axis(nearest, order, axis=1), np.take_along_axis(cosines, order, axis=1)
    word, place = np.nonzero(cosines[:, :_PARTNERS] >= np.quantile(cosines[:, :_PARTNERS], 1 - _SUREST))
    partner, pool = nearest[word, place], nearest[word, first:]
    foil = pool[np.arange(len(word)), np.abs(pool - partner[:, None]).argmin(axis=1)]
    return word, partner, foil
