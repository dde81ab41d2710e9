from typing import Annotated

from corsimtools.base.errors import remark
from corsimtools.cli.options import Golds, Models, Seed, TableOutput, option
from corsimtools.cli.reading import FileOptions
from corsimtools.cli.spelling import Normalizing


def wordsim(
    *,
    models: Models = None,
    golds: Golds,
    held_out: Annotated[str | None, option("Draw pairs from this text, which no model has seen.", "CORPUS")] = None,
    oov: Annotated[str, option("A pair with an unknown word: skip, zero or subword.", "POLICY")] = "skip",
    seed: Seed = 0,
    normalization: Normalizing,
    held_out_options: FileOptions,
    out: TableOutput,
) -> None:
    """Score models against people's ratings of word pairs, or on pairs from held-out text.

    A row for each model and gold file: model, dataset, spearman, pearson, low, high (Spearman's 95% interval),
    pairs (read), scored. --lang and its like are for foreign models; ours record their own. --encoding, --where and
    their like apply to the held-out text.

    \b
    Examples:
      wordsim news.emb cc.hi.300.vec --pairs Hin-RG63.txt
      wordsim fasttext.emb blend.emb --held-out more-news.txt
    """
    from corsimtools.base.tables.table import Table
    from corsimtools.evaluation.wordsim import wordsim
    from corsimtools.text.reader import Reading

    if golds == [] and not held_out:  # a study has an empty folder for a language with no gold file
        remark("--pairs is an empty folder, so there are no scores")
        out.table(Table("wordsim", ("model", "dataset"), []))
        return
    out.table(wordsim(models or ["-"], golds or [], oov, normalization, held_out, Reading(**held_out_options), seed))
