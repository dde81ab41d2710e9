"""Documents' fields: finding one by its name, and comparing its values."""

import re
import unicodedata
from collections.abc import Iterable

from corsimtools.base.errors import CorsimError, unknown
from corsimtools.base.tables.sheets import column_key, to_number

_ISO_DATE = re.compile(r"(\d{4})[-/](\d\d?)(?:[-/](\d\d?)(?:[T ].*)?)?")

Ordinal = tuple[float, ...]


def no_such_field(name: str, known: Iterable[str], option: str, corpus: str) -> CorsimError:
    if names := [each for each in known if each != "id"]:
        return unknown("field", name, [*names, "id"], f"{corpus}: {option}")
    return CorsimError(f"{corpus}: {option} needs the field '{name}', and its documents have none; add --metadata")


def field_named(name: str, known: Iterable[str]) -> str | None:
    """The field that a user means, who may type it in another case."""
    matches = [each for each in known if column_key(each) == column_key(name)]
    return name if name in matches else next(iter(matches), None)


def value_key(value: str) -> str:
    """Equal for values that differ only in case, spaces at their ends, or Unicode form."""
    return unicodedata.normalize("NFC", value.strip().casefold())


def ordinal(value: str) -> Ordinal | None:
    """A number, or a date that starts with its year, in a form that sorts. Other text has no order to rely on."""
    if date := _ISO_DATE.fullmatch(value.strip()):
        return tuple(int(part) for part in date.groups() if part)
    number = to_number(value.strip())
    return None if number is None else (number,)


def to_same_precision(a: Ordinal, b: Ordinal) -> tuple[Ordinal, Ordinal]:
    """So that a date in 1900 is neither before nor after the year 1900."""
    return a[: len(b)], b[: len(a)]
