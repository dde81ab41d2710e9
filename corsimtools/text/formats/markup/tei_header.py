"""The fields that a TEI header gives its text: title, author, year and date."""

import re
from collections.abc import Mapping

_YEAR = re.compile(r"(?<!\d)(1\d{3}|20\d\d)(?!\d)")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_DATED_PARTS = ("sourcedesc", "creation", "settingdesc", "correspdesc")  # other dates are those of the digital edition
_DATES = ("date", "origdate")
_NOT_A_NAME = ("idno", "note", "birth", "death", "affiliation")


class TeiHeader:
    """Takes the parser's events from inside the header."""

    def __init__(self) -> None:
        self._path: list[str] = []
        self._texts: dict[str, list[str]] = {"title": [], "author": []}
        self._finished: set[str] = set()
        self._years: list[int] = []
        self._days: list[str] = []

    def start(self, name: str, attributes: Mapping[str, str]) -> None:
        self._path.append(name)
        if self._is_date():
            self._note_years(" ".join(attributes.get(key, "") for key in ("when", "from", "notBefore", "value")))
        if name in ("forename", "surname"):
            self.data(" ")

    def data(self, text: str) -> None:
        if self._is_date():
            self._note_years(text)
        elif (field := self._field()) and self._path[-1] not in _NOT_A_NAME:
            self._texts[field].append(text)

    def end(self) -> None:
        """Only the first title counts, and the first name of the first author."""
        field = self._field()
        if field and self._path[-1] in (field, "persname") and "".join(self._texts[field]).strip():
            self._finished.add(field)
        self._path.pop()

    def fields(self) -> dict[str, str]:
        """The year is the earliest of the source's, which is its first edition where the header lists several."""
        fields = {name: " ".join("".join(parts).split()) for name, parts in self._texts.items()}
        fields["year"] = str(min(self._years, default=""))
        fields["date"] = min((day for day in self._days if day[:4] == fields["year"]), default="")
        return {name: value for name, value in fields.items() if value}

    def _field(self) -> str | None:
        if self._path[:2] != ["filedesc", "titlestmt"] or len(self._path) < 3:
            return None
        return self._path[2] if self._path[2] in self._texts and self._path[2] not in self._finished else None

    def _is_date(self) -> bool:
        """Of the source, and not of its author's life."""
        if not self._path or self._path[-1] not in _DATES or "author" in self._path:
            return False
        return any(part in self._path[:3] for part in _DATED_PARTS)

    def _note_years(self, text: str) -> None:
        self._years += map(int, _YEAR.findall(text))
        self._days += _DAY.findall(text)
