from typing import Annotated

import typer

from corsimtools.cli.groups import as_command
from corsimtools.cli.options import FileOutput, ScoreColumn, Seed, WordColumns, inputs, option
from corsimtools.cli.reading import Reads
from corsimtools.cli.spelling import Normalizing

study = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="The steps of dvc.yaml between the other commands.\n\n\b\nExample:\n  corsim study check",
)
# An option, not an argument, since DVC quotes the values of a mapping and not single values.
Path = Annotated[str, option("The input.", "PATH", "--path")]


@study.command()
def check() -> None:
    """Check params.yaml, and fingerprint the code behind each step."""
    from corsimtools.study.pipeline.check import write_checks
    from corsimtools.study.pipeline.params import read_params

    write_checks(read_params())


@study.command()
@as_command
def fetch(name: Annotated[str, inputs("NAME", "A name under `example` in params.yaml.")], out: FileOutput) -> None:
    """Download one of the example's texts or gold files."""
    from corsimtools.study.pipeline.example import example_text

    out.text(example_text(name))


@study.command()
@as_command
def text(path: Path, reading: Reads, out: FileOutput) -> None:
    """Normalise a corpus."""
    from corsimtools.cli.normalize import normalize

    normalize(corpora=[path], reading=reading, out=out)


@study.command()
@as_command
def gold(
    *,
    path: Path,
    score_column: ScoreColumn = None,
    word_columns: WordColumns = None,
    scores: Annotated[str | None, option("Scores kept in a second file.", "FILE")] = None,
    out: FileOutput,
) -> None:
    """Rewrite a gold file as three plain columns."""
    from corsimtools.evaluation.gold import read_gold

    out.text(read_gold(path, score_column, word_columns, scores).to_tsv())


@study.command()
@as_command
def vectors(path: Path, normalization: Normalizing, out: FileOutput) -> None:
    """Keep the pretrained vectors that a language's gold files need."""
    from corsimtools.study.pipeline.params import read_params
    from corsimtools.study.pipeline.pretrained import keep_needed_vectors

    keep_needed_vectors(read_params(), path, normalization, out.path)


@study.command()
def sample(
    corpus: Annotated[str, inputs("CORPUS", "Normalised text.")],
    sizes: Annotated[str, option("The sizes, as the check writes them.", "FILE")],
    output: Annotated[str, option("Where the samples go.", "FOLDER", "-o", "--output")],
    seed: Seed = 0,
) -> None:
    """Draw the samples that a corpus has room for."""
    from corsimtools.study.pipeline.samples import draw_samples, read_sizes

    draw_samples(corpus, read_sizes(sizes), seed, output)


@study.command()
def plan() -> None:
    """Name the corpora that are too small for an experiment, and list each step's inputs."""
    from corsimtools.study.pipeline.params import read_params
    from corsimtools.study.pipeline.plan import write_plan

    write_plan(read_params())


@study.command()
def summarize() -> None:
    """Arrange the scores as the papers' experiments, in results/ and metrics/."""
    from corsimtools.study.pipeline.params import read_params
    from corsimtools.study.pipeline.summary import summarize

    summarize(read_params())
