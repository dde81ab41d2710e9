"""The files that lie beside a corpus and are no part of it, known by their names."""

import os
import re

from corsimtools.base.files.sources import COMPRESSIONS, extension
from corsimtools.text.formats.account import Account

_HOUSEKEEPING = re.compile(
    r"""(?i: read_?me ([._-].*)? | (licen[cs]e|copying|contributing|changelog|citation|makefile) (\.\w+)?
           | (.*[._-])? meta(data)? \.(csv|tsv|xlsx|json|jsonl|xml) | metadata\.txt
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
_LOG = re.compile(r"(^|/)logs/|\.log\.(\d+|txt)(\.\w+)?$")
_ANNOTATED = (".conllu", ".conllup", ".eaf", ".vrt", ".vert")  # often shipped with a plain copy of their text


def corpus_files(names: list[str], account: Account) -> list[str]:
    """The names that are left when the others have been counted."""
    annotated = {_stem(name) for name in names if extension(name) in _ANNOTATED}
    kept = [name for name in names if not _is_housekeeping(name)]
    is_markdown = 2 * sum(extension(name) == ".md" for name in kept) > len(kept)
    kept = [name for name in kept if is_markdown or extension(name) != ".md"]  # else it is the corpus's manual
    originals, is_kept = set(names), set(kept)
    copies = {name for name in kept if annotated and extension(name) == ".txt" and _stem(name) in annotated}
    copies |= {name for name in kept if name.endswith(".bak") and name.removesuffix(".bak") in originals}
    for name in names:
        if name in copies or name not in is_kept:
            account.leave_out_file(f"{name}: a copy" if name in copies else name)
    return [name for name in kept if name not in copies]


def _is_housekeeping(name: str) -> bool:
    is_named = _HOUSEKEEPING.fullmatch(os.path.basename(name)) or _LOG.search(name)
    return bool(is_named or _NOT_TEXT.fullmatch(extension(name)))


def _stem(name: str) -> str:
    stem, last = os.path.splitext(name)
    return os.path.splitext(stem)[0] if last.lower() in COMPRESSIONS else stem
