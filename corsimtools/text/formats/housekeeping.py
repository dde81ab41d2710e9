"""The files that lie beside a corpus and are no part of it, known by their names."""

import os
import re

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.sources import COMPRESSIONS, extension
from corsimtools.text.formats.account import Account
from corsimtools.text.formats.languages import is_language

_HOUSEKEEPING = re.compile(
    r"""(?i: [\d_]* (read_?me|lisez_?moi|liesmich|l[eé]eme) ([ ._-].*)?
           | (licen[cs]e|copying|contributing|changelog|citation|makefile) (\.\w+)?
           | (.*[._-])? meta(data)? (-\w\w)? \.(csv|tsv|xlsx|json|jsonl|xml) | metadata\.txt
           | stats\.xml | __cts__\.xml | dataset_infos?\.json | copr\.htm
           | thumbs\.db | desktop\.ini | ~\$.* | .*~ )
        | LICEN[CS]E[._-].*
        | (AUTHORS|NOTICE|CHANGES|MANIFEST|SOURCES|INFO|CONTENTS|VERSION|(MD5|SHA\d+)SUMS) (\.\w+)?
    """,
    re.VERBOSE,
)
# Not .pl, .sh or .bak, which in a parallel corpus are Polish, Serbo-Croatian and Bashkir.
_NOT_TEXT = re.compile(
    r"""\.( log | err | tmp | lock | md5 | sha\d+ | asc | sig | dvc | cff | bib | ini | cfg | toml | ya?ml
          | py | pyc | ipynb | r | js | css | xslt? | xsd | dtd | rng | rnc | odd  # code and schemas
          | pfsx | imdi | cmdi | typ | lng | prj | vrs | ldml | sty  # settings of ELAN, Toolbox and Paratext
          | png | jpe?g | gif | svg | tiff? | ico | webp | woff2? | ttf
          | wav | mp[34] | mpe?g | flac | ogg | m4a | mov )
    """,
    re.VERBOSE,
)
_WORKING_FILES = re.compile(r"(^|/)(logs|not-to-release)/|\.log\.(\d+|txt)(\.\w+)?$")  # the second is a treebank's
# Published corpora whose other files pass for text. Each has a pattern for its own files, and one for those others.
_LAYOUTS = (
    (r"(.*/)?BookNames\.xml", r".*\.xml"),  # a Paratext project
    (r".*-sentences\.txt", r".*-(words|sources|meta|co_\w+|inv_\w+|sim_\w+)\.txt|.*-import\.sql"),  # Leipzig
    (r"(.*/)?c[a-r]\d\d", r"(.*/)?cats\.txt"),  # Brown
    (r".*\.(\w+)-(\w+)\.(\1|\2)", r".*\.\w+-\w+\.(xml|ids|scores)"),  # OPUS
    (r"(.*/)?utt2spk", r".*\.(scp|ark)|(.*/)?((utt|spk|reco)2\w+|segments|stm|glm|frame_shift)"),  # Kaldi
)
# A text is often shipped in several of these, under one name. The earliest has the most in it.
_RICHEST_FIRST = (".conllup", ".conllu", ".eaf", ".vrt", ".vert", ".vtt", ".srt", ".docx", ".txt")
_SIDE = re.compile(r".*\.(\w+)-(\w+)\.(\1|\2)(?:\.\w+)?")  # of a parallel corpus, as in `Tanzil.en-sw.sw`


def corpus_files(names: list[str], lang: str | None, where: str, account: Account) -> list[str]:
    """The names that are left when the others have been counted."""
    notes = dict.fromkeys(_housekeeping(names), "")
    kept = [name for name in names if name not in notes]
    notes |= dict.fromkeys(_copies(kept), ": a copy")
    notes |= dict.fromkeys(_other_sides(kept, lang, where), ": another language")
    for name in filter(notes.__contains__, names):
        account.leave_out_file(name + notes[name])
    return [name for name in names if name not in notes]


def _housekeeping(names: list[str]) -> set[str]:
    found = set(filter(_is_housekeeping, names))
    for own, others in _LAYOUTS:
        if any(map(re.compile(own).fullmatch, names)):
            found.update(filter(re.compile(others).fullmatch, names))
    markdown = {name for name in names if extension(name) == ".md"} - found
    is_the_corpus = 2 * len(markdown) > len(names) - len(found)
    return found if is_the_corpus else found | markdown


def _is_housekeeping(name: str) -> bool:
    is_named = _HOUSEKEEPING.fullmatch(os.path.basename(name)) or _WORKING_FILES.search(name)
    return bool(is_named or _NOT_TEXT.fullmatch(extension(name)))


def _copies(names: list[str]) -> list[str]:
    ranks = {name: _RICHEST_FIRST.index(extension(name)) for name in names if extension(name) in _RICHEST_FIRST}
    best: dict[str, int] = {}
    for name in sorted(ranks, key=ranks.__getitem__):
        best.setdefault(_stem(name), ranks[name])
    originals = set(names)
    backups = [name for name in names if name.endswith(".bak") and name.removesuffix(".bak") in originals]
    return backups + [name for name, rank in ranks.items() if rank > best[_stem(name)]]


def _other_sides(names: list[str], lang: str | None, where: str) -> list[str]:
    sides = {name: match[3] for name in names if (match := _SIDE.fullmatch(name))}
    languages = sorted(set(sides.values()))
    if len(languages) < 2:
        return []
    wanted = [language for language in languages if lang and is_language(language, lang)]
    if not wanted:
        raise CorsimError(f"{where}: is a parallel corpus; give --lang one of: {', '.join(languages)}")
    return [name for name, language in sides.items() if language not in wanted]


def _stem(name: str) -> str:
    stem, last = os.path.splitext(name)
    return os.path.splitext(stem)[0] if last.lower() in COMPRESSIONS else stem
