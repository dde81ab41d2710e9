"""Compressed bytes, recognised by how they start. No damage passes in silence."""

import re
from collections.abc import Callable, Iterator
from typing import IO, Any

MAGIC_BYTES = 10  # enough to tell every kind
_BLOCK_BYTES = 1 << 18
_MAGIC = re.compile(
    rb"(?P<gz>\x1f\x8b)|(?P<bz2>BZh[1-9](1AY&SY|\x17rE8P\x90))|(?P<xz>\xfd7zXZ\0)|(?P<zst>\(\xb5/\xfd|[P-_]\*M\x18)"
)


def compression_of(head: bytes) -> str | None:
    magic = _MAGIC.match(head)
    return magic.lastgroup if magic else None


def decompressed(file: IO[bytes], compression: str) -> Iterator[bytes]:
    if compression == "xz":
        from lzma import LZMADecompressor

        yield from _every_stream(file, LZMADecompressor)
    elif compression == "bz2":
        from bz2 import BZ2Decompressor

        yield from _every_stream(file, BZ2Decompressor)
    else:
        from xopen import xopen

        stream = xopen(file, "rb", threads=0, format=compression)
        yield from iter(lambda: stream.read(_BLOCK_BYTES), b"")


def _every_stream(file: IO[bytes], new_decompressor: Callable[[], Any]) -> Iterator[bytes]:
    """`lzma.open` and `bz2.open` end without an error at padding between streams, and at a damaged later stream."""
    data = b""
    while data or (data := file.read(_BLOCK_BYTES)):
        if not (data := data.lstrip(b"\0")):
            continue
        decompressor = new_decompressor()
        yield decompressor.decompress(data, _BLOCK_BYTES)
        while not decompressor.eof:
            data = b""
            if decompressor.needs_input and not (data := file.read(_BLOCK_BYTES)):
                raise EOFError("it ends in the middle of a compressed stream")
            yield decompressor.decompress(data, _BLOCK_BYTES)
        data = decompressor.unused_data
