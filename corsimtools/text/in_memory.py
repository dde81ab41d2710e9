"""Documents from text that is already in Python: strings, lists of tokens, or a column of a data frame."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from corsimtools.base.errors import CorsimError, counted, remark, wrong_type
from corsimtools.text.documents import Document

_EXPECTED = "an iterable of strings or of lists of tokens, one for each document"


def documents_of_texts(texts: Any, fields: Mapping[str, Iterable[Any]] | None, name: str) -> Iterator[Document]:
    """Documents are numbered from 1, unless there is a field `id`."""
    if isinstance(texts, str):
        texts = [texts]
    if isinstance(texts, bytes | Mapping) or hasattr(texts, "columns") or not isinstance(texts, Iterable):
        raise wrong_type(texts, f"{_EXPECTED}, such as one column of a table")
    columns = {} if fields is None else {str(field): list(fields[field]) for field in fields}
    number = missing = 0
    for number, text in enumerate(texts, 1):
        values = {field: _as_field(column[number - 1]) for field, column in columns.items() if len(column) >= number}
        if _is_missing(text):
            missing += 1
        else:
            yield Document(values.pop("id", str(number)), values, [_as_text(text)])
    for field, column in columns.items():
        if len(column) != number:
            raise CorsimError(f"{name}: has {counted(number, 'text')}, and {counted(len(column), 'value')} of {field}")
    if missing:
        remark(f"{name}: {missing:,} of {counted(number, 'text')} were missing")


def _is_missing(value: Any) -> bool:
    """None, or one of the ways in which pandas marks an empty cell."""
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def _as_field(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():  # a column of years with a gap in it holds floats
        return str(int(value))
    return "" if _is_missing(value) else str(value)


def _as_text(text: Any) -> str:
    if not isinstance(text, str):
        is_list = isinstance(text, Iterable) and not isinstance(text, bytes | Mapping)
        tokens = list(text) if is_list else [text]
        for token in tokens:
            if not isinstance(token, str):
                raise wrong_type(token, _EXPECTED)
        text = " ".join(tokens)
    whole = text.encode(errors="surrogatepass").decode(errors="replace")
    return str(whole.replace("\r\n", "\n").replace("\r", "\n"))
