"""How many tokens today's rules spell otherwise than another checkout's, with the commonest changes to read.

Each distinct token is worked out once. Words that a line's end had cut are counted apart, as `rejoined`.
"""

import json
import lzma
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

from common import arguments, corpus_files, print_table

from corsimtools.text.normalization import Normalization
from corsimtools.text.spelling.alphabets import alphabet_of
from corsimtools.text.spelling.apostrophes import edge_letter, has_quotes_in_greek_or_hebrew, without_quotation_marks
from corsimtools.text.spelling.hyphenation import rejoin
from corsimtools.text.spelling.tokenizer import Tokenizer

BLOCK_LINES = 2000  # about as many as the reader takes at a time


def lines_of(path: Path) -> list[str]:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        if ".jsonl" in path.suffixes:
            return [line for record in file for line in json.loads(record)["text"].split("\n")]
        return file.read().split("\n")


def their_words(checkout: Path, tokens: list[str], lang: str) -> list[str]:
    """A full stop after each token keeps the next line from going on with it."""
    command = [sys.executable, "-m", "corsimtools", "normalize", "--format=text", "--encoding=utf-8", f"--lang={lang}"]
    text = "".join(f"{token} .\n" for token in tokens)
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    done = subprocess.run(command, input=text.encode(), cwd=checkout, env=environment, capture_output=True, check=True)
    return done.stdout.decode().split("\n")[:-1]


def compare(lang: str, paths: list[Path], checkout: Path, examples: int) -> dict:
    counts, rejoined = Counter(), []
    for lines in map(lines_of, paths):
        for start in range(0, len(lines), BLOCK_LINES):
            block = "\n".join(lines[start : start + BLOCK_LINES])
            if (mended := rejoin(block)) != block:
                pairs = zip(block.split("\n"), mended.split("\n"), strict=True)
                rejoined += [new.split()[-1] for old, new in pairs if new and not old.endswith(new)]
            if edge_letter(alphabet_of(lang)) or has_quotes_in_greek_or_hebrew(mended):
                mended = without_quotation_marks(mended)
            counts.update(mended.split())
    tokens = [token for token, _ in counts.most_common()]
    ours = map(" ".join, Tokenizer(Normalization(lang)).entries(tokens))
    spellings = zip(tokens, their_words(checkout, tokens, lang), ours, strict=True)
    changes = [(token, old, new) for token, old, new in spellings if old != new]
    spread = changes[examples :: max(1, len(changes) // examples)]
    for token, old, new in changes[:examples] + spread:
        print(f"{lang}\t{counts[token]}\t{token[:40]!r}\t{old[:40]!r}\t{new[:40]!r}", file=sys.stderr)
    print(f"{lang}\trejoined\t{rejoined[:examples]}", file=sys.stderr)
    changed = sum(counts[token] for token, _, _ in changes)
    share = 100 * changed / counts.total()
    return {"language": lang, "tokens": counts.total(), "changed": changed, "%": share, "rejoined": len(rejoined)}


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of the release to compare with")
    parser.add_argument("--langs", nargs="+", help="only these")
    parser.add_argument("--examples", type=int, default=10, help="so many common changes, and as many others")
    options = parser.parse_args()
    files = {}
    for path in corpus_files(options.data):
        files.setdefault(path.parent.name, []).append(path)
    for path in sorted(options.data.glob("documents/*.jsonl.xz")):
        files.setdefault(path.name[:3], []).append(path)
    print_table([compare(lang, files[lang], options.checkout, options.examples) for lang in options.langs or files])
