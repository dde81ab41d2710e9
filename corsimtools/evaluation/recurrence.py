"""The evidence on whether another corpus of the same kind and size would list a neighbour too."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corsimtools.embeddings.lexicon import Phrase
from corsimtools.embeddings.model import Model, Resamples
from corsimtools.evaluation.search import nearest

NEARLY = 3  # a model nearly lists a word that is among three times as many neighbours
Neighbour = tuple[Phrase, int, str]  # the word, the neighbour's rank from 1, and the neighbour


class Evidence(NamedTuple):
    """A row for each neighbour. A rank is infinite past the ranks that count, and NaN if a model lacks either word."""

    rank: np.ndarray  # in the model itself
    halves: np.ndarray  # a column of ranks for each half
    control: np.ndarray  # the rank in the model of scrambled text
    word_rarity: np.ndarray  # --min-count over the count; near 1, another corpus may well lack the word
    neighbour_rarity: np.ndarray


def gather_evidence(model: Model, resamples: Resamples, neighbours: Sequence[Neighbour], k: int) -> Evidence:
    halves = np.stack([ranks_in(half, neighbours, NEARLY * k) for half in resamples.halves], axis=1)
    control = ranks_in(resamples.control, neighbours, NEARLY * k)
    counts = np.array([(model.count(word), model.count((neighbour,))) for word, _, neighbour in neighbours], float)
    rarities = model.settings["min-count"] / counts
    return Evidence(np.array([rank for _, rank, _ in neighbours]), halves, control, rarities[:, 0], rarities[:, 1])


def ranks_in(model: Model, neighbours: Sequence[Neighbour], depth: int) -> np.ndarray:
    """Where another model ranks each neighbour of each word."""
    words = list(dict.fromkeys(word for word, _, _ in neighbours))
    lists = {}
    for word, found in zip(words, nearest(model, model.lookup_phrases(words), depth), strict=True):
        lists[word] = {model.words[row]: rank for rank, (row, _) in enumerate(found, 1)}
    ranks = np.full(len(neighbours), np.nan)
    for at, (word, _, neighbour) in enumerate(neighbours):
        if lists[word] and neighbour in model.index:
            ranks[at] = lists[word].get(neighbour, np.inf)
    return ranks


def predictors(evidence: Evidence, k: int) -> dict[str, np.ndarray]:
    """Ranks carry over from one language to another, and cosines do not, so no predictor is a cosine.

    Two complementary halves share no text, so what both say counts for more than what any two say.
    """
    ones = np.ones(len(evidence.rank))
    knows, is_near = ~np.isnan(evidence.halves), evidence.halves <= NEARLY * k
    near, control_near = is_near.mean(axis=1), evidence.control <= NEARLY * k
    pairs = evidence.halves.shape[1] // 2
    return {
        "intercept": ones,
        "log k": ones * np.log(k),
        "log rank": np.log(evidence.rank / k),
        "word's rarity": evidence.word_rarity,
        "neighbour's rarity": evidence.neighbour_rarity,
        "halves know both words": knows.mean(axis=1),
        "pairs know both words": _in_both_halves(knows),
        "halves list it": (evidence.halves <= k).mean(axis=1),
        "halves nearly list it": near,
        "halves nearly list it, squared": near**2,
        "pairs list it": _in_both_halves(evidence.halves <= k),
        "halves nearly list it, by log k": near * np.log(k),
        "pairs nearly list it": _in_both_halves(is_near),
        "control lists it": evidence.control <= k,
        "control nearly lists it": control_near,
        "control and halves nearly list it": control_near * near,
        "few pairs": ones / pairs,
        "few pairs nearly list it": near / pairs,
    }


def _in_both_halves(holds: np.ndarray) -> np.ndarray:
    return (holds[:, ::2] & holds[:, 1::2]).mean(axis=1)
