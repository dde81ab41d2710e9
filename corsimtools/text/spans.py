"""Stretches of a corpus, by the positions of their words."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np


class Spans(NamedTuple):
    starts: np.ndarray
    ends: np.ndarray  # the position after each span's last word; no span is empty

    @classmethod
    def between(cls, ends: np.ndarray) -> "Spans":
        """The spans that lie end to end from the start of the text."""
        return cls(np.concatenate([[0], ends[:-1]]), ends)

    @property
    def lengths(self) -> np.ndarray:
        return self.ends - self.starts

    def take(self, chosen: np.ndarray) -> "Spans":
        return Spans(self.starts[chosen], self.ends[chosen])

    def joined(self) -> "Spans":
        """In the order of the text, with spans that touch made one."""
        starts, ends = self.take(np.argsort(self.starts))
        is_gap = starts[1:] != ends[:-1]
        return Spans(np.append(starts[:1], starts[1:][is_gap]), np.append(ends[:-1][is_gap], ends[-1:]))


def cut_at(spans: Spans, cuts: np.ndarray) -> Spans:
    """The spans in their own order, each cut at those of these sorted positions that lie inside it."""
    first = np.searchsorted(cuts, spans.starts, side="right")
    inside = np.searchsorted(cuts, spans.ends) - first
    owner = np.repeat(np.arange(len(inside)), inside)
    chosen = cuts[first[owner] + np.arange(len(owner)) - (np.cumsum(inside) - inside)[owner]]
    return Spans(np.insert(spans.starts, owner + 1, chosen), np.insert(spans.ends, owner, chosen))


def without(spans: Spans, holes: Spans) -> Spans:
    """What is left of the spans outside the holes, which are in order and do not touch."""
    edges = np.sort(np.concatenate(holes))
    parts = cut_at(spans, edges)
    return parts.take(np.searchsorted(edges, parts.starts, side="right") % 2 == 0)


def pieces(line_ends: np.ndarray, longest: int) -> Spans:
    """The lines, with each that is longer than this cut into pieces, so that a corpus on one line has parts too."""
    lines = Spans.between(line_ends)
    starts, ends = lines.take(lines.lengths > longest)
    cuts = [np.arange(start + longest, end, longest) for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
    return Spans.between(np.sort(np.concatenate([line_ends, *cuts])))


def gather(ids: np.ndarray, spans: Spans, size: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The ids of the spans laid end to end, `size` at a time, and the places among them where a span ends."""
    stops = np.cumsum(spans.lengths)
    for start in range(0, int(stops[-1]), size):
        end = min(start + size, int(stops[-1]))
        first, last = np.searchsorted(stops, [start + 1, end])
        own_stops = stops[first : last + 1]
        lengths = np.diff(np.minimum(own_stops, end), prepend=start)
        positions = np.arange(start, end) + np.repeat(spans.ends[first : last + 1] - own_stops, lengths)
        yield ids[positions], own_stops[own_stops <= end] - start
