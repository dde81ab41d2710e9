"""The options of commands that read text."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

from corsimtools.cli.groups import Group
from corsimtools.cli.options import option
from corsimtools.cli.spelling import Normalizing
from corsimtools.text.formats.table import FORMAT_NAMES

if TYPE_CHECKING:
    from corsimtools.text.reader import Reading

_FORMATS = ", ".join(sorted(FORMAT_NAMES))


def _file_options(
    encoding: Annotated[str | None, option("For text that is not UTF-8, such as windows-1251.", "NAME")] = None,
    layout: Annotated[str | None, option(f"{_FORMATS}. [default: by content]", "NAME", "--format")] = None,
    text_field: Annotated[str | None, option("The column, tier, element or lemma that is the text.", "NAME")] = None,
    metadata: Annotated[str | None, option("A table that gives the documents their fields.", "TABLE")] = None,
    where: Annotated[list[str] | None, option("Only such documents, as in 'year<1900'. Repeatable.", "TEST")] = None,
) -> dict[str, Any]:
    return {
        "encoding": encoding,
        "format": layout,
        "text_field": text_field,
        "metadata": metadata,
        "where": where or (),
    }


# For text that is spelt as the command's other inputs are, such as a background.
FileOptions = Annotated[dict[str, Any], Group(_file_options)]


def _reading(
    normalization: Normalizing,
    file_options: FileOptions,
    group_by: Annotated[str | None, option("Keep the documents of each author, say, together.", "FIELD")] = None,
) -> "Reading":
    from corsimtools.text.reader import Reading

    return Reading(normalization, group_by=group_by, **file_options)


Reads = Annotated["Reading", Group(_reading)]


def _splitting(
    reading: Reads,
    split: Annotated[str | None, option("A corpus for each value, or range: party, year:1900,1950.", "FIELD")] = None,
) -> "Reading":
    return replace(reading, split=split)


# For a command that takes several corpora, which may be parts of one input.
ReadsParts = Annotated["Reading", Group(_splitting)]
