from typing import Annotated

from corsimtools.cli.options import Golds, Models, TableOutput, option
from corsimtools.cli.spelling import Normalizing


def wordsim(
    *,
    models: Models = None,
    golds: Golds,
    oov: Annotated[str, option("A pair with an unknown word: skip, zero or subword.", "POLICY")] = "skip",
    normalization: Normalizing,
    out: TableOutput,
) -> None:
    """Score models against people's ratings of word pairs.

    A row for each model and gold file: model, dataset, spearman, pearson, low, high (Spearman's 95% interval),
    pairs (read), scored. --lang and its like are for foreign models; ours record their own.

    \b
    Example:
      wordsim news.emb cc.hi.300.vec --pairs Hin-RG63.txt
    """
    from corsimtools.base.files.sources import name_sources
    from corsimtools.embeddings.formats import load_model
    from corsimtools.evaluation.gold import all_entries
    from corsimtools.evaluation.wordsim import wordsim

    entries = all_entries(golds)
    out.table(wordsim([load_model(source, normalization, entries) for source in name_sources(models)], golds, oov))
