from typing import Annotated

from corsimtools.cli.options import Background, Models, Neighbours, TableOutput, flag, number, option
from corsimtools.cli.reading import FileOptions
from corsimtools.cli.spelling import Normalizing


def overlap(
    *,
    models: Models = None,
    targets: Annotated[str | None, option("The words to compare, one a line.", "FILE")] = None,
    background: Background = None,
    top: Annotated[int | None, number("How many targets. [default: 1000, or all of --targets]")] = None,
    k: Neighbours = 10,
    per_word: Annotated[bool, flag("--per-word", "A row for each target, with its counts.")] = False,
    oov: Annotated[
        str, option("A target outside a vocabulary: skip it, or score its subwords as the paper does.", "skip|subword")
    ] = "skip",
    normalization: Normalizing,
    file_options: FileOptions,
    out: TableOutput,
) -> None:
    """How far models agree: the share of each word's nearest neighbours that both have.

    Without --targets or --background, the targets are the commonest words that all the models have.
    A row for each pair: a, b, overlap (percent), low, high (a 95% interval), targets.
    --lang and its like are for foreign models; ours record their own.

    \b
    Example:
      overlap news.emb wiki.emb --background bible.txt
    """
    from pathlib import Path

    from corsimtools.evaluation.overlap import overlap
    from corsimtools.text.reader import Reading

    words = Path(targets) if targets else None
    reading = Reading(normalization, **file_options)
    out.table(overlap(models or ["-"], words, k, per_word, top, oov, background, reading))
