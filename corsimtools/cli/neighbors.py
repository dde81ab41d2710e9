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

    A row for each neighbour: word, rank, neighbor, cosine.

    \b
    Example:
      corsim neighbors news.emb river market -k 5
    """
    from corsimtools.embeddings.formats import load_model
    from corsimtools.evaluation.neighbors import neighbors

    out.table(neighbors(load_model(model, normalization), words, k))
