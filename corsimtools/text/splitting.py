"""Dividing a corpus's documents into parts by a field (--split)."""

from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise

import numpy as np

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.text.encoded import Documents
from corsimtools.text.fields import order, ordinal, value_key

_MOST_PARTS = 1000  # more is a field such as a date or an id, given by mistake


def split_documents(documents: Documents, by: str, corpus: str) -> dict[str, np.ndarray]:
    """The numbers of each part's documents, under the part's name. `by` is FIELD, or FIELD:CUT,CUT for ranges."""
    name, colon, cuts = (by, "", "") if by in documents.fields else by.partition(":")
    field = documents.field_named(name, "--split", corpus)
    values = documents.values(field)
    parts = _by_range(values, field, [cut.strip() for cut in cuts.split(",")], by) if colon else _by_value(values)
    if not parts:
        raise CorsimError(f"{corpus}: no document has a {field} to split by; `corsim inspect` shows the values")
    if len(parts) > _MOST_PARTS:
        raise CorsimError(
            f"{corpus}: --split {by} makes {len(parts):,} corpora, and the limit is {_MOST_PARTS:,}; "
            "split by ranges, as in year:1900,1950"
        )
    if left_out := len(values) - sum(map(len, parts.values())):
        remark(f"{corpus}: left out {counted(left_out, 'document')} with no {field} to split by")
    return {part: np.array(numbers) for part, numbers in parts.items()}


def _by_value(values: list[str]) -> dict[str, list[int]]:
    """In order of first use. A part is named by the first spelling of its value."""
    names: dict[str, str] = {}
    parts = defaultdict(list)
    for number, value in enumerate(values):
        if key := value_key(value):
            parts[names.setdefault(key, value.strip())].append(number)
    return parts


def _by_range(values: list[str], field: str, cuts: list[str], by: str) -> dict[str, list[int]]:
    """Each cut is the first value of a range."""
    edges = [edge for cut in cuts if (edge := ordinal(cut, field)) is not None]
    if len(edges) < len(cuts) or edges != sorted(set(edges)):
        raise CorsimError(f"--split {by}: the cuts must be rising numbers or dates, as in year:1900,1950")
    names = [f"before-{cuts[0]}", *(f"{first}-to-{then}" for first, then in pairwise(cuts)), f"from-{cuts[-1]}"]
    parts: dict[str, list[int]] = {name: [] for name in names}
    for number, value in enumerate(values):
        if (place := ordinal(value, field)) is not None:
            passed = bisect_right(edges, place)
            if passed == len(edges) or order(place, edges[passed]) is not None:
                parts[names[passed]].append(number)
    return {name: numbers for name, numbers in parts.items() if numbers}
