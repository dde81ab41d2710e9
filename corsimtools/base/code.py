"""Fingerprints of our own code, so that stored results are remade when the code behind them changes."""

import re
from functools import cache
from pathlib import Path

from corsimtools.base.hashing import fingerprint

_PACKAGE = Path(__file__).parent.parent
_IMPORT = re.compile(r"from corsimtools\.([\w.]+) import (.*)")


@cache
def code_fingerprint(*modules: str) -> str:
    """Stands for the modules (`cli.train`) and all of ours that they import. The version number is left out."""
    sources: dict[str, str] = {}
    waiting = list(modules)
    while waiting:
        module = waiting.pop()
        if module not in sources:
            sources[module] = _source(module)
            for parent, names in _IMPORT.findall(sources[module]):
                waiting += [parent, *(f"{parent}.{name}" for name in re.findall(r"\w+", names))]
    return fingerprint({module: source for module, source in sources.items() if source})


@cache
def _source(module: str) -> str:
    path = _PACKAGE.joinpath(*module.split("."))
    files = [path.with_suffix(".py"), path.with_suffix(".html"), path / "__init__.py"] if module.islower() else []
    return "".join(file.read_text("utf-8") for file in files if file.is_file())
