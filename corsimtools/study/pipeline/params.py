"""params.yaml, checked. A misspelt parameter is an error that suggests the right one."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from corsimtools.base.errors import CorsimError, unknown
from corsimtools.base.files.config import convert, listed, mapping, read_yaml
from corsimtools.embeddings.settings import OPTIONS, Settings
from corsimtools.evaluation.wordsim import OOV_POLICIES
from corsimtools.similarity.ngrams import feature_type
from corsimtools.study.pipeline.example import EXAMPLE_FILES
from corsimtools.study.pipeline.samples import Sizes
from corsimtools.study.tune.grid import Grid, checked_grid, configurations
from corsimtools.text.normalization import language_code

PARAMS = "params.yaml"
UNSAFE_IN_NAMES = re.compile(r'^[-# ]|["$`\\@/.:*?\[\]{}\x00-\x1f]')  # to a shell inside double quotes, or to DVC

Result = TypeVar("Result")
_READING: dict[str, type] = {"path": str, "encoding": str, "format": str, "text-field": str}
_INPUTS: dict[str, dict[str, type]] = {
    "corpora": {**_READING, "lang": str},
    "backgrounds": _READING,
    "gold": dict.fromkeys(("path", "score-column", "word-columns", "scores"), str),
    "vectors": {"path": str, "lang": str},
}
_FLAGS: dict[str, dict[str, type]] = {
    "text": {"normalize": bool, "keep-case": bool, "word-chars": str},
    "chunk": {"size": int},
    "features": {"top": int, "type": str},
    "targets": {"top": int},
    "overlap": {"k": int},
    "train": {"model": str, "engine": str, "preset": str, **OPTIONS},
    "svd": {"preset": str, **OPTIONS},
    "wordsim": {"oov": str},
}


@dataclass(frozen=True)
class Params:
    seed: int
    languages: dict[str, Sizes]
    inputs: dict[str, dict[str, dict[str, str]]]  # corpora, backgrounds, gold and vectors, each by id
    flags: dict[str, dict[str, Any]]  # the sections that are a command's options
    tuned: list[str]
    source: str
    tuning_words: int
    slices: list[float]
    grid: Grid

    def names(self, kind: str, lang: str) -> list[str]:
        """The names of one language's corpora, gold files or vectors."""
        return [key.split("/")[1] for key in self.inputs[kind] if key.startswith(f"{lang}/")]


def read_params(path: str = PARAMS) -> Params:
    if not os.path.exists(path):
        raise CorsimError(f"{path}: is not here; run this in a study's folder, which `corsim init` makes")
    sections = ["seed", "example", "languages", *_INPUTS, "sizes", *_FLAGS, "tuning"]
    document = mapping(read_yaml(path), path, [*sections, "jobs", "scheduler"])
    if missing := [name for name in sections if name not in document]:
        raise CorsimError(f"{path}: has no '{missing[0]}'; docs/study.md shows a whole file")
    sizes = _sizes(document["sizes"], Sizes(), f"{path}: sizes")
    languages = mapping(document["languages"], f"{path}: languages")
    tuning = mapping(document["tuning"], f"{path}: tuning", ["languages", "source", "words", "slices", "grid"])
    params = Params(
        seed=_count(document["seed"], f"{path}: seed", least=0),
        languages={lang: _sizes(own, sizes, f"{path}: languages: {lang}") for lang, own in languages.items()},
        inputs={kind: _entries(document[kind], kinds, f"{path}: {kind}") for kind, kinds in _INPUTS.items()},
        flags={name: _section(document[name], kinds, f"{path}: {name}") for name, kinds in _FLAGS.items()},
        tuned=[convert(lang, str, f"{path}: tuning: languages") for lang in listed(tuning.get("languages", []))],
        source=convert(tuning.get("source", ""), str, f"{path}: tuning: source"),
        tuning_words=_count(tuning.get("words", 0), f"{path}: tuning: words", least=0),
        slices=[convert(share, float, f"{path}: tuning: slices") for share in listed(tuning.get("slices", []))],
        grid=checked_grid(mapping(tuning.get("grid", {}), f"{path}: tuning: grid"), f"{path}: tuning: grid"),
    )
    examples = [convert(name, str, f"{path}: example") for name in listed(document["example"])]
    _placed(path, lambda: _check_options(params, examples))
    _placed(path, lambda: _check_inputs(params, {f"data/{name}.txt" for name in examples}))
    return params


def _count(value: Any, where: str, least: int = 1) -> int:
    if (number := convert(value, int, where)) < least:
        raise CorsimError(f"{where}: is {number}; it must be at least {least}")
    return int(number)


