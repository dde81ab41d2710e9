"""SRT, WebVTT and SBV subtitles: a line for each cue."""

import re
from collections.abc import Iterator

from corsimtools.base.errors import CorsimError
from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.scraps import without_entities

_TIME = r"\d+:\d+(?:[.,:]\d+){1,2}"
_TIMING = re.compile(rf"\s*\[?{_TIME}(?:\s*--?>\s*|,(?=\d:\d\d:))\d+:[\d:.,]+\]?(?:\s+\w+:\S+)*")  # with any settings
_MARKUP = re.compile(r"<rt>[^<]*+|<(?:/?[a-zA-Z]|\d+:\d)[^<>]*+>|\{[\\a-zA-Z][^{}]*+\}")
_SOUND = re.compile(r"\[[^\[\]]*+\]")
_WORD_TIMING = re.compile(r"<\d\d:\d\d[:.]")


def recognises(file: CorpusFile) -> bool:
    return file.opening.startswith("WEBVTT") or any(map(_TIMING.match, file.first_lines[:2]))


def read(file: CorpusFile) -> Iterator[Document]:
    file.refuse_text_field("subtitles")
    return file.documents(_text(file))


def _text(file: CorpusFile) -> Iterator[str]:
    """Automatic captions time each word, and roll: every cue repeats the last line of the one before."""
    rolls, before = bool(_WORD_TIMING.search(file.opening)), ""
    for cue in _cues(file):
        lines = [text for line in cue if (text := _MARKUP.sub("", line).strip())]
        if rolls and lines[:1] == [before]:
            file.account.leave_out("repeated line")
            lines.pop(0)
        before = lines[-1] if lines else before
        text, sounds = _SOUND.subn(" ", " ".join(lines))
        file.account.leave_out("description", "in square brackets", sounds)
        if text.strip():
            yield without_entities(text).replace("\\N", " ").replace("\\h", " ") + "\n"


def _cues(file: CorpusFile) -> Iterator[list[str]]:
    """The text after each timing, which Whisper puts on the same line. In WebVTT, an empty line ends it."""
    is_vtt = file.opening.startswith("WEBVTT")
    cue: list[str] = []
    is_open = has_timing = False
    for line in file.lines():
        if timing := _TIMING.match(line):
            yield cue[:-1] if is_open and cue and cue[-1].strip("\ufeff ").isdecimal() else cue
            cue, is_open, has_timing = [line[timing.end() :]], True, True
        elif not line and is_vtt:
            is_open = False
        elif is_open:
            cue.append(line)
    if not has_timing and not is_vtt:
        raise CorsimError(f"{file.where}: has no line of timing, as subtitles do; try --format text")
    yield cue
