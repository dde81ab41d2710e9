from typing import Annotated

from corsimtools.cli.hyperparameters import Engine, Hyperparameters, ModelName, Preset
from corsimtools.cli.options import Executes, Seed, TableOutput, TargetsFile, inputs, number, option, output_option
from corsimtools.cli.output import Output
from corsimtools.cli.reading import Reads
from corsimtools.study.trust.bands import GOAL


def audit(
    *,
    corpus: Annotated[str, inputs("CORPUS", "A file or folder of text; - is standard input.")] = "-",
    other: Annotated[str | None, option("Say whether adding this corpus would help.", "CORPUS", "--with")] = None,
    goal: Annotated[float, option("Say how much text it takes to learn so much.", "POINTS", min=1, max=100)] = GOAL,
    targets: TargetsFile = None,
    table: Annotated[
        str | None, output_option("Save each word's figures and firm neighbours.", "FILE", "--table", "--per-word")
    ] = None,
    words: Annotated[int | None, number("At most so many words in each half. [default: a million]")] = None,
    model: ModelName = None,
    engine: Engine = "native",
    preset: Preset = None,
    options: Hyperparameters,
    seed: Seed = 0,
    executor: Executes,
    reading: Reads,
    out: TableOutput,
) -> None:
    """Say what embeddings can learn from a corpus, and which model to train.

    Trains on disjoint halves, and on each half scrambled, and prints a verdict. With -o x.html it also writes a
    report. Give train's options to audit the model that you mean to use.

    \b
    Examples:
      corsim audit news.txt -o audit.html --table words.tsv
      corsim audit news.txt --with bible.txt
    """
    from pathlib import Path

    from corsimtools.base.files.sources import extension, name_sources
    from corsimtools.embeddings.settings import Settings
    from corsimtools.study.trust.audit import audit
    from corsimtools.study.trust.verdict import train_command, verdict
    from corsimtools.text.corpus import read_corpus

    settings = Settings.of(model, engine, preset, seed, **options)
    source, *others = name_sources([corpus, other] if other else [corpus])
    text = read_corpus(source, reading)
    added = read_corpus(others, reading.of_all_documents()) if others else None
    words_file = Path(targets) if targets else None
    result = audit(text, goal, words, seed, executor, model=settings, targets=words_file, with_corpus=added)
    command = train_command(result, source.path, reading)
    if table:
        Output(table).text(result.words.to_tsv())
    if extension(out.path or "-") in (".html", ".htm"):
        from corsimtools.study.report.audit import audit_report

        out.text(audit_report(result, command))
        out = Output(None, out.json)
    out.text(result.to_json(command) if out.json else verdict(result, command))
