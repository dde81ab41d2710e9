"""What the readers of one input chose and left out."""

from collections import Counter

from corsimtools.base.errors import counted, remark

_LISTED = 8  # kinds of thing in one remark
_FILES_NAMED = 5


class Account:
    def __init__(self) -> None:
        self.formats: Counter[str] = Counter()  # how many files were read in each
        self._chosen: Counter[tuple[str, str]] = Counter()
        self._left_out: Counter[tuple[str, str]] = Counter()
        self._files: list[str] = []

    def choose(self, what: str, noun: str, count: int = 1) -> None:
        """As in `choose("the column 'text'", "record")`."""
        self._chosen[what, noun] += count

    def leave_out(self, noun: str, detail: str = "", count: int = 1) -> None:
        """As in `leave_out("record", "with no text")`."""
        self._left_out[noun, detail] += count

    def leave_out_file(self, description: str) -> None:
        self._files.append(description)

    def chosen(self) -> list[str]:
        choices = [f"{what} of {counted(count, noun)}" for (what, noun), count in (+self._chosen).most_common()]
        return _shortened(choices, _LISTED)

    def left_out(self) -> list[str]:
        kinds = (+self._left_out).most_common()
        losses = _shortened([f"{counted(count, noun)} {detail}".strip() for (noun, detail), count in kinds], _LISTED)
        if self._files:
            names = ", ".join(_shortened(self._files, _FILES_NAMED))
            losses.insert(0, f"{counted(len(self._files), 'file')} ({names})")
        return losses

    def remark(self, where: str) -> None:
        parts = {"read": self.chosen(), "left out": self.left_out()}
        if clauses := [f"{verb} {', '.join(items)}" for verb, items in parts.items() if items]:
            remark(f"{where}: {'; '.join(clauses)}")


def _shortened(items: list[str], length: int) -> list[str]:
    return items if len(items) <= length else [*items[:length], f"and {len(items) - length:,} more"]
