"""The words that set two corpora apart."""

from typing import Any

import numpy as np

from corsimtools.base.errors import CorsimError, remark, unknown
from corsimtools.base.revisions import revisions
from corsimtools.base.tables.table import Table
from corsimtools.similarity.keyness import keyness_test, log_likelihood
from corsimtools.similarity.permutation import q_values
from corsimtools.similarity.sides import Sides, read_sides
from corsimtools.text.corpus import CorpusLike
from corsimtools.text.reader import DEFAULT_READING, Reading

ORDERS = ("log-likelihood", "log-ratio", "simple-maths")
_FOR_ZERO = 0.5  # the count that stands in for zero in a ratio, as in Hardie's Log Ratio


def keywords(
    a: CorpusLike,
    b: CorpusLike | None = None,
    top: int = 50,
    by: str = "log-likelihood",
    min_count: int = 5,
    smoothing: float = 100,
    seed: int = 0,
    reading: Reading = DEFAULT_READING,
    **options: Any,
) -> Table:
    """Each corpus's `top` keywords against the other. Ratios are of a to b, so b's keywords have low ones.

    Give two corpora, or one with `split`. The options are those of reading.
    """
    if (by := by.lower().replace("_", "-")) not in ORDERS:
        raise unknown("--by", by, ORDERS)
    sides = read_sides(a, b, reading.with_options(**options))
    frequent = int(np.count_nonzero(sides.counts >= min_count))
    if not frequent:
        raise CorsimError(f"no word occurs {min_count} times in {sides.counts.sum():,} words; lower --min-count")
    for note in sides.notes(frequent):
        remark(note)
    columns = _scores(sides, frequent, smoothing)
    columns |= {"spread_a": sides.a.spread, "spread_b": sides.b.spread}
    p = keyness_test(sides, frequent, np.random.default_rng(seed))
    columns |= {"p": p, "q": q_values(p)}
    rows = [
        {"word": sides.words[word], "corpus": corpus} | {name: values[word].item() for name, values in columns.items()}
        for corpus, word in _strongest(sides, columns, by, top)
    ]
    settings = {"by": by, "top": top, "min_count": min_count, "smoothing": smoothing, "seed": seed}
    settings["revisions"] = revisions("reading", "spelling", "sampling", "keywords")
    return Table("keywords", ("corpus", "word"), rows, sides.settings() | settings)


def _scores(sides: Sides, frequent: int, smoothing: float) -> dict[str, np.ndarray]:
    count_a, count_b = sides.a.counts[:frequent], sides.b.counts[:frequent]
    size_a, size_b = len(sides.a.corpus), len(sides.b.corpus)
    return {
        "count_a": count_a,
        "count_b": count_b,
        "log_likelihood": log_likelihood(count_a, count_b, size_a, size_b),
        "log_ratio": np.log2((np.maximum(count_a, _FOR_ZERO) / size_a) / (np.maximum(count_b, _FOR_ZERO) / size_b)),
        "simple_maths": (1e6 * count_a / size_a + smoothing) / (1e6 * count_b / size_b + smoothing),
    }


def _strongest(sides: Sides, columns: dict[str, np.ndarray], by: str, top: int) -> list[tuple[str, int]]:
    """Each corpus's name with each of its top keywords. Ties go in order of spelling."""
    score = columns[by.replace("-", "_")]
    strength = np.abs(np.log(score) if by == "simple-maths" else score).tolist()
    lead_of_a = columns["count_a"] / len(sides.a.corpus) - columns["count_b"] / len(sides.b.corpus)
    strongest = []
    for side, is_commoner in ((sides.a, lead_of_a > 0), (sides.b, lead_of_a < 0)):
        ranked = sorted(np.flatnonzero(is_commoner).tolist(), key=lambda word: (-strength[word], sides.words[word]))
        strongest += [(side.corpus.name, word) for word in ranked[:top]]
    return strongest
