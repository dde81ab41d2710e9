"""The one error that users see, and remarks on what was dropped or assumed."""

import logging
from collections.abc import Iterable

logger = logging.getLogger("corsimtools")


class CorsimError(Exception):
    """A fault in the input or the options. The message says where it is, its cause, and what to try."""


def remark(message: str) -> None:
    """Say something that is not data. It is a log record at level INFO.

    Where no one has set up logging, as in a notebook, it is a warning, which Python shows on standard error.
    """
    logger.log(logging.INFO if logger.hasHandlers() else logging.WARNING, message)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`1 word`, `20,000 words`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def wrong_type(value: object, expected: str) -> CorsimError:
    """The error for an argument of a Python function."""
    return CorsimError(f"expected {expected}, not {type(value).__name__}")


def unknown(kind: str, name: object, choices: Iterable[str], where: str = "") -> CorsimError:
    """The error for a name that is not among the choices, with the likeliest one suggested."""
    import difflib

    choices = list(choices)
    by_lower_case = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(str(name).lower(), by_lower_case, n=1)
    advice = f"did you mean '{by_lower_case[close[0]]}'?" if close else f"choose from {', '.join(choices)}"
    return CorsimError(f"{where + ': ' if where else ''}unknown {kind} '{name}'; {advice}")
