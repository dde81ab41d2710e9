"""word2vec's text and binary files, and GloVe's, which are the text without a header."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from statistics import median_low, mode
from typing import BinaryIO

import numpy as np

from corsimtools.base.errors import CorsimError, counted
from corsimtools.base.files.reading import BLOCK_BYTES
from corsimtools.base.files.temporary import temporary_file
from corsimtools.embeddings.formats.common import MAX_WORD_BYTES, ForeignWords, Wanted, check_shape
from corsimtools.embeddings.matrices import DiskRows, dense
from corsimtools.embeddings.model import Model
from corsimtools.embeddings.settings import MAX_DIM

_MAX_LINE = MAX_WORD_BYTES + 40 * MAX_DIM  # no tool writes a number in more than 40 bytes
_SAMPLE_LINES = 20  # of a file without a header, to tell its dimension by
_GLOVE_EXTRA = b"<unk>"  # GloVe writes this word last, and leaves it out of its header's count
_KINDS = "our own format, word2vec text or binary, GloVe, or fastText .bin"


def write(model: Model, file: BinaryIO) -> None:
    """Nine digits, so that every float32 reads back the same."""
    size, dim = model.vectors.shape
    file.write(f"{size} {dim}\n".encode())
    line = "%s" + " %.9g" * dim + "\n"
    for start, block in model.blocks():
        rows = (line % (model.words[at], *row.tolist()) for at, row in enumerate(dense(block), start))
        file.write("".join(rows).encode(errors="surrogateescape"))


def read(stream: io.BufferedReader, where: str, wanted: Wanted) -> Model:
    head = stream.read(_MAX_LINE).removeprefix(codecs.BOM_UTF8)
    words = ForeignWords(wanted)
    if header := re.match(rb"\s*(\d{1,30})[ \t]+(\d{1,30})[ \t\r]*(\n|$)", head):
        declared, dim, head = int(header[1]), int(header[2]), head[header.end() :]
    else:
        declared, dim = None, _dimension(head, where)
    check_shape(1 if declared is None else declared, dim, where)
    pieces = chain(filter(None, [head]), iter(lambda: stream.read(4 * BLOCK_BYTES), b""))
    if header and _is_binary(head, dim):
        blocks = _binary_rows(pieces, dim, words, where)
    else:
        blocks = _text_rows(pieces, dim, words, where, 1 + header[0].count(b"\n") if header else 1)
    with temporary_file() as file:
        file.writelines(blocks)
        file.flush()
        vectors = DiskRows(file.fileno(), 0, (len(words.kept), dim))
    if declared is not None and words.read != declared and (words.read, words.last) != (declared + 1, _GLOVE_EXTRA):
        cause = "it looks cut off" if words.read < declared else "correct the header"
        raise CorsimError(
            f"{where}, line {words.read + 1}: ends after {counted(words.read, 'word')} of {declared:,}; {cause}"
        )
    return Model("", words.finish(where), vectors)


def _dimension(head: bytes, where: str) -> int:
    """That of most of the first lines, since a word with spaces makes its own line longer."""
    lines = head.lstrip().split(b"\n", _SAMPLE_LINES)
    rows = [fields for line in lines[:-1] or lines if (fields := line.split())]
    if not rows:
        raise CorsimError(f"{where}: is empty, not a model; give one made by `train`")
    dim = mode(sorted(map(len, rows))) - 1
    if _parse([b" ".join(rows[0][-dim:])], dim) is None and _parse([b" ".join(rows[0][1:])], len(rows[0]) - 1) is None:
        pickled = " but a Python pickle, which could run code" if head.startswith(b"\x80") else ""
        raise CorsimError(f"{where}: is not a model{pickled}; give {_KINDS}, with text in UTF-8")
    return dim


def _is_binary(head: bytes, dim: int) -> bool:
    first = head.lstrip().split(b"\n", 1)[0].split(None, 1)
    if _parse(first[1:], dim) is not None:
        return False
    values = head.partition(b" ")[2][: 4 * dim + 64].decode(errors="replace")
    return bool(re.search("[\0-\x08\x0e-\x1f]|\ufffd.", values))


def _parse(rows: list[bytes], dim: int) -> np.ndarray | None:
    """The numbers of some rows; None unless each has just `dim` of them."""
    if rows and all(map(bytes.strip, rows)):
        with suppress(ValueError), np.errstate(over="ignore"):
            values = np.loadtxt(rows, "<f4", comments=None, ndmin=2, encoding="ascii")
            return values if values.shape == (len(rows), dim) else None
    return None


def _text_rows(pieces: Iterator[bytes], dim: int, words: ForeignWords, where: str, number: int) -> Iterator[bytes]:
    rest = b""
    for piece in chain(pieces, [b""]):
        if not piece and _ends_inside_a_number(rest, dim):
            raise CorsimError(
                f"{where}, line {number}: ends in a short number and no line end, so the file looks cut off; "
                "get a whole copy, or add the line end if it is whole"
            )
        *lines, rest = (rest + (piece or b"\n")).split(b"\n")
        if len(rest) > _MAX_LINE:
            raise CorsimError(f"{where}, line {number + len(lines)}: is too long for a word and {dim} numbers")
        rows = [_split(line, dim, where, at) for at, line in enumerate(lines, number) if line.strip()]
        number += len(lines)
        if kept := [rows[at] for at in words.add([word for word, _, _ in rows])]:
            values = _parse([numbers for _, numbers, _ in kept], dim)
            if values is None:
                bad = next(at for _, numbers, at in kept if _parse([numbers], dim) is None)
                raise CorsimError(f"{where}, line {bad}: expected a word and {dim} numbers; the file looks damaged")
            yield values.tobytes()


def _split(line: bytes, dim: int, where: str, number: int) -> tuple[bytes, bytes, int]:
    """A line's word, its numbers and its number. Only ASCII white space separates, and GloVe has words with spaces."""
    line = line.rstrip()
    if line.count(b" ") == dim and b"\t" not in line:
        word, _, numbers = line.partition(b" ")
        return word, numbers, number
    fields = line.split()
    if len(fields) <= dim or _has_extra_number(fields, dim):
        cause = "the file looks cut off" if len(fields) <= dim else "the rows differ in dimension"
        raise CorsimError(f"{where}, line {number}: has {counted(len(fields) - 1, 'number')}, not {dim}; {cause}")
    return b" ".join(fields[:-dim]), b" ".join(fields[-dim:]), number


