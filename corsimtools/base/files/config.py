"""Settings from YAML and JSON files, checked against what is expected of them."""

import json
import math
import re
from collections.abc import Iterable
from typing import Any

from corsimtools.base.errors import CorsimError, unknown
from corsimtools.base.files.reading import read_small_text
from corsimtools.base.files.sources import PathLike, label

_BOOLEANS = {"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False}
_LARGEST_YAML = 2_000_000  # characters; the parameters of a study of 10,000 corpora have fewer
_KINDS = {int: "a whole number", float: "a number", bool: "true or false", str: "text"}


def parse_json(text: str, where: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise CorsimError(f"{where}: is not JSON, or is cut off ({error})") from error


def read_yaml(path: PathLike) -> dict[str, Any]:
    """A YAML mapping with every scalar left as text, since PyYAML would misread `no` and `1e-5`."""
    import yaml

    class Loader(yaml.BaseLoader):
        def construct_document(self, node: Any) -> Any:
            _check_node(node, label(path), {})
            return super().construct_document(node)

    try:
        document = yaml.load(read_small_text(path), Loader)
    except (yaml.YAMLError, RecursionError) as error:
        line = f", line {mark.line + 1}" if (mark := getattr(error, "problem_mark", None)) else ""
        problem = getattr(error, "problem", None) or type(error).__name__
        raise CorsimError(f"{label(path)}{line}: is not valid YAML ({problem})") from error
    return mapping(document, label(path))


def _check_node(node: Any, where: str, sizes: dict[int, float]) -> float:
    """Refuse odd names, and aliases that multiply each other. Gives the node's size with its aliases written out."""
    if id(node) in sizes:
        return sizes[id(node)]
    sizes[id(node)] = math.inf  # for an alias inside its own anchor
    if node.id == "scalar":
        size: float = 1 + len(node.value)
    elif node.id == "sequence":
        size = 1 + sum(_check_node(item, where, sizes) for item in node.value)
    else:
        _check_names([name for name, _ in node.value], where)
        size = 1 + sum(_check_node(part, where, sizes) for pair in node.value for part in pair)
    if size > _LARGEST_YAML:
        raise CorsimError(
            f"{where}, line {node.start_mark.line + 1}: has over {_LARGEST_YAML:,} characters "
            "once its aliases (*name) are written out; use fewer"
        )
    sizes[id(node)] = size
    return size


def _check_names(names: list[Any], where: str) -> None:
    seen = set()
    for name in names:
        place = f"{where}, line {name.start_mark.line + 1}"
        if name.id != "scalar":
            raise CorsimError(f"{place}: expected a name before the colon, not a list or a mapping")
        if name.value in seen:
            raise CorsimError(f"{place}: '{name.value}' is set twice")
        seen.add(name.value)


def write_yaml(document: Any) -> str:
    import yaml

    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120)


def mapping(value: Any, where: str, allowed: Iterable[str] | None = None) -> dict[str, Any]:
    """The value as a mapping, in which a misspelt key is an error."""
    if not isinstance(value, dict):
        raise CorsimError(f"{where}: expected lines of `name: value`, or {{}} for none")
    if allowed is not None:
        allowed = list(allowed)
        for key in value:
            if key not in allowed:
                raise unknown("parameter", key, allowed, where)
    return value


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def convert(value: Any, kind: type, where: str) -> Any:
    """A scalar as an int, float, bool or str."""
    if isinstance(value, str | int | float):
        text = str(value).strip()
        if kind is str:
            return str(value)
        if kind is bool and text.lower() in _BOOLEANS:
            return _BOOLEANS[text.lower()]
        if kind is int and re.fullmatch(r"[+-]?\d{1,18}(_\d{3}){0,5}", text):
            return int(text)
        if kind is float and re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,2})?", text):
            return float(text)
    found = f"'{value}'" if isinstance(value, str | int | float) else "a list or a mapping"
    raise CorsimError(f"{where}: expected {_KINDS[kind]}, not {found}")
