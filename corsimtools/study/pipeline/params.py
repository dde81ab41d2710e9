"""params.yaml, read and checked. A misspelt parameter is an error that suggests the right one."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from corsimtools.base.errors import CorsimError, unknown
from corsimtools.base.files.config import convert, listed, mapping, read_yaml
from corsimtools.embeddings.settings import OPTIONS, Settings
from corsimtools.study.pipeline.sizes import Sizes
from corsimtools.study.tune.grid import Grid, checked_grid
from corsimtools.text.normalization import PARAMS as SPELLING
from corsimtools.text.normalization import language_code

PARAMS = "params.yaml"
NO_LANGUAGE = "und"
FORMAT = 3  # of a study. The first release's studies record none, and are format 1.

Section = dict[str, Any]
_READING = dict.fromkeys(("path", "encoding", "format", "text-field", "metadata"), str) | {"where": list}
_MODEL = {"model": str, "engine": str, "preset": str, **OPTIONS}
INPUTS: dict[str, dict[str, Any]] = {
    "corpora": {**_READING, "lang": str, "group-by": str, "split": str},
    "backgrounds": _READING,
    "gold": dict.fromkeys(("path", "score-column", "word-columns", "scores"), str),
    "vectors": {"path": str, "lang": str},
}
_FLAGS: dict[str, dict[str, Any]] = {
    "text": SPELLING,
    "chunk": {"size": int},
    "features": {"top": int, "type": str},
    "targets": {"top": int},
    "overlap": {"k": int, "oov": str},
    "reliability": {"samples": int},
    "train": _MODEL,
    "compare": _MODEL | {"model": list},
    "svd": {"preset": str, **OPTIONS},
    "wordsim": {"oov": str},
}
_SIZES = ("nested", "held-out", "disjoint")
_TUNING = ("languages", "source", "words", "slices", "grid")
_SECTIONS = ("seed", "languages", *INPUTS, "sizes", *_FLAGS, "tuning")
_REQUIRED = {"path", "lang", "size", "top", "k", "samples"}  # of the keys above, those that stages cannot do without


@dataclass(frozen=True)
class Tuning:
    languages: list[str]
    source: str
    words: int
    slices: list[float]
    grid: Grid


@dataclass(frozen=True)
class Params:
    seed: int
    languages: dict[str, Sizes]
    inputs: dict[str, dict[str, Section]]  # corpora, backgrounds, gold and vectors, each by its id
    flags: dict[str, Section]  # the sections that are a command's options
    tuning: Tuning

    def names(self, kind: str, lang: str) -> list[str]:
        """The names of one language's corpora, gold files or vectors."""
        return [key.partition("/")[2] for key in self.inputs[kind] if key.startswith(f"{lang}/")]

    def sizes(self, lang: str) -> Sizes:
        if lang not in self.languages:
            raise unknown("language", lang, self.languages, PARAMS)
        return self.languages[lang]

    def language_key(self, code: str | None) -> str | None:
        """The key under `languages` for an ISO 639-3 code. It may be the two-letter one, and is und for None."""
        return next((lang for lang in self.languages if language_code(lang) == code), None)

    def models(self, section: str) -> list[Settings]:
        """The models that `train`, `compare` or `svd` asks for."""
        options = dict(self.flags[section])
        names = options.pop("model", "svd" if section == "svd" else None)
        return [Settings.of(name, **options) for name in listed(names)]


def read_params(path: str = PARAMS) -> Params:
    """Sections that corsimtools does not know are the user's own, and are left alone."""
    document = read_document(path)
    if format_of(document, path) < FORMAT:
        raise CorsimError(f"{path}: this study was made by an earlier corsimtools; run `corsim study upgrade` here")
    _require(document, _SECTIONS, path)
    _require(mapping(document["sizes"], f"{path}: sizes", _SIZES), _SIZES, f"{path}: sizes")
    sizes = _sizes(document["sizes"], Sizes(), f"{path}: sizes")
    languages = mapping(document["languages"], f"{path}: languages")
    return Params(
        seed=_count(document["seed"], f"{path}: seed", least=0),
        languages={lang: _sizes(own, sizes, f"{path}: languages: {lang}") for lang, own in languages.items()},
        inputs={kind: _entries(document[kind], kinds, f"{path}: {kind}") for kind, kinds in INPUTS.items()},
        flags={name: _section(document[name], kinds, f"{path}: {name}") for name, kinds in _FLAGS.items()},
        tuning=_tuning(document["tuning"], f"{path}: tuning"),
    )


