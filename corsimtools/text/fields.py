"""Documents' fields: finding one by its name, and comparing its values."""

import re
import time
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import takewhile

from corsimtools.base.errors import CorsimError, unknown
from corsimtools.base.tables.sheets import column_key, to_number

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_YEAR, _DAY, _TIME = r"(?P<year>\d{4})", r"(?P<day>\d\d?)", r"(?:[T ,].*)?"
_DATES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_YEAR}[-/](?P<month>\d\d?)(?:[-/]{_DAY}{_TIME})?",
        rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)T\d+Z?",  # TMX
        rf"{_DAY}\. ?(?P<month>\d\d?)\. ?{_YEAR}{_TIME}",
        rf"\d\d?[-/]\d\d?[-/]{_YEAR}{_TIME}",  # either number may be the month, so only the year is known
        rf"(?:[a-z]+,? )?(?:{_DAY}[ /-])?{_MONTH}[ /-]{_YEAR}{_TIME}",  # Toolbox, feeds and e-mail
        rf"(?:[a-z]+,? )?{_MONTH} {_DAY},? (?:[\d:]+ \S+ )?{_YEAR}{_TIME}",  # Twitter
    )
]
# In a field with such a name, a long number is a date too: 20181231 in Korp, and seconds since 1970 in Reddit.
_DATE_FIELD = re.compile(r"date|created|published|timestamp|utc", re.IGNORECASE)
_COMPACT_DATE = re.compile(rf"{_YEAR}(?P<month>[01]\d)(?P<day>[0-3]\d)(?:\d{{6}})?")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?")  # perhaps with milliseconds
_WHOLE_NUMBER = re.compile(r"\d{1,100}")  # as a float, the id of a tweet would equal those near it
_NO_VALUE = ("-", "_", "\\n", "[deleted]")  # in ParlaMint, Korp, Tatoeba and Reddit

Ordinal = tuple[float, ...]


def no_such_field(name: str, known: Iterable[str], option: str, corpus: str) -> CorsimError:
    if names := [each for each in known if each != "id"]:
        return unknown("field", name, [*names, "id"], f"{corpus}: {option}")
    return CorsimError(f"{corpus}: {option} needs the field '{name}', and its documents have none; add --metadata")


def field_named(name: str, known: Iterable[str]) -> str | None:
    """The field that a user means, who may type it in another case."""
    matches = [each for each in known if column_key(each) == column_key(name)]
    return name if name in matches else next(iter(matches), None)


def field_given(given: str, names: Sequence[str]) -> str | None:
    """The same among columns or tiers, which may also be given by their numbers."""
    by_number = {str(number): name for number, name in enumerate(names, 1)}
    if given in by_number and given not in names:
        return by_number[given]
    return field_named(given, names)


def value_key(value: str) -> str:
    """Equal for values that differ only in case, spaces at their ends, or Unicode form. Empty if there is no value."""
    key = unicodedata.normalize("NFC", value.strip().casefold())
    return "" if key in _NO_VALUE else key


def ordinal(value: str, field: str) -> Ordinal | None:
    """A number or a date, in a form that sorts. Other text has no order to rely on."""
    value = value.strip()
    if _DATE_FIELD.search(field):
        if date := _COMPACT_DATE.fullmatch(value):
            return _parts_of(date)
        if seconds := _UNIX_TIME.fullmatch(value):
            return time.gmtime(int(seconds[1]))[:6]
    if _WHOLE_NUMBER.fullmatch(value):
        return (int(value),)
    if (number := to_number(value)) is not None:
        return (number,)
    return next((_parts_of(date) for pattern in _DATES if (date := pattern.fullmatch(value))), None)


def order(value: Ordinal, mark: Ordinal) -> int | None:
    """Whether the value is before the mark (-1), within it (0) or after it (1). None if it is too rough to say.

    A day in 1900 is within the year 1900, but the year 1900 has no order beside June 1900.
    """
    shared = min(len(value), len(mark))
    if value[:shared] != mark[:shared]:
        return -1 if value < mark else 1
    return 0 if len(value) >= len(mark) else None


def _parts_of(date: re.Match[str]) -> Ordinal:
    """The year, the month and the day, as far as they are known. Some corpora write 00 for those that are not."""
    parts = [date.groupdict().get(name) or "0" for name in ("year", "month", "day")]
    numbers = [int(part) if part.isdecimal() else _MONTHS.index(part.casefold()) + 1 for part in parts]
    return (numbers[0], *takewhile(bool, numbers[1:]))