def _has_extra_number(fields: list[bytes], dim: int) -> bool:
    """Whether the field before the vector is written as its values are, unlike the end of `World War 2`."""
    if len(fields) == dim + 1 or _parse([extra := fields[-dim - 1]], 1) is None:
        return False
    return _decimals(extra) >= min(2, median_low(map(_decimals, fields[-dim:])))


def _ends_inside_a_number(last_line: bytes, dim: int) -> bool:
    """For a line without a line end: whether its last number is shorter than the others, or lacks its exponent."""
    fields = last_line.split()
    if len(fields) <= max(dim, 2) or last_line[-1:].isspace():
        return False
    *others, last = fields[-max(dim, 2) :]
    return _decimals(last) < median_low(map(_decimals, others)) or bool(re.search(rb"[eE][-+]0?$", last))


def _decimals(number: bytes) -> int:
    return len(number.partition(b".")[2])


def _binary_rows(pieces: Iterator[bytes], dim: int, words: ForeignWords, where: str) -> Iterator[bytes]:
    record = re.compile(rb"\n?([^ ]{0,%d}+) (.{%d})" % (MAX_WORD_BYTES, 4 * dim), re.DOTALL)
    rest = b""
    for piece in pieces:
        data, at, found = rest + piece, 0, []
        while match := record.match(data, at):
            found.append(match)
            at = match.end()
        yield b"".join(found[row][2] for row in words.add([match[1] for match in found]))
        if len(rest := data[at:]) > _MAX_LINE:
            break
    if rest.strip():
        raise CorsimError(f"{where}: word {words.read + 1:,} is damaged, or the file is cut off; get a whole copy")
