"""The one error that users see, and remarks on what was dropped or assumed."""

import logging
from collections.abc import Iterable

logger = logging.getLogger("corsimtools")


class CorsimError(Exception):
    """A fault in the input or the options. The message says where it is, its cause, and what to try."""


def remark(message: str) -> None:
    """Say something that is not data. Commands print it to standard error; programs get a log record."""
    logger.info(message)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`1 word`, `20,000 words`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def unknown(kind: str, name: object, choices: Iterable[str], where: str = "") -> CorsimError:
    """The error for a name that is not among the choices, with the likeliest one suggested."""
    import difflib

    choices = list(choices)
    close = difflib.get_close_matches(str(name).lower(), choices, n=1)
    advice = f"did you mean '{close[0]}'?" if close else f"choose from {', '.join(choices)}"
    return CorsimError(f"{where + ': ' if where else ''}unknown {kind} '{name}'; {advice}")
