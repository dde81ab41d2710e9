from typing import Annotated

from corsimtools.cli.options import Background, FeatureType, FileOutput, flag, inputs, number, option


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
    out: FileOutput,
) -> None:
    """Count the commonest n-grams in each chunk.

    Without --features or --background, they come from the input, with each corpus weighing the same.
    Writes JSON Lines: corpus, chunk, features (a fingerprint of the list), counts.

    \b
    Example:
      chunk news.txt wiki.txt | featurize --background bible.txt | rho
    """
    from corsimtools.similarity.streams import read_chunks
    from corsimtools.similarity.vectors import featurize, summed

    out.start_stream()
    vectors = featurize(read_chunks(chunks or []), features, background, kind, top)
    out.text(vector.to_line() for vector in (summed(vectors) if total else vectors))
