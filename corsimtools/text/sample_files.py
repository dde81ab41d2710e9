"""Samples as files in a folder."""

import os
from itertools import count, takewhile

from corsimtools.base.errors import counted, remark
from corsimtools.base.files.writing import check_outputs, path_inside, write_text
from corsimtools.text.corpus import Corpus


def write_samples(samples: list[Corpus], folder: str, are_disjoint: bool) -> None:
    """Write each as NAME.txt. Disjoint samples replace the whole set of their size that an earlier draw left there."""
    paths = [path_inside(folder, f"{sample.name}.txt") for sample in samples]
    stale = []
    if are_disjoint:  # the rest of a larger set would pass for part of this one, and share text with it
        stem = paths[0].removesuffix("1.txt")
        stale = list(takewhile(os.path.isfile, (f"{stem}{number}.txt" for number in count(len(samples) + 1))))
    check_outputs([*paths, *stale])
    for sample, path in zip(samples, paths, strict=True):
        write_text(path, sample.text())
    for path in stale:
        os.remove(path)
    if stale:
        remark(f"{folder}: removed {counted(len(stale), 'sample')} of an earlier, larger set")
