"""What a user can tell the readers."""

from typing import NamedTuple


class FormatOptions(NamedTuple):
    encoding: str | None = None
    format: str | None = None  # a name in the table of formats; told from each file unless given
    text_field: str | None = None
    lang: str | None = None  # ISO 639-3; picks one side of a translation memory
    is_alongside: bool = False  # as a background is: `text_field` was meant for the corpora, and it may have no fields
