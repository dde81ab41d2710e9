from typing import Annotated

from corsimtools.cli.options import Cache, Corpora, Executes, Golds, MostWords, Seed, TableOutput, each_file, option
from corsimtools.cli.reading import Reads


def transfer(
    *,
    corpora: Corpora = None,
    golds: Golds,
    preset: Annotated[str, option("The settings on trial: a file from corsim tune, or a name.", "FILE")] = "bhatia2021",
    vectors: Annotated[list[str] | None, option("Pretrained vectors to score alongside. Repeatable.", "MODEL")] = None,
    slices: Annotated[list[float] | None, option("Train on this share of the lines too. Repeatable.", "X")] = None,
    words: MostWords = None,
    cache: Cache = None,
    seed: Seed = 0,
    executor: Executes,
    reading: Reads,
    out: TableOutput,
) -> None:
    """Try settings tuned on one language on another.

    Trains on all the corpora as one text, with vanilla, levy2015 and the settings on trial, which rows call tuned.
    A row for each preset, model, share of the text and gold file, with the columns of corsim tune, and with lead,
    lead_low and lead_high: how far the settings on trial are ahead of the row, under a paired bootstrap.
    Without --pairs, the pairs come from held-out text.

    \b
    Example:
      corsim transfer marathi.txt --pairs Marathi-WS.txt --preset hindi.yaml --slices 0.2 --slices 0.5
    """
    from corsimtools.study.tune.scoring import default_cache
    from corsimtools.study.tune.transfer import transfer
    from corsimtools.text.corpus import read_corpus
    from corsimtools.text.sampling import at_most

    corpus = at_most(read_corpus(corpora or [], reading), words, seed)
    pretrained = each_file(vectors)
    out.table(transfer(corpus, golds, preset, pretrained, slices or [], seed, executor, cache or default_cache()))
