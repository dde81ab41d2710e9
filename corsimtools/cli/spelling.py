"""The options that decide what a word is."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from corsimtools.cli.groups import Group

if TYPE_CHECKING:
    from corsimtools.text.normalization import Normalization


def _normalization(
    lang: Annotated[
        str | None, Option(help="ISO 639-1 or 639-3. Any language works without it.", metavar="CODE")
    ] = None,
    keep_case: Annotated[bool, Option(help="Keep capitals.", show_default=False)] = False,
    word_chars: Annotated[
        str, Option(help="Digits and signs to count as letters.", metavar="CHARS", show_default=False)
    ] = "",
    fold: Annotated[
        list[str] | None,
        Option(help="Ignore `marks` (accents, vowel points), or a pair such as v=u. Repeatable.", metavar="WHAT"),
    ] = None,
    normalize: Annotated[bool, Option(help="Or take your own tokens, split at white space.")] = True,
) -> "Normalization":
    from corsimtools.text.normalization import Normalization

    return Normalization(lang, keep_case, word_chars, normalize, ",".join(fold or []))


Normalizing = Annotated["Normalization", Group(_normalization)]
