"""What settings are judged on: gold files or, without any, pairs from a part of the corpus that is held out."""

from collections.abc import Iterable

from corsimtools.base.errors import remark
from corsimtools.evaluation.gold import Gold
from corsimtools.evaluation.held_out import MOST_WORDS, pairs_for_text
from corsimtools.evaluation.wordsim import GoldLike
from corsimtools.text.corpus import Corpus
from corsimtools.text.sampling import Sampler

HELD_OUT_SHARE = 0.2  # of a corpus, at most

Golds = GoldLike | Iterable[GoldLike] | None


def text_and_pairs(corpus: Corpus, golds: list[Gold], min_count: int, seed: int) -> tuple[Corpus, list[Gold]]:
    """The text to train on, and the pairs to score on. All models know a word that has `min_count` uses."""
    if golds:
        return corpus, golds
    sampler = Sampler(corpus, seed)
    held_out, rest = sampler.divided(min(HELD_OUT_SHARE, MOST_WORDS / len(corpus)))
    pairs = pairs_for_text(held_out, rest, min_count, seed)
    remark(
        f"{corpus.name}: with no gold file, models train on {len(rest):,} words, and are scored on "
        f"{len(pairs.pairs):,} pairs from {len(held_out):,} others, held out by {sampler.units.name}"
    )
    return rest, [pairs]
