from typing import Annotated

from corsimtools.cli.options import FileOutput, flag, inputs
from corsimtools.cli.reading import Reads


def inspect(
    *,
    corpus: Annotated[str, inputs("[CORPUS]", "A file, folder or archive. None, or -, is standard input.")] = "-",
    reading: Reads,
    json: Annotated[bool, flag("--json", "JSON with a signature, not text.")] = False,
    out: FileOutput,
) -> None:
    """Show what will be read of a corpus, on one screen.

    Its format, the column or tier that is its text, what is left out, its documents and their fields, its size, its
    commonest words and its first lines. Every other command reads the same, given the same options.

    \b
    Example:
      corsim inspect treebank/ --text-field lemma
    """
    from corsimtools.text.inspection import inspect

    inspection = inspect(corpus, reading)
    out.text(inspection.to_json() if json or (out.path or "").lower().endswith(".json") else inspection.to_text())
