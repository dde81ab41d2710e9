"""SRT, WebVTT and SBV subtitles: a line for each cue."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from corsimtools.base.errors import CorsimError
from corsimtools.text.documents import Document
from corsimtools.text.formats.account import Account
from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.scraps import without_entities

_TIME = r"\d+:\d+(?:[.,:]\d+){1,2}"
_TIMING = re.compile(rf"\s*\[?{_TIME}(?:\s*--?>\s*|,(?=\d:\d\d:))\d+:[\d:.,]+\]?(?:\s+\w+:\S+)*")  # with any settings
_MARKUP = re.compile(r"<rt>[^<]*+|<(?:/?[a-zA-Z]|\d+:\d)[^<>]*+>|\{[\\a-zA-Z][^{}]*+\}")
_SOUND = re.compile(r"\[[^\[\]]*+\]")
# What may open a line: `- ANN (off):`, or a name or a sound in round brackets.
_NAME = r"[^\W\d_][^\s:：,!?()]{0,24}(?: [^\s:：,!?()]{1,24}){0,2}"
_LABEL = re.compile(rf"[-–—>\s]*+({_NAME}) ?(?:\([^()]*+\) ?)?(?::(?!\S)|：)")
_ASIDE = re.compile(rf"[-–—>\s]*+[(（]{_NAME}[)）]\s*")
_LABELLED_SHARE = 0.25  # of the cues, in the transcript of a meeting; in a film, few open with `Look:`
_FEWEST_LABELS = 3
_SAMPLE_CUES = 200
_WORD_TIMING = re.compile(r"<\d\d:\d\d[:.]")


def recognises(file: CorpusFile) -> bool:
    return file.opening.startswith("WEBVTT") or any(map(_TIMING.match, file.first_lines[:2]))


def read(file: CorpusFile) -> Iterator[Document]:
    file.refuse_text_field("subtitles")
    return file.documents(_text(file))


def _text(file: CorpusFile) -> Iterator[str]:
    cues = _spoken_lines(file)
    sample = list(islice(cues, _SAMPLE_CUES))
    labelled = sum(bool(_label(lines[0], names_speakers=True)) for lines in sample)
    names_speakers = labelled >= max(_FEWEST_LABELS, _LABELLED_SHARE * len(sample))
    for lines in chain(sample, cues):
        speech = [_without_label(line, names_speakers, file.account) for line in lines]
        text, sounds = _SOUND.subn(" ", " ".join(speech))
        file.account.leave_out("description", "in brackets", sounds)
        if text.strip():
            yield text.replace("\\N", " ").replace("\\h", " ") + "\n"


def _without_label(line: str, names_speakers: bool, account: Account) -> str:
    if label := _label(line, names_speakers):
        account.leave_out("speaker's name")
        line = line[len(label) :]
    if (aside := _ASIDE.match(line)) and not line[aside.end() :][:1].islower():  # or else its sentence goes on
        account.leave_out("description", "in brackets")
        line = line[aside.end() :]
    return line


def _label(line: str, names_speakers: bool) -> str:
    """A speaker's name stands out by its capitals, unless the file names its speakers throughout."""
    if not (label := _LABEL.match(line)):
        return ""
    name, speech = label[1], line[label.end() :]
    stands_out = name.isupper() and not speech.isupper()
    could_be_a_name = not any(word.islower() for word in name.split()[1:])
    return label[0] if stands_out or (names_speakers and could_be_a_name) else ""


def _spoken_lines(file: CorpusFile) -> Iterator[list[str]]:
    """Those of each cue. Automatic captions time each word, and roll: a cue repeats the last line of the one before."""
    rolls, before = bool(_WORD_TIMING.search(file.opening)), ""
    for cue in _cues(file):
        lines = [without_entities(text) for line in cue if (text := _MARKUP.sub("", line).strip())]
        if rolls and lines[:1] == [before]:
            file.account.leave_out("repeated line")
            lines.pop(0)
        if lines:
            before = lines[-1]
            yield lines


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
