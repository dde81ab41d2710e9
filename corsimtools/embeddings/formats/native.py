"""Our own model file: a JSON header, plain arrays and a checksum. docs/formats.md has the layout."""

import io
import json
import mmap
import struct
from collections.abc import Iterator
from typing import Any, BinaryIO

import numpy as np
import xxhash

from corsimtools.base.errors import CorsimError
from corsimtools.embeddings.formats.common import on_disk
from corsimtools.embeddings.matrices import is_sparse
from corsimtools.embeddings.model import Model
from corsimtools.embeddings.subwords import Hashing, Subwords
from corsimtools.text.normalization import Normalization

MAGIC = b"\x89CORSIM\n"
VERSION = 1
_PREFIX = struct.Struct("<8sII")  # the magic, the version, the header's length
_ALIGNMENT = 64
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
    arrays = {"words": np.frombuffer("\n".join(model.words).encode(errors="surrogateescape"), np.uint8)}
    arrays |= {} if model.counts is None else {"counts": model.counts}
    sparse = is_sparse(model.vectors)
    arrays |= (
        {n: getattr(model.vectors, n) for n in ("data", "indices", "indptr")} if sparse else {"vectors": model.vectors}
    )
    header: dict[str, Any] = {"name": model.name, "normalization": model.normalization.to_record()}
    if subwords := model.subwords:
        header["hashing"] = vars(subwords.hashing)
        arrays["subword_rows"] = subwords.rows
        if subwords.held is not None and subwords.slots is not None:
            arrays |= {"buckets": subwords.held, "slots": subwords.slots}
    header |= {"settings": model.settings, "arrays": {name: array.shape for name, array in arrays.items()}}
    text = json.dumps(header).encode()
    yield _PREFIX.pack(MAGIC, VERSION, len(text)) + text
    size = _PREFIX.size + len(text)
    for name, array in arrays.items():
        yield bytes(-size % _ALIGNMENT)
        size, step = 0, (1 << 20) // int(np.prod(array.shape[1:]))
        for start in range(0, array.shape[0], step):
            yield (piece := array[start : start + step].astype(_TYPES[name]).tobytes())
            size += len(piece)


def read(stream: io.BufferedReader, where: str) -> Model:
    damaged = CorsimError(f"{where}: the model is damaged or cut off; train it again, or get a whole copy")
    with on_disk(stream) as file:
        data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    if len(data) < _PREFIX.size:
        raise damaged
    _, version, length = _PREFIX.unpack_from(data)
    if version > VERSION:
        raise CorsimError(f"{where}: has format version {version}, from a newer corsimtools; upgrade to read it")
    if xxhash.xxh3_64_digest(data[:-8]) != data[-8:]:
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
        arrays[name] = np.frombuffer(data, _TYPES[name], int(np.prod(shape)), at).reshape(shape)
        at += arrays[name].nbytes
    words = arrays["words"].tobytes().decode(errors="surrogateescape").split("\n")
    vectors: Any = arrays.get("vectors")
    if vectors is None:
        from scipy.sparse import csr_array

        vectors = csr_array((arrays["data"], arrays["indices"], arrays["indptr"]), shape=(len(words), len(words)))
        vectors.check_format()
    if vectors.ndim != 2 or vectors.shape[0] != len(words):
        raise ValueError("the words and the vectors differ in number")
    subwords = None
    if "hashing" in header:
        subwords = Subwords(
            Hashing(**header["hashing"]), arrays["subword_rows"], arrays.get("buckets"), arrays.get("slots")
        )
    normalization = Normalization.from_record(header["normalization"], where)
    return Model(header["name"], words, vectors, normalization, subwords, arrays.get("counts"), header["settings"])
