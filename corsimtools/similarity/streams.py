"""The JSON Lines that pass between commands. Every line stands alone, and says whether it ends its corpus."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.files.config import parse_json
from corsimtools.base.files.reading import DAMAGED, read_text, split_lines
from corsimtools.base.files.sources import PathLike, label, name_sources
from corsimtools.similarity.origins import Chunk, Origin
from corsimtools.text.normalization import Normalization

VERSION = 2
_SHORT_STREAM = 10  # lines. After these, msgspec saves more time than it takes to load
_OPTIONAL_FIELDS = {
    "shuffle": int,
    "limit": int,
    "dropped": int,
    "document": int,
    "group_by": str,
    "last": bool,
    "partial": bool,
}


def to_line(origin: Origin, **content: Any) -> str:
    normalization = origin.normalization.to_record()
    record = {"corpus": origin.corpus, "chunk": origin.chunk, "lang": normalization.pop("lang"), "words": origin.words}
    record |= content | {"size": origin.size, "normalization": normalization, "version": VERSION}
    record |= {name: value for name in _OPTIONAL_FIELDS if (value := getattr(origin, name)) != getattr(Origin, name)}
    return _dumped(record, is_long=origin.chunk >= _SHORT_STREAM) + "\n"


def _dumped(record: dict[str, Any], is_long: bool) -> str:
    if is_long:
        import msgspec

        with suppress(UnicodeError, TypeError):  # it is stricter than `json`, as about a file name that is not UTF-8
            return msgspec.json.encode(record).decode()
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"))


def _parsed(line: str, where: str, is_long: bool) -> dict[str, Any]:
    if not line.lstrip().startswith("{"):
        return {}
    if is_long:
        import msgspec

        with suppress(ValueError, RecursionError):  # `json` has the last word on what is wrong
            return msgspec.json.decode(line)
    return parse_json(line, where)


def without_false_ends(lines: Iterable[tuple[Origin, str]]) -> Iterator[str]:
    """A corpus's last line goes out with the next line, so that a writer that is killed never stops between corpora."""
    held = ""
    for origin, line in lines:
        held += line
        if not origin.last:
            yield held
            held = ""
    yield held


def read_records(
    paths: Sequence[PathLike], content: str, writer: str, partial: bool = False
) -> Iterator[tuple[Origin, dict[str, Any], str]]:
    """Each line's origin, its fields, and its place for messages. `writer` is the command that makes `content`.

    A corpus that lacks some of its chunks is an error once the input ends, unless `partial` lets it through.
    """
    tally = _Tally()
    for source in name_sources(paths):
        is_empty = True
        for number, line in enumerate(split_lines(read_text(source.path), source.path), 1):
            if line.strip():
                where, is_empty = f"{label(source.path)}, line {number}", False
                record = _parsed(line, where, is_long=number > _SHORT_STREAM)
                _check_record(record, line, content, writer, where)
                origin = _origin(record, where)
                tally.add(origin, where)
                yield replace(origin, last=None, partial=True) if partial else origin, record, where
        if is_empty:
            raise CorsimError(f"{label(source.path)}: is empty; pipe in the output of `{writer}`")
    for problem in tally.gaps():
        if not partial:
            raise CorsimError(f"{problem}; if `{writer}` was stopped, run it again, or give --partial to use the part")
        remark(problem)


def read_chunks(paths: Sequence[PathLike], partial: bool = False) -> Iterator[Chunk]:
    for origin, record, where in read_records(paths, "text", "chunk", partial):
        if not isinstance(record["text"], str):
            raise CorsimError(f"{where}: its 'text' is not text; pipe in the output of `chunk`")
        text = record["text"]
        if origin.normalization.is_outdated:
            from corsimtools.text.spelling.tokenizer import updated

            text = updated(text, origin.normalization)
        yield Chunk(replace(origin, normalization=origin.normalization.current()), text)


class _Tally:
    """Which chunks of each corpus have come."""

    def __init__(self) -> None:
        self._seen: set[tuple[str, int]] = set()
        self._marked: Counter[str] = Counter()  # the chunks from streams that mark their ends
        self._totals: dict[str, int] = {}

    def add(self, origin: Origin, where: str) -> None:
        if (origin.corpus, origin.chunk) in self._seen:
            raise CorsimError(
                f"{where}: chunk {origin.chunk} of '{origin.corpus}' comes twice; "
                "give each corpus its own name, as in `chunk NAME=PATH`"
            )
        self._seen.add((origin.corpus, origin.chunk))
        if origin.last is not None:
            self._marked[origin.corpus] += 1
        if origin.last:
            self._totals[origin.corpus] = origin.chunk + 1

    def gaps(self) -> Iterator[str]:
        for corpus, chunks in self._marked.items():
            if corpus not in self._totals:
                yield f"{corpus}: the stream is cut short after {counted(chunks, 'chunk')}"
            elif chunks < self._totals[corpus]:
                yield f"{corpus}: the stream has only {chunks:,} of its {self._totals[corpus]:,} chunks"


def _check_record(record: dict[str, Any], line: str, content: str, writer: str, where: str) -> None:
    if DAMAGED in line:
        raise CorsimError(f"{where}: has bytes that are not UTF-8; run `{writer}` again")
    if isinstance(record.get("version"), int) and record["version"] > VERSION:
        raise CorsimError(f"{where}: is from a newer corsimtools; upgrade to read it")
    if content not in record:
        raise CorsimError(f"{where}: has no '{content}' field; pipe in the output of `{writer}`")


def _origin(record: dict[str, Any], where: str) -> Origin:
    text = record.get("text")
    words = len(text.split()) if "words" not in record and isinstance(text, str) else record.get("words", 0)
    corpus, chunk, size = record.get("corpus"), record.get("chunk"), record.get("size", words)
    if not (isinstance(corpus, str) and isinstance(chunk, int) and isinstance(words, int) and isinstance(size, int)):
        raise CorsimError(f"{where}: needs a name in 'corpus', and whole numbers in 'chunk' and 'words'")
    # A hand-made chunk may use one of these names for something of its own.
    optional = {name: record[name] for name, kind in _OPTIONAL_FIELDS.items() if isinstance(record.get(name), kind)}
    if not isinstance(normalization := record.get("normalization", {}), dict):
        raise CorsimError(f"{where}: its 'normalization' is damaged; run `chunk` again")
    settings = Normalization.from_record({**normalization, "lang": record.get("lang")}, where)
    return Origin(corpus, chunk, words, size, settings, **optional)
