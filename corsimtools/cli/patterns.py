"""Quoted patterns among a command's inputs. A shell's order of files depends on the locale, and ours does not."""

import glob
import os


def expand_patterns(arguments: list[str] | None) -> list[str] | None:
    """Each argument with a `*` stands for the paths that it matches, in the order of their code points."""
    if arguments is None:
        return None
    return [path for argument in arguments for path in _matches(argument)]


def _matches(argument: str) -> list[str]:
    """What matches nothing is left for the command, which says that there is no such file."""
    if "*" not in argument or os.path.lexists(argument):
        return [argument]
    return sorted(glob.glob(argument)) or [argument]
