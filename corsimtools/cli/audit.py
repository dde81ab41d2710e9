from typing import Annotated

from corsimtools.cli.options import Executes, Seed, TableOutput, inputs, number, option, output_option
from corsimtools.cli.output import Output
from corsimtools.cli.reading import Reads


def audit(
    *,
    corpus: Annotated[str, inputs("CORPUS", "A file or folder of text; - is standard input.")] = "-",
    goal: Annotated[float, option("Say how much text this reliability would take.", "PERCENT", min=1, max=100)] = 50,
    table: Annotated[
        str | None,
        output_option("Save each frequent word's stability and firm neighbours.", "FILE", "--table", "--per-word"),
    ] = None,
    words: Annotated[int | None, number("At most so many words in each half, to save time.")] = None,
    seed: Seed = 0,
    executor: Executes,
    reading: Reads,
    out: TableOutput,
) -> None:
    """Measure how far embeddings from a corpus can be trusted.

    Trains on disjoint halves and prints a verdict. With -o x.html it also writes a report.

    \b
    Example:
      corsim audit news.txt -o audit.html --table words.tsv
    """
    from corsimtools.base.files.sources import extension, name_sources
    from corsimtools.study.trust.audit import audit
    from corsimtools.study.trust.verdict import train_command, verdict
    from corsimtools.text.corpus import read_corpus

    (source,) = name_sources([corpus])
    result = audit(read_corpus(source, reading), goal, words, seed, executor)
    command = train_command(result, source.path, reading)
    if table:
        Output(table).text(result.words.to_tsv())
    if extension(out.path or "-") in (".html", ".htm"):
        from corsimtools.study.report.audit import audit_report

        out.text(audit_report(result, command))
        out = Output(None, out.json)
    out.text(result.to_json(command) if out.json else verdict(result, command))
