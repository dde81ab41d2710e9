"""A corpus as a stream of normalised words, in bounded memory whatever its lines are like."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.files.reading import BLOCK_BYTES, DAMAGED, read_text
from corsimtools.base.files.sources import PathLike, files_in, label
from corsimtools.text.formats.layouts import running_text
from corsimtools.text.normalization import MAX_WORD_LENGTH, Normalization
from corsimtools.text.spelling.tokenizer import LINE_END, Tokenizer

_UNBROKEN = 1 << 24  # characters without a space or a full stop, past which a file is not text


@dataclass(frozen=True)
class Reading:
    """How to get words out of a corpus."""

    normalization: Normalization = field(default_factory=Normalization)
    encoding: str | None = None  # UTF-8, or UTF-16 with a byte order mark, unless given
    format: str | None = None  # one of layouts.LAYOUTS; told from the file unless given
    text_field: str | None = None


DEFAULT_READING = Reading()


def read_words(path: PathLike, reading: Reading = DEFAULT_READING, allow_empty: bool = False) -> Iterator[list[str]]:
    """Blocks of words from a file or a folder, with LINE_END after each line, empty ones too."""
    tokenizer = Tokenizer(reading.normalization)
    found = allow_empty
    for file in files_in(path):
        pieces = read_text(file, reading.encoding)
        pieces = pieces if reading.encoding else _refusing_other_encodings(pieces, file)
        for block in _blocks(running_text(pieces, file, reading.format, reading.text_field), file):
            words = tokenizer.words(block)
            found = found or any(word != LINE_END for word in words)
            yield words
    if tokenizer.dropped:
        remark(
            f"{label(path)}: dropped {counted(tokenizer.dropped, 'word')} (damaged, or over {MAX_WORD_LENGTH} letters)"
        )
    if not found:
        raise CorsimError(f"{label(path)}: is empty (0 words); give a corpus with text in it")


def as_text(words: list[str]) -> str:
    """Words as lines of text."""
    return "\n".join(map(str.strip, " ".join(words).split(LINE_END)))


def normalized_text(path: PathLike, reading: Reading = DEFAULT_READING) -> Iterator[str]:
    """The text as the tools see it, a line for a line."""
    inside_line = False
    for words in filter(None, read_words(path, reading)):
        yield (" " if inside_line and words[0] != LINE_END else "") + as_text(words)
        inside_line = words[-1] != LINE_END


def _blocks(pieces: Iterable[str], path: str) -> Iterator[str]:
    """Join the pieces into blocks that end between words; the last one ends a line."""
    pending: list[str] = []
    size, enough, block = 0, BLOCK_BYTES // 4, "\n"
    for piece in pieces:
        pending.append(piece)
        size += len(piece)
        if size >= enough:
            text = "".join(pending)
            cut = next((at for mark in "\n \t\u3002" if (at := text.rfind(mark) + 1)), 0)
            if not cut and size > _UNBROKEN:
                raise CorsimError(f"{label(path)}: has over {_UNBROKEN:,} characters without a space; is it text?")
            if cut:
                yield (block := text[:cut])
            pending, size = [text[cut:]], len(text) - cut
            enough = max(BLOCK_BYTES // 4, 2 * size)
    last = "".join(pending)
    yield last if (last or block).endswith("\n") else last + "\n"


def _refusing_other_encodings(pieces: Iterator[str], path: str) -> Iterator[str]:
    """A crawl has a few bad bytes. A file in another encoding has many, and hardly a sound letter outside ASCII."""
    characters = damaged = sound = 0
    for piece in pieces:
        characters += len(piece)
        bad = piece.count(DAMAGED)
        damaged += bad
        sound += len(piece) - len(piece.encode("ascii", "ignore")) - bad
        if bad and damaged > sound and (damaged > 0.15 * characters or _look_like_letters(piece)):
            raise CorsimError(
                f"{label(path)}: the encoding is not UTF-8; name it with --encoding (such as windows-1251 or latin1), "
                "or give --encoding utf-8 to drop the damaged words"
            )
        yield piece


def _look_like_letters(piece: str) -> bool:
    """Bad bytes that stand singly among letters, and often, are accented letters of a legacy encoding."""
    single = len(re.findall(f"(?<![^a-zA-Z\\s]){DAMAGED}[a-z]|[a-zA-Z]{DAMAGED}(?!{DAMAGED})", piece))
    return single >= max(5, 0.002 * len(piece))
