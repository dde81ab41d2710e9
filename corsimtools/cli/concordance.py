from typing import Annotated

from corsimtools.cli.options import Seed, TableOutput, inputs, number
from corsimtools.cli.reading import FileOptions
from corsimtools.cli.spelling import Normalizing


def concordance(
    *,
    corpus: Annotated[str, inputs("CORPUS", "A file or folder of text; - is standard input.")],
    word: Annotated[str, inputs("WORD", "A word, or a phrase in quotes.")],
    width: Annotated[int, number("Characters of context on each side.")] = 50,
    sample: Annotated[int | None, number("Show so many uses, chosen at random. [default: all]")] = None,
    seed: Seed = 0,
    normalization: Normalizing,
    file_options: FileOptions,
    out: TableOutput,
) -> None:
    """Show a word in context, as the source wrote it.

    A row for each use that the other commands count: document, line (of the document's text), before, match, after.

    \b
    Example:
      corsim concordance speeches.jsonl energy --where 'year<1900' --sample 20
    """
    from corsimtools.text.concordance import concordance

    word = word.encode(errors="surrogateescape").decode(errors="replace")  # an ASCII locale leaves UTF-8 undecoded
    out.table(concordance(corpus, word, width, sample, seed, normalization=normalization, **file_options))
