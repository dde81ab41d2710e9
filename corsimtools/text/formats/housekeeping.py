"""The files that lie beside a corpus and are no part of it, known by their names."""

import os
import re

from corsimtools.base.files.sources import COMPRESSIONS, extension
from corsimtools.text.formats.account import Account

_HOUSEKEEPING = re.compile(
    r"""(?i: read_?me ([._-].*)? | (licen[cs]e|copying|contributing|changelog|citation|makefile) (\.\w+)?
           | (.*[._-])? meta(data)? \.(csv|tsv|xlsx|json|jsonl|xml) | metadata\.txt
           | stats\.xml | __cts__\.xml | dataset_infos?\.json | thumbs\.db | desktop\.ini | ~\$.* | .*~ )
        | LICEN[CS]E[._-].*
        | (AUTHORS|NOTICE|CHANGES|MANIFEST|SOURCES|INFO|CONTENTS|VERSION|(MD5|SHA\d+)SUMS) (\.\w+)?
    """,
    re.VERBOSE,
)
_NOT_TEXT = re.compile(
    r"""\.( log | bak | tmp | lock | md5 | sha\d* | dvc | cff | ini | cfg | toml | ya?ml  # of tools
          | py | pyc | ipynb | sh | pl | r | js | css | xslt? | xsd | dtd | rng | rnc | odd  # code and schemas
          | pfsx | imdi | cmdi | typ | lng | prj | vrs | ldml | sty  # settings of ELAN, Toolbox and Paratext
          | png | jpe?g | gif | svg | tiff? | ico | webp | woff2? | ttf | wav | mp[34] | mpe?g | flac
          | ogg | m4a | mov )
    """,
    re.VERBOSE,
)
_ANNOTATED = (".conllu", ".conllup", ".eaf", ".vrt", ".vert")  # often shipped with a plain copy of their text


def corpus_files(names: list[str], account: Account) -> list[str]:
    """The names that are left when the others have been counted."""
    annotated = {_stem(name) for name in names if extension(name) in _ANNOTATED}
    kept = []
    for name in names:
        if _HOUSEKEEPING.fullmatch(os.path.basename(name)) or _NOT_TEXT.fullmatch(extension(name)):
            account.leave_out_file(name)
        elif annotated and extension(name) == ".txt" and _stem(name) in annotated:
            account.leave_out_file(f"{name}: a plain copy")
        else:
            kept.append(name)
    return kept


def _stem(name: str) -> str:
    stem, last = os.path.splitext(name)
    return os.path.splitext(stem)[0] if last.lower() in COMPRESSIONS else stem
