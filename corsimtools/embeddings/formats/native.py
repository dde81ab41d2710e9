"""Our own model file: a JSON header, plain arrays and a checksum. docs/models.md has the layout."""

import io
import json
import mmap
import struct
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, BinaryIO

import numpy as np
import xxhash

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.reading import on_disk
from corsimtools.embeddings.matrices import is_sparse
from corsimtools.embeddings.model import Model, Resamples
from corsimtools.embeddings.subwords import Hashing, Subwords
from corsimtools.text.normalization import Normalization

MAGIC = b"\x89CORSIM\n"
VERSION = 2  # adds resamples; a model without them is still written as version 1
_PREFIX = struct.Struct("<8sII")  # the magic, the version, the header's length
_ALIGNMENT = 64  # bytes, so that mapped arrays start on a cache line
_PIECE_VALUES = 1 << 20  # written at a time
_DIGEST_BYTES = 8
_TYPES = {
    "words": "u1",
    "counts": "<i8",
    "vectors": "<f4",
    "data": "<f4",
    "indices": "<i4",
    "indptr": "<i8",
    "subword_rows": "<f4",
    "buckets": "<i4",
    "slots": "<i4",
}


def write(model: Model, file: BinaryIO) -> None:
    digest = xxhash.xxh3_64()
    for piece in _pieces(model):
        digest.update(piece)
        file.write(piece)
    file.write(digest.digest())


def _pieces(model: Model) -> Iterator[bytes]:
    header: dict[str, Any] = {"name": model.name, "normalization": model.normalization.to_record()}
    arrays = _arrays(model)
    if model.subwords:
        header["hashing"] = vars(model.subwords.hashing)
    if resamples := model.resamples:
        header["resamples"] = resamples.settings
        for prefix, part in zip(_prefixes(len(resamples.halves)), [*resamples.halves, resamples.control], strict=True):
            arrays |= {prefix + name: array for name, array in _arrays(part).items()}
    header |= {"settings": model.settings, "arrays": {name: array.shape for name, array in arrays.items()}}
    text = json.dumps(header).encode()
    yield _PREFIX.pack(MAGIC, 2 if resamples else 1, len(text)) + text
    size = _PREFIX.size + len(text)
    for name, array in arrays.items():
        yield bytes(-size % _ALIGNMENT)
        size, step = 0, _PIECE_VALUES // int(np.prod(array.shape[1:]))
        for start in range(0, array.shape[0], step):
            piece = array[start : start + step].astype(_type_of(name)).tobytes()
            size += len(piece)
            yield piece


def _arrays(model: Model) -> dict[str, Any]:
    arrays = {"words": np.frombuffer("\n".join(model.words).encode(errors="surrogateescape"), np.uint8)}
    if model.counts is not None:
        arrays["counts"] = model.counts
    if is_sparse(model.vectors):
        arrays |= {name: getattr(model.vectors, name) for name in ("data", "indices", "indptr")}
    else:
        arrays["vectors"] = model.vectors
    if subwords := model.subwords:
        arrays["subword_rows"] = subwords.rows
        if subwords.held is not None and subwords.slots is not None:
            arrays |= {"buckets": subwords.held, "slots": subwords.slots}
    return arrays


def _prefixes(halves: int) -> Iterator[str]:
    """What the names of each half's arrays start with, and then the control's."""
    yield from (f"half{number}/" for number in range(halves))
    yield "control/"


def _type_of(name: str) -> str:
    return _TYPES[name.rpartition("/")[2]]


def read(stream: io.BufferedReader, where: str) -> Model:
    damaged = CorsimError(f"{where}: the model is damaged or cut off; train it again, or get a whole copy")
    with on_disk(stream) as file:
        data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    if len(data) < _PREFIX.size:
        raise damaged
    _, version, length = _PREFIX.unpack_from(data)
    if version > VERSION:
        raise CorsimError(f"{where}: has format version {version}, from a newer corsimtools; upgrade to read it")
    if xxhash.xxh3_64_digest(data[:-_DIGEST_BYTES]) != data[-_DIGEST_BYTES:]:
        raise damaged
    try:
        return _model(data, length, where)
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise damaged from error


def _model(data: memoryview, length: int, where: str) -> Model:
    at = _PREFIX.size + length
    header, arrays = json.loads(bytes(data[_PREFIX.size : at])), {}
    for name, shape in header["arrays"].items():
        at += -at % _ALIGNMENT
        arrays[name] = np.frombuffer(data, _type_of(name), int(np.prod(shape)), at).reshape(shape)
        at += arrays[name].nbytes
    normalization = Normalization.from_record(header["normalization"], where)

    def part(prefix: str) -> Model:
        words, vectors = _words_and_vectors(arrays, prefix)
        counts = arrays.get(f"{prefix}counts")
        return Model(header["name"], words, vectors, normalization, None, counts, header["settings"])

    subwords = resamples = None
    if "hashing" in header:
        hashing = Hashing(**header["hashing"])
        subwords = Subwords(hashing, arrays["subword_rows"], arrays.get("buckets"), arrays.get("slots"))
    if record := header.get("resamples"):
        *halves, control = map(part, _prefixes(record["halves"]))
        resamples = Resamples(halves, control, record)
    return replace(part(""), subwords=subwords, resamples=resamples)


def _words_and_vectors(arrays: dict[str, np.ndarray], prefix: str) -> tuple[list[str], Any]:
    words = arrays[f"{prefix}words"].tobytes().decode(errors="surrogateescape").split("\n")
    vectors: Any = arrays.get(f"{prefix}vectors")
    if vectors is None:
        from scipy.sparse import csr_array

        parts = tuple(arrays[prefix + name] for name in ("data", "indices", "indptr"))
        vectors = csr_array(parts, shape=(len(words), len(words)))
        vectors.check_format()
    if vectors.ndim != 2 or vectors.shape[0] != len(words):
        raise ValueError("the words and the vectors differ in number")
    return words, vectors
