from typing import Annotated

from corsimtools.cli.hyperparameters import Engine, Hyperparameters, ModelName, Preset
from corsimtools.cli.options import Corpora, Executes, Seed, flag, number, output_option
from corsimtools.cli.output import Output
from corsimtools.cli.reading import ReadsParts


def train(
    *,
    corpora: Corpora = None,
    output: Annotated[
        str | None,
        output_option(
            "x.vec is word2vec text, x.bin fastText's, else our own. A folder for several.", "PATH", "-o", "--output"
        ),
    ] = None,
    model: ModelName = None,
    engine: Engine = "native",
    preset: Preset = None,
    options: Hyperparameters,
    resamples: Annotated[
        int, number("Also train on so many halves, such as 8, for neighbors and associate.", least=0)
    ] = 0,
    seed: Seed = 0,
    threads: Annotated[
        int | None, number("Cores for each model. The native engine's bytes do not depend on it.")
    ] = None,
    resume: Annotated[bool, flag("--resume", "Keep models in -o that are already up to date.")] = False,
    executor: Executes,
    reading: ReadsParts,
) -> None:
    """Train word embeddings, a model for each corpus.

    The defaults are fastText's skip-gram with 50 negatives and 20 epochs (Dunn, Li and Sastre 2022).

    \b
    Examples:
      train news.txt -o news.emb
      train news.txt --resamples 8 -o news.emb
      train news.txt wiki.txt -o models/
      train news.txt --model svd --win 5 --eig 0 | wordsim - --pairs Hin-RG63.txt
    """
    from corsimtools.embeddings.batch import train_files
    from corsimtools.embeddings.settings import Settings

    Output(output).refuse_terminal("a model")
    settings = Settings.of(model, engine, preset, seed, **options)
    train_files(corpora or [], output, settings, reading, executor, threads, resume, resamples)
