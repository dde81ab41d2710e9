from typing import Annotated

from corsimtools.base.errors import CorsimError
from corsimtools.cli.options import Background, FeatureType, FileOutput, Partial, flag, inputs, number, option
from corsimtools.cli.reading import FileOptions


def featurize(
    *,
    chunks: Annotated[
        list[str] | None, inputs("[CHUNKS...]", "Output of chunk. None, or -, is standard input.")
    ] = None,
    features: Annotated[str | None, option("A list from corsim vocab or corpus_similarity.", "FILE")] = None,
    background: Background = None,
    kind: FeatureType = None,
    top: Annotated[int | None, number("How many features. [default: 5000, or all of --features]")] = None,
    total: Annotated[bool, flag("--sum", "One vector for each corpus.")] = False,
    partial: Partial = False,
    background_options: FileOptions,
    out: FileOutput,
) -> None:
    """Count the commonest n-grams in each chunk.

    Without --features or --background, they come from the input, with each corpus weighing the same.
    --encoding, --where and their like apply to the background.
    Writes JSON Lines: corpus, chunk, features (a fingerprint of the list), counts.

    \b
    Example:
      chunk news.txt wiki.txt | featurize --background bible.txt | rho
    """
    from corsimtools.similarity.streams import read_chunks, without_false_ends
    from corsimtools.similarity.vectors import featurize, summed
    from corsimtools.text.reader import Reading

    out.start_stream()
    if any(background_options.values()) and not background:
        raise CorsimError("--encoding, --where and their like are for a --background here; give them to `chunk`")
    reading = Reading(**background_options)
    vectors = featurize(read_chunks(chunks or [], partial), features, background, kind, top, reading)
    out.text(without_false_ends((each.origin, each.to_line()) for each in (summed(vectors) if total else vectors)))
