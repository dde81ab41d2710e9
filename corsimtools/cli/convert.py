from typing import Annotated

from corsimtools.cli.options import flag, inputs, output_option
from corsimtools.cli.output import Output
from corsimtools.cli.spelling import Normalizing


def convert(
    *,
    model: Annotated[str, inputs("MODEL", "Ours, word2vec, GloVe or fastText .bin; - is standard input.")],
    output: Annotated[
        str | None, output_option("x.vec is word2vec text, x.bin fastText's, x.emb our own.", "FILE", "-o", "--output")
    ] = None,
    compact: Annotated[
        bool, flag("--compact", "A small .bin: the same vectors for known words, and rougher ones for unseen words.")
    ] = False,
    normalization: Normalizing,
) -> None:
    """Change a model's format, without training it again.

    --lang and its like are for foreign models; ours record their own.

    \b
    Examples:
      corsim convert news.emb -o news.vec
      corsim convert news.emb -o news.bin --compact
    """
    from corsimtools.embeddings.formats import convert

    Output(output).refuse_terminal("a model")
    convert(model, output, compact, normalization)
