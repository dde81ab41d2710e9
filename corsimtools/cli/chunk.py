from typing import Annotated

from typer import Option

from corsimtools.cli.options import ChunkSize, Corpora, FileOutput, Seed, flag, number
from corsimtools.cli.reading import ReadsParts


def chunk(
    *,
    corpora: Corpora = None,
    size: ChunkSize = 20_000,
    keep_rest: Annotated[bool, flag("--keep-rest", "Keep the last, short chunk too.")] = False,
    shuffle: Annotated[bool, Option(help="Shuffle the lines first. It raises homogeneity.")] = False,
    limit: Annotated[int | None, number("Use only so many words of each corpus.")] = None,
    skip_short: Annotated[bool, flag("--skip-short", "Leave out a corpus of under two chunks.")] = False,
    seed: Seed = 0,
    reading: ReadsParts,
    out: FileOutput,
) -> None:
    """Cut corpora into chunks of normalised words.

    Writes JSON Lines: corpus, chunk, lang, words, text, and where each comes from.

    \b
    Example:
      chunk news.txt wiki.txt.gz --lang hin | featurize | rho
    """
    from corsimtools.similarity.chunks import HOMOGENEITY_CHUNKS, chunk_corpora
    from corsimtools.similarity.streams import to_line, without_false_ends

    out.start_stream()
    skip_below = HOMOGENEITY_CHUNKS if skip_short else 0
    chunks = chunk_corpora(corpora or [], reading, size, keep_rest, shuffle, limit, seed, skip_below)
    out.text(without_false_ends((each.origin, to_line(each.origin, text=each.text)) for each in chunks))
