"""The names of a study's inputs, which become the names of files and of stages."""

import re

_UNSAFE = re.compile(r'^[-# ]|["$`\\@/.:*?\[\]{}\x00-\x1f]')  # to a shell inside double quotes, or to DVC


def safe_name(name: str) -> str:
    return _UNSAFE.sub("_", name)
