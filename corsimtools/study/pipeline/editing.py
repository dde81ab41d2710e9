"""Changes to a study's YAML files that keep the user's comments and layout."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from corsimtools.base.files.writing import write_text

PIPELINE = Path(__file__).with_name("pipeline.yaml")  # a study's dvc.yaml
DEFAULTS = Path(__file__).with_name("defaults.yaml")  # its params.yaml, before it has inputs
_NEVER_FOLD = 10_000  # characters in a line


def load(path: Path) -> Any:
    return _yaml().load(path.read_text("utf-8-sig"))


def save(path: Path, document: Any) -> None:
    text = io.StringIO()
    _yaml().dump(document, text)
    write_text(path, text.getvalue())


def put(section: Any, key: str, value: Any) -> None:
    """Set a key on a line of its own."""
    section.fa.set_block_style()
    section[key] = _on_one_line(value)


def _on_one_line(value: Any) -> Any:
    if not isinstance(value, Mapping | list):
        return value
    node = CommentedSeq(value) if isinstance(value, list) else CommentedMap(value)
    node.fa.set_flow_style()
    return node


def _yaml() -> YAML:
    yaml = YAML()
    yaml.width, yaml.preserve_quotes = _NEVER_FOLD, True
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.representer.add_representer(type(None), _null)
    return yaml


def _null(representer: Any, value: None) -> Any:
    return representer.represent_scalar("tag:yaml.org,2002:null", "null")
