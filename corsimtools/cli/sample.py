import os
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
    """Draw nested or disjoint samples, made of whole runs of text.

    Samples are normalised text of exactly N words. Several go to FOLDER/NAME-N.txt, or FOLDER/NAME-N-K.txt.

    \b
    Examples:
      corsim sample news.txt --words 100000 --words 200000 -o nested/
      corsim sample news.txt --words 100000 --disjoint 5 -o disjoint/
    """
    from corsimtools.text.corpus import read_corpus
    from corsimtools.text.sampling import Sampler

    if len(words) > 1 and disjoint > 1:
        raise CorsimError("samples are nested or disjoint; give one --words with --disjoint")
    in_folder = len(words) > 1 or disjoint > 1 or bool(output and (os.path.isdir(output) or output.endswith("/")))
    if in_folder and output in (None, "-"):
        raise CorsimError("several samples need -o FOLDER")
    corpus = read_corpus(corpora or [], reading)
    sampler = Sampler(corpus, seed, run)
    samples = sampler.disjoint(words * disjoint) if disjoint > 1 else sampler.nested(words)
    names = [f"{corpus.name}-{len(each)}" + f"-{n}" * (disjoint > 1) + ".txt" for n, each in enumerate(samples, 1)]
    outputs = [Output(os.path.join(output or "", name) if in_folder else output) for name in names]
    for out in outputs:
        out.check(corpora or [])
    for out, each in zip(outputs, samples, strict=True):
        out.lines(each.text())
    remark(f"{corpus.name}: drawn from {len(corpus):,} words in runs of {sampler.run:,}, with seed {seed}")
