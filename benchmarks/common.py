"""What the benchmarks and validations share."""

import argparse
import csv
import hashlib
import json
import os
import sys
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import corsimtools  # noqa: E402
from corsimtools.base.files.writing import write_text  # noqa: E402
from corsimtools.base.tables.table import Table  # noqa: E402
from corsimtools.evaluation.gold import read_gold  # noqa: E402
from corsimtools.text.corpus import read_corpus  # noqa: E402
from corsimtools.text.normalization import Normalization  # noqa: E402
from corsimtools.text.reader import Reading  # noqa: E402

HERE = Path(__file__).parent
MEASUREMENTS = HERE / "measurements"  # results that constants in the package are fitted to
GOLD = {
    "ara": ["multisimlex.tsv"],
    "deu": ["MSimLex999_German.txt", "MWS353_German.txt"],
    "eng": ["MEN_dataset_natural_form_full", "SimLex-999.txt", "combined.tab"],
    "fin": ["multisimlex.tsv"],
    "guj": ["Gujarati-WS.txt"],
    "hin": ["Hindi-WS.txt"],
    "jpn": ["score_verb.csv"],
    "mar": ["Marathi-WS.txt"],
    "pan": ["Punjabi-WS.txt"],
    "rus": ["MSimLex999_Russian.txt", "MWS353_Russian.txt", "multisimlex.tsv"],
    "spa": ["SPA.csv"],
    "tha": ["th-semeval-500.csv", "th-simlex-999.csv", "th-wordsim-353.csv"],
    "tur": ["anlamver_similarity.txt"],
    "zho": ["multisimlex.tsv"],
}


class _Parser(argparse.ArgumentParser):
    def parse_args(self, *arguments):
        given = super().parse_args(*arguments)
        if given.data:
            _check_data(given.data)
        given.work /= code_fingerprint()
        return given


def arguments(description: str, needs_data: bool = True) -> argparse.ArgumentParser:
    parser = _Parser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, nargs=None if needs_data else "?", help="see benchmarks/README.md")
    parser.add_argument("--work", type=Path, default=Path("work/benchmarks"), help="for inputs, and results to resume")
    return parser


def _check_data(data: Path) -> None:
    """The published figures are for the files of the manifest."""
    with open(HERE / "manifest.tsv", encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            path = data / row["path"]
            if path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() != row["sha256"]:
                print(f"{path}: differs from the manifest's file, so the figures may differ too", file=sys.stderr)


def code_fingerprint() -> str:
    """Each state of the code has a work folder of its own, so that no result of other code is reused."""
    package = Path(corsimtools.__file__).parent
    files = sorted([*package.rglob("*.py"), *package.rglob("alphabets.json"), *HERE.glob("*.py")])
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def corpus_files(data: Path, lang: str = "*") -> list[Path]:
    return sorted(data.glob(f"corpora/{lang}/*.txt.xz"))


def document_files(data: Path) -> list[Path]:
    return sorted(data.glob("documents/*.jsonl.xz"))


def all_files(data: Path) -> list[Path]:
    return [*corpus_files(data), *document_files(data)]


def language_of(path: Path) -> str:
    """Of corpora/LANG/REGISTER.txt.xz, or of documents/LANG-REGISTER.jsonl.xz."""
    return path.name[:3] if path.parent.name == "documents" else path.parent.name


def corpus_name(path: Path) -> str:
    """LANG-REGISTER."""
    stem = path.name.split(".")[0]
    return stem if path.parent.name == "documents" else f"{path.parent.name}-{stem}"


def gold_files(data: Path, lang: str) -> list:
    return [read_gold(data / "gold" / lang / name) for name in GOLD.get(lang, [])]


def reading_for(lang: str) -> Reading:
    return Reading(Normalization(lang))


def load(path: Path):
    return read_corpus(path, reading_for(language_of(path)))


def kept(path: Path, make):
    """What make() gives, from the file if an earlier run saved it there."""
    if not path.exists():
        write_text(path, json.dumps(make()))
    return json.loads(path.read_text())


def write_rows(path: Path, rows: list[dict]) -> None:
    """Measurements, to four digits after the point."""
    rounded = [{name: round(v, 4) if isinstance(v, float) else v for name, v in row.items()} for row in rows]
    write_text(path, Table(path.stem, (), rounded).to_tsv())


def read_rows(path: Path) -> list[dict]:
    def value(cell: str):
        if not cell:
            return None
        return cell if cell[0].isalpha() else json.loads(cell)

    with open(path, encoding="utf-8") as file:
        return [{name: value(cell) for name, cell in row.items()} for row in csv.DictReader(file, delimiter="\t")]


def print_table(rows: list[dict]) -> None:
    """As Markdown, for the docs."""
    cells = [[f"{value:.3g}" if isinstance(value, float) else str(value) for value in row.values()] for row in rows]
    for line in (list(rows[0]), ["---"] * len(rows[0]), *cells):
        print("| " + " | ".join(line) + " |", flush=True)
    print()
