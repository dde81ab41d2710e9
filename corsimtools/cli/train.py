from typing import Annotated, Any

from typer import Option

from corsimtools.base.errors import CorsimError
from corsimtools.cli.groups import Group
from corsimtools.cli.options import Corpora, Executes, Reads, Seed, flag, number, option
from corsimtools.cli.output import Output


def _hyperparameters(
    dim: Annotated[int | None, option("Dimensions. [default: 100; sgns, svd 500]", "N")] = None,
    win: Annotated[int | None, option("Words on each side. [default: 5; ppmi 2]", "N")] = None,
    neg: Annotated[int | None, option("Negatives, or PPMI's shift. [default: 50; sgns 15; svd, ppmi 1]", "N")] = None,
    epochs: Annotated[int | None, option("Passes over the text. [default: 20; sgns 5]", "N")] = None,
    lr: Annotated[float | None, option("First learning rate. [default: 0.05; sgns 0.025]", "X")] = None,
    min_count: Annotated[int | None, option("Leave out rarer words. [default: 5]", "N")] = None,
    cds: Annotated[float | None, option("Context distribution smoothing. [default: 0.5; others 0.75]", "X")] = None,
    eig: Annotated[float | None, option("svd: the power of the singular values. [default: 0]", "X")] = None,
    add_context: Annotated[bool | None, Option(help="Add context vectors. [default: for sgns only]")] = None,
    minn: Annotated[int | None, option("fasttext: shortest subword. [default: 3]", "N")] = None,
    maxn: Annotated[int | None, option("fasttext: longest subword; 0 for none. [default: 6]", "N")] = None,
    subsample: Annotated[
        float | None, option("Threshold; 0 for none. [default: 1e-4; sgns 1e-3; svd, ppmi 0]", "X")
    ] = None,
    dynamic_window: Annotated[bool | None, Option(help="svd, ppmi: weigh near words more.")] = None,
    delete_rare: Annotated[bool | None, Option(help="svd, ppmi: delete rare words before windowing.")] = None,
) -> dict[str, Any]:
    return locals()


def train(
    *,
    corpora: Corpora = None,
    output: Annotated[
        str | None,
        option(
            "x.vec is word2vec text, x.bin fastText's, else our own. A folder for several.", "PATH", "-o", "--output"
        ),
    ] = None,
    model: Annotated[str | None, option("fasttext, sgns, svd or ppmi. [default: fasttext]", "NAME")] = None,
    engine: Annotated[str, option("native, fasttext or gensim.", "NAME")] = "native",
    preset: Annotated[str | None, option("vanilla, levy2015, bhatia2021, or a file from corsim tune.", "NAME")] = None,
    options: Annotated[dict[str, Any], Group(_hyperparameters)],
    seed: Seed = 0,
    threads: Annotated[
        int | None, number("Cores for each model. The native engine's bytes do not depend on it.")
    ] = None,
    resume: Annotated[bool, flag("--resume", "Keep models in -o that are already up to date.")] = False,
    executor: Executes,
    reading: Reads,
) -> None:
    """Train word embeddings, a model for each corpus.

    The defaults are fastText's skip-gram with 50 negatives and 20 epochs (Dunn, Li and Sastre 2022).

    \b
    Examples:
      train news.txt -o news.emb
      train news.txt wiki.txt -o models/
      train news.txt --model svd --win 5 --eig 0 | wordsim - --pairs Hin-RG63.txt
    """
    from corsimtools.embeddings.batch import train_files
    from corsimtools.embeddings.settings import Settings

    if Output(output).is_terminal:
        raise CorsimError("a model is not for a terminal; give -o FILE, or pipe it into a command")
    train_files(
        corpora or [], output, Settings.of(model, engine, preset, seed, **options), reading, executor, threads, resume
    )
