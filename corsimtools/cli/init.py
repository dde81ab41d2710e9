from typing import Annotated

from corsimtools.base.errors import remark
from corsimtools.cli.options import Background, ScoreColumn, WordColumns, inputs, option
from corsimtools.cli.reading import ReadsParts

TuningPairs = Annotated[list[str] | None, option("A gold file, to tune on. Repeatable.", "FILE")]


def init(
    *,
    folder: Annotated[str, inputs("DIR", "Where the study goes. Nothing in it is overwritten.")],
    corpora: Annotated[list[str], inputs("CORPUS...", "A file or folder for each register: PATH or NAME=PATH.")],
    background: Background = None,
    pairs: TuningPairs = None,
    score_column: ScoreColumn = None,
    word_columns: WordColumns = None,
    reading: ReadsParts,
) -> None:
    """Start a DVC study of your own corpora, with sizes that fit them.

    \b
    Example:
      corsim init study news.txt wiki.xml.bz2 tweets.csv --lang yor
      cd study && dvc repro
    """
    from corsimtools.study.pipeline.project import create_study

    gold_options = {"score-column": score_column, "word-columns": word_columns}
    create_study(folder, corpora, reading, background, pairs or [], gold_options)
    remark(f"the study is in {folder}; run `dvc repro` there, and open results/report.html")
