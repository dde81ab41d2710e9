from typing import Annotated

from corsimtools.cli.options import TableOutput, inputs, number, option
from corsimtools.cli.reading import ReadsParts


def keywords(
    *,
    a: Annotated[str, inputs("A", "A corpus.")],
    b: Annotated[str, inputs("B", "The corpus to compare it with.")],
    top: Annotated[int, number("Keywords for each corpus.")] = 50,
    by: Annotated[str, option("Order by log-likelihood, log-ratio or simple-maths.", "SCORE")] = "log-likelihood",
    min_count: Annotated[int, number("Leave out words that are rarer in A and B together.")] = 5,
    smoothing: Annotated[float, option("What simple maths adds to each rate per million.", "X", min=1e-9)] = 100,
    reading: ReadsParts,
    out: TableOutput,
) -> None:
    """List the words that set two corpora apart.

    A row for each word: word, corpus (where it is commoner), count_a, count_b, log_likelihood, log_ratio (the effect
    size, in doublings from B to A), simple_maths (Kilgarriff's ratio of A to B).

    \b
    Example:
      corsim keywords news.txt wiki.txt --top 20
    """
    from corsimtools.base.files.sources import name_sources
    from corsimtools.similarity.keywords import keywords
    from corsimtools.text.corpus import read_corpus

    first, second = (read_corpus(source, reading) for source in name_sources([a, b])[:2])
    out.table(keywords(first, second, top, by, min_count, smoothing))
