"""Decides which corpora take part in which experiment, and writes each step's arguments."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from corsimtools.base.errors import CorsimError, remark
from corsimtools.base.files.writing import write_text
from corsimtools.base.hashing import file_fingerprint, fingerprint
from corsimtools.similarity.chunks import CHUNK_WORDS, workable_size
from corsimtools.similarity.registers import LEAST_CHUNKS
from corsimtools.study.pipeline.params import Params

PLAN = Path("work/plan")
INPUTS = Path("work/inputs")
EXPERIMENTS = {
    "similarity": "rho and homogeneity",
    "registers": "register identification",
    "nested": "experiments 1 and 2",
    "disjoint": "experiment 3",
    "held-out": "experiment 4",
}
Input = tuple[str, Path]  # what goes before the path in its argument, and the path


def gold_files(params: Params, lang: str) -> dict[str, Path]:
    return {name: INPUTS / "gold" / lang / f"{name}.tsv" for name in params.names("gold", lang)}


def write_plan(params: Params) -> None:
    plans = {lang: _Language(params, lang) for lang in params.languages}
    for plan in plans.values():
        plan.write_similarity()
        plan.write_models()
        plan.write_tuning()
    write_text(PLAN / "plan.json", json.dumps({lang: plan.record() for lang, plan in plans.items()}, indent=1))
    write_text(PLAN / "ready", "Training waits for this file, which never changes.\n")


class _Language:
    def __init__(self, params: Params, lang: str) -> None:
        self.params, self.lang, self.sizes = params, lang, params.languages[lang]
        self.chunk = params.flags["chunk"].get("size", CHUNK_WORDS)
        self.least = {"similarity": 2 * self.chunk, "registers": LEAST_CHUNKS * self.chunk}
        self.least |= {kind: sum(stretches) for kind, stretches in self.sizes.needs().items()}
        self.manifests = {
            name: json.loads(Path("work/samples", lang, name, "manifest.json").read_text())
            for name in params.names("corpora", lang)
        }
        self.members = {kind: [name for name in self.manifests if self._takes_part(name, kind)] for kind in EXPERIMENTS}
        if not self.members["similarity"]:
            most = max(manifest["words"] for manifest in self.manifests.values())
            raise CorsimError(
                f"{lang}: its largest corpus has {most:,} words, under two chunks; set chunk: size to "
                f"{workable_size(most)}"
            )
        self.background = [INPUTS / "backgrounds" / f"{lang}.txt"] * (lang in params.inputs["backgrounds"])
        self.reading = [f"--lang={lang}", "--format=text", *map(_flag, params.flags["text"].items())]
        self._fingerprint = cache(file_fingerprint)

    def record(self) -> dict[str, Any]:
        corpora = {name: {"words": each["words"], "run": each["run"]} for name, each in self.manifests.items()}
        return {
            "corpora": corpora,
            "least": self.least,
            "members": self.members,
            "background": bool(self.background),
        } | vars(self.sizes)

    def write_similarity(self) -> None:
        corpora = self._corpora(self.members["similarity"])
        self._write("corpora", corpora, self.reading)
        self._write("background", [("", path) for path in self.background] or corpora, self.reading)
        registers = self._corpora(self.members["registers"]) + [("--background=", path) for path in self.background]
        top = [f"--top={top}" for top in [self.params.flags["features"].get("top")] if top]
        self._write("registers", registers if len(self.members["registers"]) > 1 else [], self.reading + top)
        samples = [f"nested-{size}" for size in self.sizes.nested] + ["held-out"]
        kept = [
            sample
            for sample, size in zip(samples, [*self.sizes.nested, self.sizes.held_out], strict=True)
            if size >= self.chunk
        ]
        if len(kept) < len(samples):
            remark(f"{self.lang}: experiment 4 leaves out the sizes below one chunk of {self.chunk:,} words")
        pairs = [(name, sample) for name in self.members["held-out"] for sample in kept]
        self._write(
            "samples", [(f"{n}/{s}=", Path("work/samples", self.lang, n, f"{s}.txt")) for n, s in pairs], self.reading
        )

    def write_models(self) -> None:
        pairs = [(name, s) for name, manifest in self.manifests.items() for s in manifest["samples"] if s != "held-out"]
        models = [f"{name}/{sample}=work/models/{self.lang}/{name}/{sample}.emb" for name, sample in pairs]
        self._write("models", [], [], models if len(models) > 1 else [])

    def write_tuning(self) -> None:
        params, lang = self.params, self.lang
        pairs = [(f"--pairs={name}=", path) for name, path in gold_files(params, lang).items()]
        self._write("wordsim", pairs, [], [f"{name}=work/svd/{lang}/{name}.emb" for name in self.members["similarity"]])
        text = self._corpora(list(self.manifests)) + [("", path) for path in self.background] + pairs
        options = self.reading + [f"--words={params.tuning_words}"] * bool(params.tuning_words)
        self._write("tune", text, options)
        vectors = [
            (f"--vectors={name}=", INPUTS / "vectors" / lang / f"{name}.emb") for name in params.names("vectors", lang)
        ]
        self._write("transfer", text + vectors, options + [f"--slices={share}" for share in params.slices])

    def _takes_part(self, name: str, kind: str) -> bool:
        words, least = self.manifests[name]["words"], self.least[kind]
        fits = kind in self.manifests[name]["kinds"] if kind in self.sizes.needs() else words >= least
        if not fits:
            copies = ", some in repeated lines" * (words >= least)
            remark(
                f"{self.lang}/{name}: has {words:,} words{copies}, so it is left out of {EXPERIMENTS[kind]} "
                f"(least: {least:,})"
            )
        return fits

    def _corpora(self, names: list[str]) -> list[Input]:
        return [(f"{name}=", INPUTS / "corpora" / self.lang / f"{name}.txt") for name in names]

    def _write(self, step: str, inputs: Sequence[Input], options: Sequence[str], later: Sequence[str] = ()) -> None:
        """`later` are inputs that a later stage makes."""
        given = [f"{before}{path}" for before, path in inputs]
        lines = [f"# {fingerprint([self._fingerprint(path) for _, path in inputs])}", *options, *given, *later]
        write_text(PLAN / self.lang / step, [line + "\n" for line in lines] if inputs or later else "")


def _flag(item: tuple[str, Any]) -> str:
    name, value = item
    return f"--{'no-' * (not value)}{name}" if isinstance(value, bool) else f"--{name}={value}"
