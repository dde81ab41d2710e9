"""The words that set two corpora apart."""

import numpy as np

from corsimtools.base.errors import CorsimError, unknown
from corsimtools.base.revisions import revisions
from corsimtools.base.tables.table import Table
from corsimtools.text.corpus import Corpus

ORDERS = ("log-likelihood", "log-ratio", "simple-maths")


def keywords(
    a: Corpus, b: Corpus, top: int = 50, by: str = "log-likelihood", min_count: int = 5, smoothing: float = 100
) -> Table:
    """Each corpus's `top` keywords against the other. Ratios are of a to b, so b's keywords have low ones."""
    if (by := by.lower().replace("_", "-")) not in ORDERS:
        raise unknown("--by", by, ORDERS)
    index = {word: number for number, word in enumerate(dict.fromkeys([*a.types, *b.types]))}
    counts = np.zeros((2, len(index)))
    for side, corpus in enumerate((a, b)):
        counts[side, [index[word] for word in corpus.types]] = corpus.counts
    frequent = np.flatnonzero(counts.sum(0) >= min_count)
    if not len(frequent):
        raise CorsimError(f"no word occurs {min_count} times in {len(a) + len(b):,} words; lower --min-count")
    words, counts = np.array(list(index), object)[frequent], counts[:, frequent]
    sizes = np.array([[len(a)], [len(b)]], float)
    per_million, nonzero = 1e6 * counts / sizes, np.where(counts > 0, counts, 0.5) / sizes
    scores = {
        "log_likelihood": 2 * (_deviance(counts, sizes) + _deviance(sizes - counts, sizes)),
        "log_ratio": np.log2(nonzero[0] / nonzero[1]),
        "simple_maths": (per_million[0] + smoothing) / (per_million[1] + smoothing),
    }
    order = scores[by.replace("-", "_")]
    strength = np.abs(np.log(order) if by == "simple-maths" else order)
    ranked = sorted(range(len(words)), key=lambda i: (-strength[i], words[i]))
    rows = []
    for side, corpus in enumerate((a, b)):
        for i in [i for i in ranked if per_million[side, i] > per_million[1 - side, i]][:top]:
            row = {"word": words[i], "corpus": corpus.name, "count_a": int(counts[0, i]), "count_b": int(counts[1, i])}
            rows.append(row | {name: float(values[i]) for name, values in scores.items()})
    settings = {"a": a.name, "b": b.name, "by": by, "top": top, "min_count": min_count, "smoothing": smoothing}
    settings["revisions"] = revisions("reading", "spelling", "keywords")
    return Table("keywords", ("corpus", "word"), rows, {**settings, "normalization": a.normalization.to_record()})


def _deviance(observed: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """One row's part of Dunning's G squared: the sum over both corpora of O ln(O / E)."""
    expected = sizes * observed.sum(0) / sizes.sum()
    return (observed * np.log(np.maximum(observed, 1e-300) / np.maximum(expected, 1e-300))).sum(0)
