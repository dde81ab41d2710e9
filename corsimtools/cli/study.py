from dataclasses import replace
from typing import Annotated

import typer

from corsimtools.base.errors import remark
from corsimtools.cli.groups import as_command
from corsimtools.cli.init import TuningPairs
from corsimtools.cli.options import (
    Background,
    FileOutput,
    Golds,
    ScoreColumn,
    Seed,
    WordColumns,
    flag,
    input_paths,
    inputs,
    option,
    output_option,
)
from corsimtools.cli.reading import ReadsParts
from corsimtools.cli.spelling import Normalizing

study = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Add to a study, or upgrade it. The other commands here are stages of its dvc.yaml."
    "\n\n\b\nExample:\n  corsim study add letters/ && dvc repro",
)
# An option, not an argument, since DVC spells an entry of params.yaml as options.
Path = Annotated[str, option("The input.", "PATH", "--path")]
Folder = Annotated[str, output_option("Where the files go.", "FOLDER", "-o", "--output")]


@study.command()
@as_command
def add(
    *,
    corpora: Annotated[list[str] | None, inputs("[CORPUS...]", "Files or folders: PATH or NAME=PATH.")] = None,
    background: Background = None,
    pairs: TuningPairs = None,
    score_column: ScoreColumn = None,
    word_columns: WordColumns = None,
    vectors: Annotated[list[str] | None, option("Pretrained vectors to score alongside. Repeatable.", "MODEL")] = None,
    reading: ReadsParts,
) -> None:
    """Add inputs to the study in this folder.

    Each is copied to data/, put under DVC and entered in params.yaml. A new --lang adds a language.

    \b
    Example:
      corsim study add old=letters.csv --where 'year<1900' --group-by author
    """
    from corsimtools.study.pipeline.additions import Additions
    from corsimtools.study.pipeline.project import add_to_study

    gold_options = {"score-column": score_column, "word-columns": word_columns}
    add_to_study(Additions(corpora or [], reading, background, pairs or [], gold_options, vectors or []))
    remark("params.yaml has the new inputs; run `dvc repro`, and commit")


@study.command()
def upgrade() -> None:
    """Bring the study in this folder to today's format.

    Its data, its settings, its git history and any stages of your own are kept.
    """
    from corsimtools.study.pipeline.upgrade import upgrade

    if upgrade():
        remark("the study is upgraded; `git diff` shows how. Run `dvc repro`, and commit")
    else:
        remark("the study is up to date")


@study.command()
def check() -> None:
    """Check params.yaml, and remove outputs that no stage makes any more."""
    from corsimtools.study.pipeline.check import check

    check()


@study.command()
@as_command
def read(
    *,
    path: Path,
    background: Annotated[bool, flag("--background", "Read it as a background, which may be plain text.")] = False,
    reading: ReadsParts,
    output: Folder,
) -> None:
    """Save a corpus's documents as normalised text."""
    from corsimtools.study.pipeline.inputs import save_corpora

    save_corpora(path, replace(reading, is_alongside=background), output)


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
    """Save a gold file as three plain columns."""
    from corsimtools.evaluation.gold import read_gold

    out.text(read_gold(path, score_column, word_columns, scores).to_tsv())


@study.command()
@as_command
def vectors(path: Path, golds: Golds, normalization: Normalizing, out: FileOutput) -> None:
    """Save those of some pretrained vectors that the gold files need."""
    from corsimtools.study.pipeline.inputs import save_needed_vectors

    save_needed_vectors(path, normalization, golds or [], out.path)


@study.command()
@as_command
def sample(
    *,
    corpora: Annotated[list[str], input_paths("CORPUS...", "Output of corsim study read.")],
    lang: Annotated[str, option("The language whose sizes to take from params.yaml.", "CODE")],
    seed: Seed = 0,
    output: Folder,
) -> None:
    """Draw the nested and held-out samples that a corpus has room for."""
    from corsimtools.study.pipeline.params import read_params
    from corsimtools.study.pipeline.samples import draw_samples

    draw_samples(corpora, read_params(), lang, seed, output)


@study.command()
def summarize() -> None:
    """Arrange the scores as the papers' experiments, in results/ and metrics/."""
    from corsimtools.study.pipeline.params import read_params
    from corsimtools.study.pipeline.summary import summarize

    summarize(read_params())
