from typing import Annotated

from corsimtools.base.errors import CorsimError
from corsimtools.cli.options import Background, Models, Neighbours, TableOutput, flag, number, option
from corsimtools.cli.spelling import Normalizing


def overlap(
    *,
    models: Models = None,
    targets: Annotated[str | None, option("The words to compare, one a line.", "FILE")] = None,
    background: Background = None,
    top: Annotated[int | None, number("How many targets. [default: 1000, or all of --targets]")] = None,
    k: Neighbours = 10,
    per_word: Annotated[bool, flag("--per-word", "A row for each target.")] = False,
    normalization: Normalizing,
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
    from corsimtools.base.files.sources import name_sources
    from corsimtools.embeddings.formats import load_model
    from corsimtools.evaluation.overlap import overlap
    from corsimtools.evaluation.targets import background_targets, read_targets

    if targets and background:
        raise CorsimError("--targets and --background both choose the targets; give one of them")
    loaded = [load_model(source, normalization) for source in name_sources(models)]
    words = read_targets(targets, loaded[0].normalization) if targets else None
    words = background_targets(background, loaded[0].normalization, top) if background else words
    out.table(overlap(loaded, words, k, per_word, top))
