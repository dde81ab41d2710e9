from corsimtools.cli.options import Measure, Partial, SampledPairs, Seed, TableOutput, Vectors


def homogeneity(
    *,
    vectors: Vectors = None,
    pairs: SampledPairs = None,
    measure: Measure = "spearman",
    seed: Seed = 0,
    partial: Partial = False,
    out: TableOutput,
) -> None:
    """How alike the chunks of each corpus are.

    A row for each corpus: corpus, homogeneity, low, high (a 95% interval), z (among all pairs of the input),
    pairs, unit (what the interval takes as independent).

    \b
    Example:
      chunk news.txt | featurize | homogeneity
    """
    from corsimtools.similarity.profiles import read_vectors
    from corsimtools.similarity.scores import homogeneity

    out.table(homogeneity(read_vectors(vectors or [], partial), pairs, measure, seed))
