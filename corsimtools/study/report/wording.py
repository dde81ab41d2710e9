"""Names and lists as they read in a report's sentences and titles."""

from collections.abc import Sequence

from corsimtools.base.errors import counted
from corsimtools.base.tables.table import Row

_MOST_LISTED = 5  # names in a sentence


def isolated(name: str) -> str:
    """A name that does not reorder the text around it, even if it is written from right to left."""
    return f"\u2068{name}\u2069"


def name_of(row: Row) -> str:
    """A corpus's name, or a pair's."""
    return " – ".join(isolated(row[key]) for key in ("corpus", "a", "b") if key in row)


def targets_of(rows: Sequence[Row]) -> str:
    """`1,000 target words`, or `830 to 1,000 target words` if the rows differ."""
    counts = [row["targets"] for row in rows]
    fewest, most = min(counts), max(counts)
    return counted(most, "target word") if fewest == most else f"{fewest:,} to {most:,} target words"


def in_words(names: Sequence[str]) -> str:
    """`a, b and c`, or `a, b, c, d and 5 others`."""
    if len(names) > _MOST_LISTED:
        names = [*names[: _MOST_LISTED - 1], f"{len(names) - _MOST_LISTED + 1} others"]
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
