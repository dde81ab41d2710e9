from corsimtools.cli.options import Measure, Partial, SampledPairs, Seed, TableOutput, Vectors


def rho(
    *,
    vectors: Vectors = None,
    pairs: SampledPairs = None,
    measure: Measure = "spearman",
    seed: Seed = 0,
    partial: Partial = False,
    out: TableOutput,
) -> None:
    """How alike corpora are: mean Spearman's rho between their chunks.

    A row for each pair of corpora, each with itself too: a, b, rho, low, high (a 95% interval), pairs, unit.

    \b
    Example:
      chunk news.txt wiki.txt | featurize | rho
    """
    from corsimtools.similarity.profiles import read_vectors
    from corsimtools.similarity.scores import rho

    out.table(rho(read_vectors(vectors or [], partial), pairs, measure, seed))
