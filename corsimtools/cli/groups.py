"""Lets commands share a group of options, declared once as the parameters of a function."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from corsimtools.cli.paths import with_path_check


@dataclass(frozen=True)
class Group:
    """In `reading: Annotated[Reading, Group(make)]`, the command takes make's options and is passed its result."""

    make: Callable[..., Any]


def as_command(function: Callable[..., Any]) -> Callable[..., Any]:
    """What typer is given: the function with its groups' options, behind the check of its paths."""
    return with_path_check(with_groups(function))


def with_groups(command: Callable[..., Any]) -> Callable[..., Any]:
    groups: dict[str, Callable[..., Any]] = {}
    parameters: list[inspect.Parameter] = []
    for parameter in inspect.signature(command).parameters.values():
        group = next(
            (note for note in getattr(parameter.annotation, "__metadata__", ()) if isinstance(note, Group)), None
        )
        if group:
            groups[parameter.name] = with_groups(group.make)
        parameters += inspect.signature(groups[parameter.name]).parameters.values() if group else [parameter]

    @wraps(command)
    def expanded(**values: Any) -> Any:
        for name, make in groups.items():
            values[name] = make(**{option: values.pop(option) for option in inspect.signature(make).parameters})
        return command(**values)

    keywords = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in parameters]
    expanded.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    expanded.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return expanded
