"""fastText's .bin files."""

import io
import mmap
import os
import struct
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.reading import on_disk
from corsimtools.embeddings.formats.common import (
    MAX_WORD_BYTES,
    ForeignWords,
    Wanted,
    check_shape,
    counts_or_ranks,
    true_counts,
)
from corsimtools.embeddings.matrices import DiskRows, dense
from corsimtools.embeddings.model import Model
from corsimtools.embeddings.subwords import Hashing, Subwords

MAGIC = struct.pack("<i", 793712314)
_VERSION = 12
# version, dim, ws, epoch, minCount, neg, wordNgrams, loss, model, bucket, minn, maxn, lrUpdateRate, t
_ARGUMENTS = struct.Struct("<4s13id")
_DICTIONARY = struct.Struct("<3i2q")  # entries, words, labels, tokens, pruned buckets
_ENTRY = struct.Struct("<qb")  # after the word and a zero byte: its count, and 1 for a label
_MATRIX = struct.Struct("<?2q")  # quantised, rows, columns
_NEGATIVE_SAMPLING, _SKIP_GRAM, _SUPERVISED = 2, 2, 3
_MAX_NGRAM = 100  # letters; a file that declares more is damaged
_STEP = 8192  # words or buckets at a time, which bounds the copies


def write(model: Model, file: BinaryIO) -> None:
    """The output matrix is all zeros: the file serves for vectors, not for more training."""
    (size, dim), subwords = model.vectors.shape, model.subwords
    hashing = subwords.hashing if subwords else Hashing(0, 0, 0)
    counts = counts_or_ranks(model)
    file.write(_arguments(model, hashing))
    file.write(_DICTIONARY.pack(size, size, 0, int(counts.sum()), -1))
    for word, count in zip(model.words, counts.tolist(), strict=True):
        file.write(word.encode(errors="surrogateescape") + b"\0" + _ENTRY.pack(count, 0))
    file.write(_MATRIX.pack(False, size + hashing.buckets, dim))
    file.writelines(block.astype("<f4").tobytes() for block in own_rows(model))
    if subwords:
        for start in range(0, hashing.buckets, _STEP):
            file.write(subwords.bucket_rows(start, min(start + _STEP, hashing.buckets)).tobytes())
    file.write(_MATRIX.pack(False, size, dim))
    file.writelines(bytes(4 * dim) for _ in range(size))


def own_rows(model: Model) -> Iterator[np.ndarray]:
    """fastText takes the mean of a word's own row and its n-grams'. These rows make that mean the model's vector."""
    for start, block in model.blocks():
        if model.subwords:
            sums, ngrams = model.subwords.sums(model.words[start : start + len(block)])
            block = block * (ngrams[:, None] + 1) - sums
        yield dense(block)


def _arguments(model: Model, hashing: Hashing) -> bytes:
    """What the model does not say takes fastText's default."""
    trained = [min(model.settings.get(name, 5), 2**31 - 1) for name in ("win", "epochs", "min-count", "neg")]
    word_ngrams, update_rate, subsample = 1, 100, model.settings.get("subsample", 1e-4)
    kind = word_ngrams, _NEGATIVE_SAMPLING, _SKIP_GRAM, hashing.buckets, hashing.minn, hashing.maxn
    return _ARGUMENTS.pack(MAGIC, _VERSION, model.vectors.shape[1], *trained, *kind, update_rate, subsample)


def read(stream: io.BufferedReader, where: str, wanted: Wanted) -> Model:
    with on_disk(stream) as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        try:
            return _model(data, file.fileno(), where, wanted)
        except (struct.error, ValueError, OverflowError) as error:
            raise CorsimError(f"{where}: the fastText model is damaged or cut off; get a whole copy") from error


def _model(data: mmap.mmap, descriptor: int, where: str, wanted: Wanted) -> Model:
    _, version, dim, *_, kind, buckets, minn, maxn, _, _ = _ARGUMENTS.unpack_from(data)
    if version > _VERSION:
        raise CorsimError(f"{where}: has fastText format version {version}, newer than {_VERSION}; export it as .vec")
    entries, size, _, _, pruned = _DICTIONARY.unpack_from(data, _ARGUMENTS.size)
    check_shape(size, dim, where)
    words = ForeignWords(wanted)
    rows, counts, at = _dictionary(data, entries, size, words)
    quantised, height, width = _MATRIX.unpack_from(data, at + 8 * max(0, pruned))
    if quantised or pruned >= 0:
        raise CorsimError(f"{where}: is a quantised fastText model (.ftz); give the .bin or .vec that it was made from")
    at += _MATRIX.size
    _, outputs, _ = _MATRIX.unpack_from(data, at + 4 * (size + buckets) * dim)
    whole = at + 4 * (height + outputs) * dim + _MATRIX.size
    is_consistent = entries >= size and (height, width) == (size + buckets, dim) and 0 <= maxn <= _MAX_NGRAM
    if not is_consistent or os.fstat(descriptor).st_size < whole:
        raise ValueError("the sizes disagree")
    subwords = None
    if maxn and buckets and not (version < _VERSION and kind == _SUPERVISED):
        subwords = Subwords(Hashing(minn, maxn, buckets), DiskRows(descriptor, at + 4 * size * dim, (buckets, dim)))
    kept = words.finish(where)
    vectors = _WordVectors(kept, np.array(rows, int), DiskRows(descriptor, at, (size, dim)), subwords)
    known = true_counts(np.array(counts))
    return Model("", kept, vectors, subwords=subwords, counts=None if known is None else known[rows])


def _dictionary(data: mmap.mmap, entries: int, size: int, words: ForeignWords) -> tuple[list[int], list[int], int]:
    """The rows of the words that are kept, every word's count, and where the dictionary ends."""
    rows, counts, at = [], [], _ARGUMENTS.size + _DICTIONARY.size
    for start in range(0, entries, _STEP):
        spelt = []
        for _ in range(min(_STEP, entries - start)):
            if (end := data.find(b"\0", at, at + MAX_WORD_BYTES)) < 0:
                raise ValueError("a word has no end")
            spelt.append(data[at:end])
            counts.append(_ENTRY.unpack_from(data, end + 1)[0])
            at = end + 1 + _ENTRY.size
        rows += [start + row for row in words.add(spelt[: max(0, size - start)])]  # labels follow the words
    return rows, counts[:size], at


class _WordVectors:
    """Works out each word's vector, from its own row and its n-grams', when it is asked for."""

    def __init__(self, words: list[str], rows: np.ndarray, own: DiskRows, subwords: Subwords | None) -> None:
        self._words, self._rows, self._own, self._subwords = np.array(words, object), rows, own, subwords
        self.shape = len(words), own.shape[1]

    def __getitem__(self, rows: slice | np.ndarray) -> np.ndarray:
        own = self._own[self._rows[rows]]
        if not self._subwords:
            return own
        sums, ngrams = self._subwords.sums(self._words[rows].tolist())
        return (own + sums) / (ngrams[:, None] + 1).astype(np.float32)
