from typing import Annotated

from corsimtools.cli.options import Neighbours, TableOutput, inputs
from corsimtools.cli.spelling import Normalizing


def neighbors(
    *,
    model: Annotated[str, inputs("MODEL", "Ours, word2vec, GloVe or fastText .bin; - is standard input.")],
    words: Annotated[list[str], inputs("WORD...", "Words to look up.")],
    k: Neighbours = 10,
    normalization: Normalizing,
    out: TableOutput,
) -> None:
    """List a model's nearest words.

    A row for each neighbour: word, rank, neighbor, cosine, count (the word's), neighbor_count.
    A model from `train --resamples 8` adds recurs, the chance in percent that another such corpus lists the neighbour
    too, and spelling, which is true where scrambled text lists it as well.

    \b
    Example:
      corsim neighbors news.emb river market -k 5
    """
    from corsimtools.evaluation.neighbors import neighbors

    out.table(neighbors(model, words, k, normalization))
