from typing import Annotated

from corsimtools.base.errors import CorsimError
from corsimtools.cli.options import FileOutput, inputs, output_option


def report(
    *,
    results: Annotated[
        str, inputs("[RESULTS]", "A study's results. [default: results/study.json]")
    ] = "results/study.json",
    figures: Annotated[str | None, output_option("Save each figure here too, as SVG.", "FOLDER")] = None,
    out: FileOutput,
) -> None:
    """Write a study's report, as one HTML file that needs no network.

    It is the last stage of dvc repro.

    \b
    Example:
      corsim report -o report.html --figures figures
    """
    from corsimtools.study.report.study import study_report

    if out.is_terminal:
        raise CorsimError("the report is HTML; give -o report.html")
    out.text(study_report(results, figures))
