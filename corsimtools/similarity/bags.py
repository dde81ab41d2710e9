"""Bags of keys: counted, added up and searched by sorting."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

MOST_KEYS = 600_000  # past this many distinct keys the rarer half is forgotten, so that memory stays bounded


class Bag(NamedTuple):
    keys: np.ndarray  # distinct, and in order
    counts: np.ndarray


def bag_of(keys: np.ndarray) -> Bag:
    """The keys are sorted in place. `np.unique` takes longer, for its copies."""
    keys.sort()
    firsts = _firsts(keys)
    return Bag(keys[firsts], np.diff(firsts, append=len(keys)).astype(np.int32))


def summed(keys: np.ndarray, counts: np.ndarray) -> Bag:
    """From keys that are in order, but may repeat."""
    firsts = _firsts(keys)
    return Bag(keys[firsts], np.add.reduceat(counts, firsts, dtype=counts.dtype))


def total_of(bags: Iterable[Bag]) -> Bag:
    waiting, size = [Bag(np.zeros(0, "<u8"), np.zeros(0, np.int64))], 0
    for bag in bags:
        waiting.append(bag)
        size += len(bag.keys)
        if size > MOST_KEYS:
            waiting, size = [_merged(waiting)], 0
    return _merged(waiting)


def counts_in(bag: Bag, wanted: np.ndarray) -> np.ndarray:
    keys, counts = np.append(bag.keys, np.uint64(2**64 - 1)), np.append(bag.counts, 0)  # for a search past the end
    at = np.searchsorted(keys, wanted)
    return counts.take(at) * (keys.take(at) == wanted)


def _merged(bags: list[Bag]) -> Bag:
    keys, counts = (np.concatenate(column) for column in zip(*bags, strict=True))
    order = np.argsort(keys, kind="stable")  # which is quick on keys that come in sorted runs
    total = summed(keys[order], counts[order])
    if len(total.keys) <= MOST_KEYS:
        return total
    kept = total.counts > np.median(total.counts)
    return Bag(total.keys[kept], total.counts[kept])


def _firsts(ordered: np.ndarray) -> np.ndarray:
    """Where each distinct value begins."""
    is_first = np.ones(len(ordered), bool)
    is_first[1:] = ordered[1:] != ordered[:-1]
    return np.flatnonzero(is_first)
