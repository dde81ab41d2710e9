"""The one check that no output replaces an input or another output.

It sees a command's paths through its parameters: its outputs are those declared with `output_option`, and its inputs
are its arguments and every option that --help shows as taking a file.
"""

import inspect
import re
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

from typer.models import ArgumentInfo, OptionInfo

from corsimtools.base.errors import CorsimError

_TAKES_A_FILE = re.compile("FILE|CORPUS|MODEL|TABLE|PATH|WORDS")


class OutputOption(OptionInfo):
    """An option that names something to write."""


def with_path_check(command: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(command)
    def checked(**values: Any) -> Any:
        from corsimtools.base.files.writing import check_outputs, is_folder, protect_inputs

        inputs, outputs = [word[1:] for word in sys.argv[1:] if word.startswith("@")], []
        for name, parameter in inspect.signature(command).parameters.items():
            declared = parameter.annotation.__metadata__[0]
            given = values[name] if isinstance(values[name], list) else [values[name]]
            paths = [path for path in given if isinstance(path, str)]
            if isinstance(declared, OutputOption):
                outputs += paths
                if declared.metavar == "FILE" and any(map(is_folder, paths)):
                    raise CorsimError(f"{paths[0]} is a folder; name a file to write")
            elif isinstance(declared, ArgumentInfo) or _TAKES_A_FILE.search(declared.metavar or ""):
                inputs += paths
        protect_inputs(inputs)
        check_outputs(outputs)
        return command(**values)

    return checked