def disjoint_size(path: str, code: str | None) -> int:
    """The words in each disjoint sample of a study's language: its own size, or else the study's."""
    params = read_params(path)
    return params.sizes(params.language_key(code) or code or NO_LANGUAGE).disjoint


def read_document(path: str = PARAMS) -> Section:
    if not os.path.exists(path):
        raise CorsimError(f"{path}: is not here; run this in a study's folder, which `corsim init` makes")
    return read_yaml(path)


def format_of(document: Section, path: str = PARAMS) -> int:
    if (number := _count(document.get("format", 1), f"{path}: format")) > FORMAT:
        raise CorsimError(f"{path}: this study is from a newer corsimtools (format {number}); install that one")
    return number


def _require(section: Section, names: Iterable[str], where: str) -> None:
    if missing := [name for name in names if name not in section]:
        raise CorsimError(f"{where}: has no '{missing[0]}'; add it, as docs/study.md shows")


def _count(value: Any, where: str, least: int = 1) -> int:
    if (number := convert(value, int, where)) < least:
        raise CorsimError(f"{where}: is {number}; it must be at least {least}")
    return int(number)


def _value(value: Any, kind: type, where: str) -> Any:
    if value in ("", "null", "~", []):
        raise CorsimError(f"{where}: has no value; give one, or leave it out")
    if kind is bool and str(value).lower() not in ("true", "false"):  # to DVC, `no` is text
        raise CorsimError(f"{where}: expected true or false, not '{value}'")
    if kind is list:
        return [convert(each, str, where) for each in listed(value)]
    return convert(value, kind, where)


def _section(value: Any, kinds: dict[str, type], where: str) -> Section:
    given = mapping(value, where, kinds)
    _require(given, [name for name in kinds if name in _REQUIRED], where)
    section = {name: _value(each, kinds[name], f"{where}: {name}") for name, each in given.items()}
    for name in section:
        if kinds[name] is int and name not in OPTIONS:  # a model's options have limits of their own
            _count(section[name], f"{where}: {name}")
    return section


def _entries(value: Any, kinds: dict[str, type], where: str) -> dict[str, Section]:
    return {key: _section(entry, kinds, f"{where}: {key}") for key, entry in mapping(value, where).items()}


def _sizes(value: Any, defaults: Sizes, where: str) -> Sizes:
    given = mapping(value, where, _SIZES)
    nested = {_count(size, f"{where}: nested") for size in listed(given.get("nested", list(defaults.nested)))}
    if not nested:
        raise CorsimError(f"{where}: nested: has no sizes; give at least one")
    return Sizes(
        nested=tuple(sorted(nested)),
        held_out=_count(given.get("held-out", defaults.held_out), f"{where}: held-out"),
        disjoint=_count(given.get("disjoint", defaults.disjoint), f"{where}: disjoint"),
    )


def _tuning(value: Any, where: str) -> Tuning:
    given = mapping(value, where, _TUNING)
    _require(given, _TUNING, where)
    grid = mapping(given["grid"], f"{where}: grid")
    for name, values in grid.items():
        if not isinstance(values, list):  # DVC would spell a lone true as a flag, which tune does not take
            raise CorsimError(f"{where}: grid: {name}: expected a list, as in [{values}]")
    return Tuning(
        languages=[convert(lang, str, f"{where}: languages") for lang in listed(given["languages"])],
        source=convert(given["source"], str, f"{where}: source"),
        words=_count(given["words"], f"{where}: words", least=0),
        slices=[convert(share, float, f"{where}: slices") for share in listed(given["slices"])],
        grid=checked_grid(grid, f"{where}: grid"),
    )