def _section(value: Any, kinds: dict[str, type], where: str) -> dict[str, Any]:
    values = mapping(value, where, kinds)
    for name, each in values.items():
        if kinds[name] is bool and str(each).lower() not in ("true", "false"):  # to DVC, `no` is text
            raise CorsimError(f"{where}: {name}: expected true or false, not '{each}'")
        if each in ("", "null", "~"):
            raise CorsimError(f"{where}: {name}: has no value; give one, or leave it out")
    return {
        name: _count(each, f"{where}: {name}", name not in OPTIONS)
        if kinds[name] is int
        else convert(each, kinds[name], f"{where}: {name}")
        for name, each in values.items()
    }


def _entries(value: Any, kinds: dict[str, type], where: str) -> dict[str, dict[str, str]]:
    entries = {key: _section(entry, kinds, f"{where}: {key}") for key, entry in mapping(value, where).items()}
    for key, entry in entries.items():
        if missing := [name for name in ("path", "lang") if name in kinds and name not in entry]:
            raise CorsimError(f"{where}: {key}: has no '{missing[0]}'; add it")
    return entries


def _sizes(value: Any, defaults: Sizes, where: str) -> Sizes:
    given = mapping(value, where, ["nested", "held-out", "disjoint"])
    nested = {_count(size, f"{where}: nested") for size in listed(given.get("nested", list(defaults.nested)))}
    if not nested:
        raise CorsimError(f"{where}: nested: has no sizes; give at least one")
    others = {
        name.replace("-", "_"): _count(size, f"{where}: {name}") for name, size in given.items() if name != "nested"
    }
    return replace(defaults, nested=tuple(sorted(nested)), **others)


def _placed(where: str, check: Callable[[], Result]) -> Result:
    try:
        return check()
    except CorsimError as error:
        raise CorsimError(f"{where}: {error}") from error


def _check_options(params: Params, examples: list[str]) -> None:
    flags = params.flags
    _placed("train", lambda: Settings.of(**flags["train"]))
    _placed("svd", lambda: Settings.of("svd", **flags["svd"]))
    _placed("features", lambda: feature_type(flags["features"].get("type")))
    _placed("tuning: grid", lambda: configurations(params.grid))
    if (oov := flags["wordsim"].get("oov", "skip")) not in OOV_POLICIES[:2]:
        raise unknown("oov", oov, OOV_POLICIES[:2], "wordsim")
    if not all(0 < share <= 1 for share in params.slices):
        raise CorsimError("tuning: slices: each is a share of the lines, above 0 and up to 1")
    for name in examples:
        if name not in EXAMPLE_FILES:
            raise unknown("example", name, EXAMPLE_FILES)


def _check_inputs(params: Params, fetched: set[str]) -> None:
    for lang in params.languages:
        if not re.fullmatch("[a-z]{2,3}", lang):
            raise CorsimError(f"languages: '{lang}' is not an ISO 639 code in lower case; use und for no language")
        language_code(lang)
        if not params.names("corpora", lang):
            raise CorsimError(f"languages: {lang} has no corpora; add one as {lang}/NAME, or take the language out")
    for kind, entries in params.inputs.items():
        for key, entry in entries.items():
            lang, _, name = key.partition("/")
            if lang not in params.languages:
                raise CorsimError(f"{kind}: {key}: '{lang}' is not under languages; add it there, as `{lang}: {{}}`")
            if bool(name) == (kind == "backgrounds") or UNSAFE_IN_NAMES.search(name) or entry.get("lang", lang) != lang:
                shape = (
                    "LANG"
                    if kind == "backgrounds"
                    else (
                        'LANG/NAME, with its own lang and a NAME that starts with a letter, without " $ ` \\ '
                        "@ / . : * ? or brackets"
                    )
                )
                raise CorsimError(f"{kind}: {key}: the id must be {shape}")
            for path in filter(None, (entry["path"], entry.get("scores"))):
                if not os.path.exists(path) and path not in fetched:
                    raise CorsimError(f"{kind}: {key}: {path} does not exist; check the path, or run dvc pull")
            if kind in ("gold", "vectors") and lang not in params.tuned:
                raise CorsimError(f"{kind}: {key}: would go unused; add {lang} to tuning: languages")
    for lang in params.tuned:
        if not params.names("gold", lang):
            raise CorsimError(f"tuning: languages: {lang} has no gold files; add one as {lang}/NAME under gold")
    if params.tuned and params.source not in params.tuned:
        raise unknown("language", params.source, params.tuned, "tuning: source")
