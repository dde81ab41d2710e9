"""A revision number for each method. Raise one when, and only when, its results change.

Models and signatures record the numbers behind them, and stored work is remade when one of its numbers moves.
tests/test_revisions.py pins a small result of each method, and fails when a result moves without its number.
"""

REVISIONS = {
    "reading": 3,  # which of a file's text is read, and its documents
    "spelling": 2,  # how text becomes words
    "sampling": 2,  # units, repeats and samples
    "features": 2,  # chunks, and the choice and counts of their n-grams
    "similarity": 2,  # rho, homogeneity and register identification, with their intervals
    "keywords": 2,
    "skip-gram": 1,
    "counting": 1,  # co-occurrence counts and PPMI
    "svd": 1,
    "blend": 1,
    "resampling": 1,  # models of halves, and the chances that come from them
    "association": 1,
    "change": 2,
    "held-out": 1,  # pairs from held-out text
    "neighbors": 2,  # look-ups, neighbours and overlap
    "wordsim": 1,  # gold files and their scores
    "correlate": 1,
    "tuning": 2,
    "audit": 3,
    "prediction": 2,
    "study": 3,  # the experiments, and their report
}


def revisions(*methods: str) -> dict[str, int]:
    """The numbers of these methods, as models and signatures record them."""
    return {method: REVISIONS[method] for method in methods}
