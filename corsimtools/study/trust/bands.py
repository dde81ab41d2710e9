"""What a value of `learnt` means. The limits follow its measured relation to gold scores (docs/trust.md)."""

from typing import NamedTuple


class Band(NamedTuple):
    name: str
    limit: float  # it holds the values below this
    advice: str


NOTHING = Band(
    "nothing", 1.5, "Nothing was learnt beyond spelling: the same words in random order give these neighbours as well."
)
GOAL = 15.0
BANDS = (
    NOTHING,
    Band("little", 6, "Little was learnt. Such models barely follow people's ratings: conclude nothing from them."),
    Band("some", GOAL, "Something was learnt: broad patterns will recur, and most single neighbours will not."),
    Band("much", float("inf"), "Much was learnt, as embeddings go. Still, check a word before you rely on it."),
)


def band_of(learnt: float) -> Band:
    return next(band for band in BANDS if learnt < band.limit)
