"""A temporary file of objects, for input that must be read twice and may not fit in memory."""

import pickle
from collections.abc import Iterator
from typing import Generic, Self, TypeVar

from corsimtools.base.files.temporary import temporary_file

Item = TypeVar("Item")


class Spool(Generic[Item]):
    """The file has no name, so it holds only what this process put there."""

    def __init__(self) -> None:
        self._file = temporary_file()
        self.groups: dict[str, list[int]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._file.close()

    def add(self, group: str, item: Item) -> None:
        self.groups.setdefault(group, []).append(self._file.tell())
        pickle.dump(item, self._file)

    def read(self, group: str | None = None) -> Iterator[Item]:
        """The items of one group, or of all, in the order they came."""
        for place in sorted(p for name, places in self.groups.items() if group in (None, name) for p in places):
            self._file.seek(place)
            yield pickle.load(self._file)
