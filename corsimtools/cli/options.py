"""Arguments and options that several commands share."""

from itertools import zip_longest
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, BadParameter, Option

from corsimtools.cli.groups import Group
from corsimtools.cli.output import Output
from corsimtools.cli.paths import OutputOption
from corsimtools.cli.patterns import expand_patterns

if TYPE_CHECKING:
    from corsimtools.base.executor import Executor
    from corsimtools.base.files.sources import Source
    from corsimtools.evaluation.gold import Gold

_MAX_NUMBER = 10**15


def option(description: str, metavar: str, *flags: str, **limits: Any) -> Any:
    return Option(*flags, help=description, metavar=metavar, **limits)


def output_option(description: str, metavar: str, *flags: str) -> Any:
    """An option that names something to write, which is then checked against the inputs and the other outputs."""
    declared = option(description, metavar, *flags)
    declared.__class__ = OutputOption
    return declared


def number(description: str, *flags: str, least: int = 1) -> Any:
    """A whole number. Typer's own `min` and `max` would put a formula into each line of help."""

    def checked(given: Any) -> Any:
        for value in given if isinstance(given, list) else [given]:
            if value is not None and not least <= value <= _MAX_NUMBER:
                raise BadParameter(f"{value} is not in the range from {least} to {_MAX_NUMBER:,}")
        return given

    return option(description, "N", *flags, callback=checked)


def flag(name: str, description: str) -> Any:
    return Option(name, help=description)


def inputs(metavar: str, description: str) -> Any:
    return Argument(metavar=metavar, help=description, show_default=False)


def input_paths(metavar: str, description: str) -> Any:
    """Any number of them, with quoted patterns expanded."""
    return Argument(metavar=metavar, help=description, show_default=False, callback=expand_patterns)


_SOURCES = "PATH or NAME=PATH. None, or -, is standard input."
Corpora = Annotated[list[str] | None, input_paths("[CORPUS...]", f"Files or folders of text: {_SOURCES}")]
Vectors = Annotated[list[str] | None, inputs("[VECTORS...]", "Output of featurize. None, or -, is standard input.")]
Models = Annotated[list[str] | None, input_paths("MODEL...", f"Ours, word2vec, GloVe or fastText .bin: {_SOURCES}")]
Seed = Annotated[int, number("The same seed gives the same bytes.", least=0)]
Background = Annotated[str | None, option("Choose from this corpus's commonest.", "CORPUS")]
ChunkSize = Annotated[int, number("Words in a chunk.")]
FeatureType = Annotated[str | None, option("c4, c3, c2, w1 or w2. [default: by --lang, else c4]", "TYPE", "--type")]
Neighbours = Annotated[int, number("Neighbours of each word.", "-k", "--k")]
SampledPairs = Annotated[int | None, number("Sample so many pairs of chunks. [default: every pair]")]
Measure = Annotated[str, option("spearman, chi-square, jensen-shannon or cosine.", "NAME")]
TargetsFile = Annotated[str | None, option("Judge by these words, one a line. [default: the commonest]", "FILE")]
Partial = Annotated[bool, flag("--partial", "Accept part of a corpus, as from head.")]
ScoreColumn = Annotated[str | None, option("The score's name or number, or raters to average: 3-12.", "COLUMN")]
WordColumns = Annotated[str | None, option("The words' columns, by name or number: 2,3.", "A,B")]
OutputPath = Annotated[str | None, output_option("Write here, whole or not at all.", "FILE", "-o", "--output")]


def _file_output(output: OutputPath = None) -> Output:
    return Output(output)


def _table_output(
    output: OutputPath = None, json: Annotated[bool, flag("--json", "Nested JSON with a signature, not TSV.")] = False
) -> Output:
    return Output(output, json or (output or "").lower().endswith(".json"))


FileOutput = Annotated[Output, Group(_file_output)]
TableOutput = Annotated[Output, Group(_table_output)]


def _executor(
    jobs: Annotated[int | None, number("Models to train side by side. [default: every core]", "-j", "--jobs")] = None,
    scheduler: Annotated[str | None, option("Train on this Dask cluster.", "ADDRESS")] = None,
    cluster: Annotated[
        str | None, option("Take jobs and scheduler from this params.yaml.", "FILE", "--cluster-from")
    ] = None,
) -> "Executor":
    from corsimtools.base.executor import Executor

    given = Executor.from_params(cluster) if cluster else Executor()
    return Executor(jobs or given.jobs, scheduler or given.scheduler)


Executes = Annotated["Executor", Group(_executor)]


def each_file(arguments: list[str] | None) -> "list[Source]":
    """The files that a repeatable option names, with a folder standing for those in it."""
    from corsimtools.base.files.sources import files_in, name_sources

    files = [file for argument in arguments or [] for file in files_in(argument)]
    return name_sources(files) if files else []


def _golds(
    pairs: Annotated[list[str] | None, option("A gold file, or a folder of them. Repeatable.", "FILE")] = None,
    score_column: ScoreColumn = None,
    word_columns: WordColumns = None,
    scores: Annotated[list[str] | None, option("Scores kept in a second file; one for each --pairs.", "FILE")] = None,
) -> "list[Gold] | None":
    """None without --pairs, and an empty list for an empty folder."""
    from corsimtools.base.errors import CorsimError
    from corsimtools.evaluation.gold import read_gold

    if not pairs and not scores:
        return None
    sources = each_file(pairs)
    if scores and len(scores) != len(sources):
        raise CorsimError("give one --scores for each --pairs, or score the other files in a run of their own")
    files = zip_longest(sources, scores or [])
    return [read_gold(source, score_column, word_columns, file) for source, file in files]


Golds = Annotated["list[Gold] | None", Group(_golds)]
MostWords = Annotated[
    int | None, number("Use a sample of so many words, if there are more; 0 is all.", "--words", least=0)
]
Cache = Annotated[str | None, option("Where finished work waits. [default: ~/.cache/corsimtools]", "FOLDER")]
