from corsimtools.cli.options import Corpora, FileOutput
from corsimtools.cli.reading import Reads


def normalize(*, corpora: Corpora = None, reading: Reads, out: FileOutput) -> None:
    """Show text as the tools see it, a line for a line.

    \b
    Example:
      corsim normalize news.txt --lang hin | head
    """
    from corsimtools.base.files.sources import name_sources
    from corsimtools.text.reader import normalized_text

    out.lines(text for source in name_sources(corpora) for text in normalized_text(source.path, reading))
