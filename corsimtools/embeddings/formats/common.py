"""What the formats share: limits, counts, a file to seek in, and the words of foreign files."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.embeddings.matrices import is_sparse
from corsimtools.embeddings.model import Model
from corsimtools.embeddings.settings import MAX_DIM

MAX_WORDS = 100_000_000
MAX_WORD_BYTES = 10_000

Wanted = Callable[[list[str]], Sequence[int]] | None  # which of some words to keep; None keeps all
_UNDECODED = re.compile("[\udc80-\udcff]")


def check_shape(words: int, dim: int, where: str) -> None:
    if not (0 < words <= MAX_WORDS and 0 < dim <= MAX_DIM):
        raise CorsimError(
            f"{where}: declares {words:,} words of dimension {dim:,}, and the limits are 1 to {MAX_WORDS:,} words and "
            f"1 to {MAX_DIM:,} dimensions; is it damaged?"
        )


def check_width(model: Model, where: str) -> None:
    """Other tools hold only dense vectors."""
    if is_sparse(model.vectors) and len(model.words) > MAX_DIM:
        raise CorsimError(
            f"{where}: PPMI over {len(model.words):,} words is too wide for dense vectors (limit {MAX_DIM:,}); "
            "save it as .emb, or use --model svd"
        )


def counts_or_ranks(model: Model) -> np.ndarray:
    """Where counts are needed and unknown, the custom is to count down to 1, which keeps the words' order."""
    return np.arange(len(model.words), 0, -1) if model.counts is None else model.counts


def true_counts(counts: np.ndarray) -> np.ndarray | None:
    """The counts, unless they only count down or were never filled in."""
    counts_down = len(counts) > 1 and (np.diff(counts) == -1).all()
    return None if counts_down or (counts < 1).any() else counts.astype(np.int64)


class ForeignWords:
    """Gathers the wanted words of a file, each once. Damaged words keep their bytes, so they never merge."""

    def __init__(self, wanted: Wanted) -> None:
        self.kept: dict[str, None] = {}
        self.read = self._damaged = 0
        self.last = b""
        self._wanted = wanted
        self._hashes = [np.zeros(0, np.int64)]

    def add(self, spelt: list[bytes]) -> list[int]:
        """Which of these words are to be kept."""
        words = [word.decode(errors="surrogateescape") for word in spelt]
        self.read += len(words)
        self.last = spelt[-1] if spelt else self.last
        self._hashes.append(np.fromiter(map(hash, words), np.int64))
        if _UNDECODED.search("".join(words)):
            self._damaged += sum(bool(_UNDECODED.search(word)) for word in words)
        new = []
        for at in self._wanted(words) if self._wanted else range(len(words)):
            if words[at] not in self.kept:
                self.kept[words[at]] = None
                new.append(at)
        return new

    def finish(self, where: str) -> list[str]:
        if repeats := np.count_nonzero(np.diff(np.sort(np.concatenate(self._hashes))) == 0):
            remark(f"{where}: dropped {counted(int(repeats), 'duplicate word')}; the first of each is kept")
        if self._damaged:
            remark(f"{where}: has {counted(self._damaged, 'damaged word')} (not UTF-8), kept apart from each other")
        return list(self.kept)
