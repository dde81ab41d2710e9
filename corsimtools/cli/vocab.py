from typing import Annotated

from corsimtools.base.errors import remark
from corsimtools.base.files.sources import files_in
from corsimtools.cli.options import Background, Corpora, FeatureType, FileOutput, flag, number
from corsimtools.cli.reading import ReadsParts


def vocab(
    *,
    corpora: Corpora = None,
    background: Background = None,
    kind: FeatureType = None,
    top: Annotated[int | None, number("How many. [default: 5000 features, or 1000 targets]")] = None,
    targets: Annotated[bool, flag("--targets", "Target words for overlap, one a line, not features.")] = False,
    reading: ReadsParts,
    out: FileOutput,
) -> None:
    """List a background's features, or its target words.

    Several corpora are taken in equal parts. A --background is taken in their place, unless it is an empty folder.

    \b
    Examples:
      corsim vocab bible.txt -o features.json
      corsim vocab bible.txt --targets -o targets.txt
    """
    from corsimtools.similarity.features import TOP_FEATURES, TOP_TARGETS, background_features
    from corsimtools.text.wordlists import format_word_list

    if background := unless_empty(background):
        corpora, reading = [background], reading.of_all_documents()
    if targets:
        out.text(format_word_list(background_features(corpora or [], reading, "w1", top or TOP_TARGETS).features))
    else:
        out.text(background_features(corpora or [], reading, kind, top or TOP_FEATURES).to_json())


def unless_empty(background: str | None) -> str | None:
    """An empty folder means no background, so that one pipeline can serve languages with one and without."""
    if background and not files_in(background):
        remark(f"{background}: is empty, so the corpora stand in for a background")
        return None
    return background
