from typing import Annotated

from corsimtools.cli.options import Corpora, Seed, TableOutput, number
from corsimtools.cli.reading import ReadsParts


def predict(
    *,
    corpora: Corpora = None,
    words: Annotated[int | None, number("Words in each sample. [default: the corpus's size]")] = None,
    seed: Seed = 0,
    reading: ReadsParts,
    out: TableOutput,
) -> None:
    """Predict how reliable embeddings would be, without training.

    Reliability is the overlap to expect between default models of two independent samples of such text.
    A row for each corpus: corpus, words, reliability, low, high (a 90% interval), calibrated.

    \b
    Example:
      corsim predict news.txt --words 2000000
    """
    from corsimtools.base.files.sources import name_sources
    from corsimtools.study.trust.prediction import predict
    from corsimtools.text.corpus import read_corpus

    out.table(predict((read_corpus(source, reading) for source in name_sources(corpora)), words, seed))
