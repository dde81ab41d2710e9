from typing import Annotated

from corsimtools.cli.options import Cache, Corpora, Executes, Golds, MostWords, Seed, TableOutput, option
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

    \b
    Example:
      corsim transfer marathi.txt --pairs Marathi-WS.txt --preset hindi.yaml --slices 0.2 --slices 0.5
    """
    from corsimtools.base.files.sources import name_sources
    from corsimtools.embeddings.formats import load_model
    from corsimtools.evaluation.gold import all_entries
    from corsimtools.study.tune.scoring import default_cache
    from corsimtools.study.tune.transfer import transfer
    from corsimtools.text.corpus import read_corpus
    from corsimtools.text.sampling import at_most

    presets = {"vanilla": "vanilla", "levy2015": "levy2015", "tuned": preset}
    sources = name_sources(vectors) if vectors else []
    pretrained = [load_model(source, reading.normalization, all_entries(golds)) for source in sources]
    corpus = at_most(read_corpus(corpora or [], reading), words, seed)
    out.table(transfer(corpus, golds, presets, pretrained, slices or [], seed, executor, cache or default_cache()))
