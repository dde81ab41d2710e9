from typing import Annotated

from corsimtools.cli.options import inputs, output_option


def example(
    *,
    name: Annotated[
        str, inputs("[NAME]", "speeches, news, reviews, background, wordsim353 or simlex999. [default: speeches]")
    ] = "speeches",
    output: Annotated[
        str | None, output_option("Where it goes. [default: NAME.jsonl, or NAME.txt]", "FILE", "-o", "--output")
    ] = None,
) -> None:
    """Download a real English corpus, or a gold file, to try the commands on.

    The speeches are the State of the Union addresses, a document each, with the fields year, president, party and
    delivery. The news and the reviews are two other registers.

    \b
    Example:
      corsim example
      chunk speeches.jsonl --split year:1900,1950 | featurize | rho
    """
    from corsimtools.study.pipeline.example import fetch_example

    fetch_example(name, output)
