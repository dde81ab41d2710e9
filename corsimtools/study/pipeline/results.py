"""results/study.json: all that a study found, which is what its report is made from."""

from dataclasses import dataclass
from typing import Any

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.config import parse_json
from corsimtools.base.files.reading import read_small_text
from corsimtools.base.files.sources import PathLike, label
from corsimtools.base.tables.table import Row, signed_json
from corsimtools.similarity.chunks import CHUNK_WORDS
from corsimtools.text.units import run_name

VERSION = 2
POOLED = "pooled"  # in place of a language, for a correlation over all of them
_FORMAT = "corsimtools study"
FIRST_SAMPLES = 5  # the disjoint samples of every study of version 1


@dataclass(frozen=True)
class Results:
    plans: dict[str, Row]  # for each language: its corpora, its sizes, and which corpora take part in what
    tables: dict[str, list[Row]]  # every row has a lang
    settings: Row

    def rows(self, table: str, lang: str | None = None) -> list[Row]:
        return [row for row in self.tables.get(table, []) if lang in (None, row["lang"])]

    def titled(self, title: str, lang: str) -> str:
        """The title, with its language if the study has several."""
        return f"{title} ({lang})" if len(self.plans) > 1 else title

    def to_json(self) -> str:
        study = {"format": _FORMAT, "version": VERSION, "plans": self.plans, "tables": self.tables}
        return signed_json(study, self.settings)


def read_results(path: PathLike) -> Results:
    study = parse_json(read_small_text(path), label(path))
    if not isinstance(study, dict) or study.get("format") != _FORMAT:
        raise CorsimError(f"{label(path)}: is not a study's results; run `dvc repro`, which writes results/study.json")
    if study.get("version") not in range(1, VERSION + 1):
        raise CorsimError(f"{label(path)}: is from a newer corsimtools; upgrade to read it")
    if not all(isinstance(study.get(part), dict) for part in ("plans", "tables", "signature")):
        raise CorsimError(f"{label(path)}: is damaged; run `dvc repro` to write it again")
    if study["version"] == 1:
        _from_version_1(study)
    return Results(study["plans"], study["tables"], study["signature"])


def _from_version_1(study: dict[str, Any]) -> None:
    """It has no `learnt` table, and its reliability was measured on the background's targets."""
    study["signature"]["overlap"]["oov"] = "subword"
    study["signature"]["chunk"].setdefault("size", CHUNK_WORDS)
    for plan in study["plans"].values():
        plan["samples"] = FIRST_SAMPLES
        for corpus in plan["corpora"].values():
            corpus["unit"] = run_name(corpus.pop("run"))
    for row in study["tables"].get("reliability", []):
        row |= {"words": study["plans"][row["lang"]]["disjoint"], "targets": None}
