"""Finds passages that repeat earlier text, by their shingles: the overlapping runs of a few words."""

import re
from collections.abc import Iterator

import numpy as np

from corsimtools.base.files.spool import Spool
from corsimtools.text.normalization import NUMBER
from corsimtools.text.spans import Spans, pieces

SHINGLE = 8  # words; a shorter run may well be said twice by chance
_PASSAGE = 100  # words; a longer line is judged in pieces, whose counts fit in a byte
_COPIED = 0.5  # a passage is a copy when over this share of its words stand in shingles that were seen before
_BLOCK = 1 << 22  # shingles that are hashed, and about as many as are sorted, at a time
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # odd, with well-mixed bits, for a polynomial hash
_DIGIT = re.compile(rf"\d|{NUMBER}")


def find_copies(types: list[str], ids: np.ndarray, line_ends: np.ndarray) -> Spans:
    """Shingles run across line ends, and skip words with digits, so that ids and dates cannot hide a copy."""
    is_plain = np.array([not _DIGIT.search(word) for word in types])
    counted = is_plain[ids]
    seen_before = _seen_before(ids[counted])
    in_old_shingle = seen_before.copy()
    for shift in range(1, SHINGLE):
        in_old_shingle[shift:] |= seen_before[:-shift]
    copied = np.zeros(len(ids), bool)
    copied[counted] = in_old_shingle
    passages = pieces(line_ends, _PASSAGE)
    copied_words, all_words = (
        np.add.reduceat(mask.view(np.uint8), passages.starts, dtype=np.uint8) for mask in (copied, counted)
    )
    return passages.take(copied_words > _COPIED * all_words).joined()


def _seen_before(words: np.ndarray) -> np.ndarray:
    """Whether the shingle that starts at each word occurs earlier. Sorting in parts keeps the memory bounded."""
    parts, seen = len(words) // _BLOCK + 1, np.zeros(len(words), bool)
    with Spool[tuple[np.ndarray, np.ndarray]]() as spool:
        for start, hashes in _shingle_hashes(words):
            part_of = (hashes >> np.uint64(40)) % np.uint64(parts)
            for part in range(parts):
                places = np.flatnonzero(part_of == part)
                spool.add(str(part), (hashes[places], start + places))
        for name in spool.groups:
            hashes, places = (np.concatenate(column) for column in zip(*spool.read(name), strict=True))
            order = np.argsort(hashes)
            hashes, places = hashes[order], places[order]
            if len(hashes):
                groups = np.flatnonzero(np.append(True, hashes[1:] != hashes[:-1]))
                seen[places] = True
                seen[np.minimum.reduceat(places, groups)] = False
    return seen


def _shingle_hashes(words: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    for start in range(0, len(words) - SHINGLE + 1, _BLOCK):
        block = words[start : start + _BLOCK + SHINGLE - 1].astype(np.uint64)
        hashes = np.zeros(len(block) - SHINGLE + 1, np.uint64)
        for shift in range(SHINGLE):
            hashes += block[shift : shift + len(hashes)]
            hashes *= _MULTIPLIER
        yield start, hashes
