"""Tags in files that only look like XML, and that an XML parser would refuse."""

import re

from corsimtools.text.formats.scraps import without_entities

_ATTRIBUTE = re.compile(r"""(?<![\w:.-])([\w:.-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"'>]++))""")


def attributes_of(tag: str) -> dict[str, str]:
    pairs = ((match[1], match[2] or match[3] or match[4] or "") for match in _ATTRIBUTE.finditer(tag))
    return {name.removeprefix("xml:"): without_entities(value) for name, value in pairs}
