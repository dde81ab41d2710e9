from typing import Annotated

from corsimtools.cli.options import Background, ChunkSize, Corpora, Seed, TableOutput, flag, number, option
from corsimtools.cli.reading import ReadsParts
from corsimtools.cli.vocab import unless_empty


def registers(
    *,
    corpora: Corpora = None,
    background: Background = None,
    types: Annotated[list[str] | None, option("Only this feature type. Repeatable.", "TYPE", "--type")] = None,
    size: ChunkSize = 20_000,
    top: Annotated[int, number("How many features.")] = 5000,
    skip_short: Annotated[bool, flag("--skip-short", "Leave out a corpus of under ten chunks.")] = False,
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

    background = unless_empty(background)
    out.table(identify_registers(corpora or [], reading, background, types or TYPES, size, top, seed, skip_short))
