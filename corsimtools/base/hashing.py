"""Fingerprints of data, and seeds derived from them."""

import json

import xxhash

from corsimtools.base.files.sources import PathLike


def fingerprint(*parts: object) -> str:
    """Sixteen hex digits that stand for values that JSON can hold."""
    return xxhash.xxh3_64_hexdigest(json.dumps(parts, sort_keys=True).encode())


def derive_seed(*parts: object) -> int:
    """A seed of its own for each combination of parts, small enough for every library."""
    return int(fingerprint(*parts), 16) % (1 << 30)


def file_fingerprint(path: PathLike) -> str:
    digest = xxhash.xxh3_64()
    with open(path, "rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()
