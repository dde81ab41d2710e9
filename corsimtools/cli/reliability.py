from typing import Annotated

from corsimtools.cli.hyperparameters import Engine, Hyperparameters, Preset
from corsimtools.cli.options import Corpora, Executes, Neighbours, Seed, TableOutput, TargetsFile, flag, number, option
from corsimtools.cli.reading import ReadsParts


def reliability(
    *,
    corpora: Corpora = None,
    words: Annotated[int | None, number("Words in each sample. [default: the most that fit]")] = None,
    words_from: Annotated[
        str | None, option("Take --words from this params.yaml: the disjoint size for --lang.", "FILE")
    ] = None,
    samples: Annotated[int, number("How many disjoint samples.", least=2)] = 2,
    targets: TargetsFile = None,
    k: Neighbours = 10,
    skip_short: Annotated[bool, flag("--skip-short", "Leave out a corpus that is too small for the samples.")] = False,
    models: Annotated[list[str] | None, option("As for train. Repeatable.", "NAME", "--model")] = None,
    engine: Engine = "native",
    preset: Preset = None,
    options: Hyperparameters,
    seed: Seed = 0,
    executor: Executes,
    reading: ReadsParts,
    out: TableOutput,
) -> None:
    """Measure what models learn from each corpus, as a table.

    Trains on disjoint samples, and on each sample scrambled. A row for each corpus and model: words, samples, unit,
    targets, reliability (the overlap between samples), control (the same against scrambled text), learnt (the
    difference) with low and high (its 95% interval), and held_out (the score on pairs from the other sample).

    \b
    Example:
      corsim reliability news.txt wiki.txt --words 200000 --model fasttext --model blend
    """
    from pathlib import Path

    from corsimtools.embeddings.settings import Settings
    from corsimtools.study.trust.reliability import reliability
    from corsimtools.text.corpus import read_corpora

    if words_from and not words:
        from corsimtools.study.pipeline.params import disjoint_size

        words = disjoint_size(words_from, reading.normalization.lang)
    names = [name for given in models or [] for name in given.split(",")] or [""]
    settings = [Settings.of(name, engine, preset, seed, **options) for name in dict.fromkeys(names)]
    texts = read_corpora(corpora or [], reading)
    words_file = Path(targets) if targets else None
    out.table(reliability(texts, settings, words, samples, words_file, k, seed, executor, skip_short))
