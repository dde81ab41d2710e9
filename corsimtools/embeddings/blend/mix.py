"""How the blend is mixed, which depends on the size of the corpus.

With little text, wide and pooled counts are worth most. With plenty, skip-gram with a narrow window tells similar words
from related ones, which the counts do less well, and few words need to borrow.
"""

import math
from typing import NamedTuple

import numpy as np


class Mix(NamedTuple):
    count_share: float  # of each cosine; skip-gram has the rest
    loan_weight: float  # of all the text that a word borrows, beside its own
    skipgram_dim: float
    skipgram_window: float
    skipgram_cds: float
    context_weight: float  # of skip-gram's context vector, which is added to the word's own


SMALL_WORDS, LARGE_WORDS = 1_000_000, 10_000_000
SMALL = Mix(count_share=2 / 3, loan_weight=10, skipgram_dim=64, skipgram_window=5, skipgram_cds=0.75, context_weight=1)
LARGE = Mix(count_share=0.3, loan_weight=2.5, skipgram_dim=96, skipgram_window=2, skipgram_cds=0.5, context_weight=0)


def mix_for(words: int) -> Mix:
    """Between the two sizes it moves evenly with the logarithm of the size."""
    sizes = math.log(SMALL_WORDS), math.log(LARGE_WORDS)
    return Mix(*(float(np.interp(math.log(words), sizes, ends)) for ends in zip(SMALL, LARGE, strict=True)))
