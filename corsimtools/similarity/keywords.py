"""The words that set two corpora apart."""

from typing import Any

import numpy as np
from scipy.sparse import vstack
from scipy.special import xlogy

from corsimtools.base.errors import CorsimError, remark, unknown
from corsimtools.base.revisions import revisions
from corsimtools.base.tables.table import Table
from corsimtools.similarity.permutation import is_extreme, permutation_test, random_deals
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
    columns["p"], columns["q"] = _test(sides, frequent, np.random.default_rng(seed))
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
        "log_likelihood": _log_likelihood(count_a, count_b, size_a, size_b),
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


def _test(sides: Sides, frequent: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """How often a deal of the units gives each word as high a log-likelihood, or as large a gap in its mean rate.

    Where one side has longer units, either alone could be small for that reason only.
    """
    by_unit = vstack([sides.a.unit_counts, sides.b.unit_counts])
    by_word, sizes = by_unit[:, :frequent].T.tocsr().astype(float), by_unit.sum(axis=1).astype(float)
    in_a = np.arange(len(sizes)) < len(sides.a.originals)

    def count_extremes(words: np.ndarray, deals: int) -> np.ndarray:
        counts = by_word[words]
        totals = counts.sum(axis=1)

        def statistics(dealt: np.ndarray) -> np.ndarray:
            count_a, size_a = dealt @ counts.T, (dealt @ sizes)[:, None]
            log_likelihood = _log_likelihood(count_a, totals - count_a, size_a, sizes.sum() - size_a)
            rate_gap = ((dealt - in_a.mean()) * (sizes.mean() / sizes)) @ counts.T
            return np.stack([log_likelihood, np.abs(rate_gap)])

        observed = statistics(in_a[None])
        batches = random_deals(in_a, deals, rng, len(words))
        return np.sum([is_extreme(statistics(batch), observed).any(axis=0).sum(axis=0) for batch in batches], axis=0)

    return permutation_test(count_extremes, frequent)


def _log_likelihood(count_a: np.ndarray, count_b: np.ndarray, size_a: Any, size_b: Any) -> np.ndarray:
    """Dunning's G squared over all four cells: twice the sum of O ln(O / E)."""
    share_a = size_a / (size_a + size_b)
    total = np.zeros(count_a.shape)
    for in_a, in_b in ((count_a, count_b), (size_a - count_a, size_b - count_b)):
        both = np.maximum(in_a + in_b, 1)
        total += xlogy(in_a, in_a / (both * share_a)) + xlogy(in_b, in_b / (both * (1 - share_a)))
    return 2 * total
