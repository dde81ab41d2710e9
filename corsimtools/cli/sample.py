from typing import Annotated

from corsimtools.base.errors import CorsimError, remark
from corsimtools.cli.options import Corpora, Reads, Seed, number, option
from corsimtools.cli.output import Output


def sample(
    *,
    corpora: Corpora = None,
    words: Annotated[list[int], number("Words in a sample. Repeat it for nested samples.")],
    disjoint: Annotated[int, number("How many samples that share no text.", "--disjoint", "--count")] = 1,
    run: Annotated[int | None, number("Words in a run. [default: 20000, or a fiftieth of a small corpus]")] = None,
    seed: Seed = 0,
    output: Annotated[str | None, option("A file, or a folder for several samples.", "PATH", "-o", "--output")] = None,
    reading: Reads,
) -> None:
    """Draw nested or disjoint samples of each corpus, made of whole runs of text.

    Samples are normalised text of exactly N words. Several go to FOLDER/NAME-N.txt, or FOLDER/NAME-N-K.txt.

    \b
    Examples:
      corsim sample news.txt --words 100000 --words 200000 -o nested/
      corsim sample news.txt --words 100000 --disjoint 5 -o disjoint/
    """
    from corsimtools.base.files.sources import name_sources
    from corsimtools.base.files.writing import is_folder, path_inside
    from corsimtools.text.corpus import read_corpus
    from corsimtools.text.sampling import Sampler

    if len(words) > 1 and disjoint > 1:
        raise CorsimError("samples are nested or disjoint; give one --words with --disjoint")
    sources = name_sources(corpora)
    in_folder = len(sources) * len(words) * disjoint > 1 or is_folder(output)
    if in_folder and output in (None, "-"):
        raise CorsimError("several samples need -o FOLDER")
    for source in sources:
        sampler = Sampler(read_corpus(source, reading), seed, run)
        samples = sampler.disjoint(words * disjoint) if disjoint > 1 else sampler.nested(words)
        for count, each in enumerate(samples, 1):
            name = f"{source.name}-{len(each)}" + f"-{count}" * (disjoint > 1) + ".txt"
            out = Output(path_inside(output or "", name) if in_folder else output)
            out.check(corpora or [])
            out.lines(each.text())
        remark(f"{source.name}: drawn from {len(sampler.corpus):,} words in runs of {sampler.run:,}, with seed {seed}")
