"""What the benchmarks and validations share."""

import argparse
import json
import os
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from corsimtools.base.files.writing import write_text  # noqa: E402
from corsimtools.text.corpus import read_corpus  # noqa: E402
from corsimtools.text.normalization import Normalization  # noqa: E402
from corsimtools.text.reader import Reading  # noqa: E402


def arguments(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "data", type=Path, help="a folder with corpora/, gold/ and reference/ (see benchmarks/README.md)"
    )
    parser.add_argument(
        "--work", type=Path, default=Path("work/benchmarks"), help="for inputs, and slow results to reuse"
    )
    return parser


def corpus_files(data: Path, lang: str = "*") -> list[Path]:
    return sorted(data.glob(f"corpora/{lang}/*.txt.xz"))


def document_files(data: Path) -> list[Path]:
    return sorted(data.glob("documents/*.jsonl.xz"))


def language_of(path: Path) -> str:
    """Of corpora/LANG/REGISTER.txt.xz, or of documents/LANG-REGISTER.jsonl.xz."""
    return path.name[:3] if path.parent.name == "documents" else path.parent.name


def reading_for(lang: str) -> Reading:
    return Reading(Normalization(lang))


def load(path: Path):
    return read_corpus(path, reading_for(language_of(path)))


def kept(path: Path, make):
    """What make() gives, from the file if an earlier run saved it there."""
    if not path.exists():
        write_text(path, json.dumps(make()))
    return json.loads(path.read_text())


def print_table(rows: list[dict]) -> None:
    """As Markdown, for the docs."""
    cells = [[f"{value:.3g}" if isinstance(value, float) else str(value) for value in row.values()] for row in rows]
    for line in (list(rows[0]), ["---"] * len(rows[0]), *cells):
        print("| " + " | ".join(line) + " |", flush=True)
    print()
