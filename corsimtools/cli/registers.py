from typing import Annotated

from corsimtools.cli.options import Background, ChunkSize, Corpora, Seed, TableOutput, number, option
from corsimtools.cli.reading import ReadsParts


def registers(
    *,
    corpora: Corpora = None,
    background: Background = None,
    types: Annotated[list[str] | None, option("Only this feature type. Repeatable.", "TYPE", "--type")] = None,
    size: ChunkSize = 20_000,
    top: Annotated[int, number("How many features.")] = 5000,
    seed: Seed = 0,
    reading: ReadsParts,
    out: TableOutput,
) -> None:
    """Find the feature type that best tells registers apart.

    Each corpus is a register of at least ten chunks. A row for each type: type, accuracy (percent, over five folds),
    same and cross (the accuracy on each kind of pair), threshold, pairs.

    \b
    Example:
      corsim registers news.txt wiki.txt tweets.txt --background bible.txt
    """
    from corsimtools.similarity.ngrams import TYPES
    from corsimtools.similarity.registers import identify_registers

    out.table(identify_registers(corpora or [], reading, background, types or TYPES, size, top, seed))
