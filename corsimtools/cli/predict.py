from typing import Annotated

from corsimtools.cli.options import Corpora, Executes, Seed, TableOutput, number
from corsimtools.cli.reading import ReadsParts


def predict(
    *,
    corpora: Corpora = None,
    words: Annotated[int | None, number("Words in each sample. [default: the corpus's size]")] = None,
    seed: Seed = 0,
    executor: Executes,
    reading: ReadsParts,
    out: TableOutput,
) -> None:
    """Predict what embeddings would learn, in seconds, and for more text than you have.

    The figures are those to expect between default models of two independent samples of such text. A row for each
    corpus: words, reliability with low and high (a 90% interval), calibrated, control, and learnt with learnt_low and
    learnt_high.

    \b
    Example:
      corsim predict news.txt --words 2000000
    """
    from corsimtools.study.trust.prediction import predict
    from corsimtools.text.corpus import read_corpora

    out.table(predict(read_corpora(corpora or [], reading), words, seed, executor))
