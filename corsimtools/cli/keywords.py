from typing import Annotated

from corsimtools.cli.options import Seed, TableOutput, inputs, number, option
from corsimtools.cli.reading import ReadsParts


def keywords(
    *,
    a: Annotated[str, inputs("A", "A corpus.")],
    b: Annotated[str | None, inputs("[B]", "The corpus to compare it with, unless --split divides A in two.")] = None,
    top: Annotated[int, number("Keywords for each corpus.")] = 50,
    by: Annotated[str, option("Order by log-likelihood, log-ratio or simple-maths.", "SCORE")] = "log-likelihood",
    min_count: Annotated[int, number("Leave out words that are rarer in A and B together.")] = 5,
    smoothing: Annotated[float, option("What simple maths adds to each rate per million.", "X", min=1e-9)] = 100,
    seed: Seed = 0,
    reading: ReadsParts,
    out: TableOutput,
) -> None:
    """List the words that set two corpora apart.

    A row for each word: word, corpus (where it is commoner), count_a, count_b, log_likelihood, log_ratio (the effect
    size, in doublings from B to A), simple_maths (Kilgarriff's ratio of A to B), spread_a, spread_b (the documents
    that have it), p and q (from a test over documents, so that one document cannot make a keyword).

    \b
    Example:
      corsim keywords news.txt wiki.txt --top 20
    """
    from corsimtools.similarity.keywords import keywords

    out.table(keywords(a, b, top, by, min_count, smoothing, seed, reading))
