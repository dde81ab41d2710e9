"""The JSON Lines that pass between commands. Every line stands alone."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.config import parse_json
from corsimtools.base.files.reading import DAMAGED, read_text, split_lines
from corsimtools.base.files.sources import PathLike, label, name_sources
from corsimtools.similarity.chunks import Chunk, Origin
from corsimtools.text.normalization import Normalization

VERSION = 1


def to_line(origin: Origin, **content: Any) -> str:
    normalization = origin.normalization.to_record()
    record = {"corpus": origin.corpus, "chunk": origin.chunk, "lang": normalization.pop("lang"), "words": origin.words}
    record |= content | {"size": origin.size, "normalization": normalization, "version": VERSION}
    record |= {"shuffle": origin.shuffle} if origin.shuffle is not None else {}
    record |= {name: value for name in ("limit", "dropped") if (value := getattr(origin, name))}
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n"


def read_records(paths: Sequence[PathLike], content: str, writer: str) -> Iterator[tuple[Origin, dict[str, Any], str]]:
    """Each line's origin, its fields, and its place for messages. `writer` is the command that makes `content`."""
    seen: set[tuple[str, int]] = set()
    for source in name_sources(paths):
        before = len(seen)
        for number, line in enumerate(split_lines(read_text(source.path), source.path), 1):
            if not line.strip():
                continue
            where = f"{label(source.path)}, line {number}"
            record = parse_json(line, where) if line.lstrip().startswith("{") else {}
            if DAMAGED in line:
                raise CorsimError(f"{where}: has bytes that are not UTF-8; run `{writer}` again")
            if isinstance(record.get("version"), int) and record["version"] > VERSION:
                raise CorsimError(f"{where}: is from a newer corsimtools; upgrade to read it")
            if content not in record:
                raise CorsimError(f"{where}: has no '{content}' field; pipe in the output of `{writer}`")
            origin = _origin(record, where)
            if (origin.corpus, origin.chunk) in seen:
                raise CorsimError(
                    f"{where}: chunk {origin.chunk} of '{origin.corpus}' comes twice; "
                    "give each corpus its own name, as in `chunk NAME=PATH`"
                )
            seen.add((origin.corpus, origin.chunk))
            yield origin, record, where
        if len(seen) == before:
            raise CorsimError(f"{label(source.path)}: is empty; pipe in the output of `{writer}`")


def read_chunks(paths: Sequence[PathLike]) -> Iterator[Chunk]:
    for origin, record, where in read_records(paths, "text", "chunk"):
        if not isinstance(record["text"], str):
            raise CorsimError(f"{where}: its 'text' is not text; pipe in the output of `chunk`")
        yield Chunk(origin, record["text"])


def _origin(record: dict[str, Any], where: str) -> Origin:
    text = record.get("text")
    words = record["words"] if "words" in record else len(text.split()) if isinstance(text, str) else 0
    numbers: list[Any] = [record.get("chunk"), words, record.get("size", words), record.get("dropped", 0)]
    options = [record.get("shuffle"), record.get("limit")]
    normalization = record.get("normalization", {})
    if not (
        isinstance(record.get("corpus"), str)
        and all(isinstance(number, int) for number in numbers)
        and all(isinstance(option, int | None) for option in options)
        and isinstance(normalization, dict)
    ):
        raise CorsimError(f"{where}: needs a name in 'corpus', and whole numbers in 'chunk' and 'words'")
    settings = Normalization.from_record({**normalization, "lang": record.get("lang")}, where)
    return Origin(record["corpus"], numbers[0], words, numbers[2], settings, options[0], options[1], numbers[3])
