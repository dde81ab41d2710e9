from typing import Annotated

from corsimtools.base.errors import CorsimError, remark
from corsimtools.cli.options import Corpora, Seed, number, output_option
from corsimtools.cli.output import Output
from corsimtools.cli.reading import ReadsParts


def sample(
    *,
    corpora: Corpora = None,
    words: Annotated[list[int], number("Words in a sample. Repeat it for nested samples.")],
    disjoint: Annotated[int, number("How many samples that share no text.", "--disjoint", "--count")] = 1,
    run: Annotated[int | None, number("Draw runs of so many words. [default: whole documents]")] = None,
    seed: Seed = 0,
    output: Annotated[
        str | None, output_option("A file, or a folder for several samples.", "PATH", "-o", "--output")
    ] = None,
    reading: ReadsParts,
) -> None:
    """Draw nested or disjoint samples of each corpus, made of whole documents.

    Samples are normalised text of exactly N words. Several go to FOLDER/NAME-N.txt, or FOLDER/NAME-N-K.txt.

    \b
    Examples:
      corsim sample news.txt --words 100000 --words 200000 -o nested/
      corsim sample news.txt --words 100000 --disjoint 5 -o disjoint/
    """
    from corsimtools.base.files.writing import is_folder, is_stdout
    from corsimtools.text.corpus import read_corpora
    from corsimtools.text.sample_files import write_samples
    from corsimtools.text.sampling import sample
    from corsimtools.text.units import units_of

    are_several = len(corpora or ["-"]) * len(words) * disjoint > 1 or reading.split
    if are_several and is_stdout(output):
        raise CorsimError("several samples need -o FOLDER")
    for corpus in read_corpora(corpora or [], reading):
        samples = sample(corpus, words, disjoint, seed, run)
        if output and (are_several or is_folder(output)):
            write_samples(samples, output, are_disjoint=disjoint > 1)
        else:
            Output(output).lines(samples[0].text())
        remark(f"{corpus.name}: drawn from {len(corpus):,} words by {units_of(corpus, run).name}, with seed {seed}")
