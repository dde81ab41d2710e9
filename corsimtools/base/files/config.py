"""Settings from YAML and JSON files, checked against what is expected of them."""

import json
import re
from collections.abc import Iterable
from typing import Any

from corsimtools.base.errors import CorsimError, unknown
from corsimtools.base.files.reading import read_small_text
from corsimtools.base.files.sources import PathLike, label

_BOOLEANS = {"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False}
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
        def construct_mapping(self, node: Any, deep: bool = False) -> Any:
            seen = set()
            for key, _ in node.value:
                if (name := str(key.value)) in seen:
                    raise CorsimError(f"{label(path)}, line {key.start_mark.line + 1}: '{name}' is set twice")
                seen.add(name)
            return super().construct_mapping(node, deep)

    try:
        document = yaml.load(read_small_text(path), Loader)
    except (yaml.YAMLError, RecursionError) as error:
        line = f", line {mark.line + 1}" if (mark := getattr(error, "problem_mark", None)) else ""
        problem = getattr(error, "problem", None) or type(error).__name__
        raise CorsimError(f"{label(path)}{line}: is not valid YAML ({problem})") from error
    return mapping(document, label(path))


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
