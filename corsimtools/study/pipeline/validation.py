"""Whether a study's parameters make sense together, so that a mistake is found before any work."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from corsimtools.base.errors import CorsimError, unknown
from corsimtools.evaluation import overlap
from corsimtools.similarity.chunks import HOMOGENEITY_CHUNKS
from corsimtools.similarity.ngrams import feature_type
from corsimtools.study.pipeline.names import safe_name
from corsimtools.study.pipeline.params import PARAMS, Params, Section
from corsimtools.study.pipeline.sizes import Sizes
from corsimtools.study.trust.reliability import FEWEST_WORDS, MOST_SAMPLES
from corsimtools.study.tune.grid import configurations
from corsimtools.text.normalization import Normalization, language_code

NAMED_FILES = ("preset", "metadata", "scores")  # the optional parameters that name a file
MODEL_SECTIONS = ("train", "compare", "svd")
_WORDSIM_POLICIES = ("skip", "zero")  # the stage scores SVD models, which have no subwords


def validate(params: Params, is_output: Callable[[str], bool]) -> None:
    """`is_output` says whether a stage makes a path, which then need not exist yet."""
    with _place(PARAMS):
        _check_options(params)
        for lang, sizes in params.languages.items():
            with _place(f"languages: {lang}"):
                _check_language(params, lang, sizes)
        for kind, entries in params.inputs.items():
            for key, entry in entries.items():
                with _place(f"{kind}: {key}"):
                    _check_id(params, kind, key, entry)
                    _check_files(entry, is_output)
        for name in MODEL_SECTIONS:
            with _place(name):
                if preset := params.flags[name].get("preset"):
                    _check_not_an_output(preset, is_output)
                params.models(name)
        with _place("tuning"):
            _check_tuning(params)


@contextmanager
def _place(where: str) -> Iterator[None]:
    try:
        yield
    except CorsimError as error:
        raise CorsimError(f"{where}: {error}") from error


def _check_options(params: Params) -> None:
    flags = params.flags
    with _place("text"):
        Normalization.from_params(flags["text"])
    with _place("features"):
        feature_type(flags["features"].get("type"))
    for name, policies in (("overlap", overlap.OOV_POLICIES), ("wordsim", _WORDSIM_POLICIES)):
        if (oov := flags[name].get("oov", "skip")) not in policies:
            raise unknown("oov", oov, policies, name)
    if not 2 <= flags["reliability"]["samples"] <= MOST_SAMPLES:
        raise CorsimError(f"reliability: samples: must be from 2 to {MOST_SAMPLES}")


def _check_language(params: Params, lang: str, sizes: Sizes) -> None:
    if not re.fullmatch("[a-z]{2,3}", lang):
        raise CorsimError("is not an ISO 639 code in lower case; use und for no language")
    if (first := params.language_key(language_code(lang))) != lang:
        raise CorsimError(f"is the same language as {first}; use one of the two codes throughout")
    if not params.names("corpora", lang):
        raise CorsimError(f"has no corpora; add one with `corsim study add CORPUS --lang {lang}`, or take it out")
    if sizes.disjoint < FEWEST_WORDS:
        raise CorsimError(f"its disjoint size is too small for a model; give at least {FEWEST_WORDS}")
    if sizes.nested[-1] < HOMOGENEITY_CHUNKS * params.flags["chunk"]["size"]:
        raise CorsimError("its largest nested size is under two chunks; raise it, or lower chunk: size")


def _check_id(params: Params, kind: str, key: str, entry: Section) -> None:
    lang, _, name = key.partition("/")
    if lang not in params.languages:
        raise CorsimError(f"'{lang}' is not under languages; add it there, as `{lang}: {{}}`")
    if kind == "backgrounds":
        if key != lang:
            raise CorsimError("the id must be LANG")
    elif not name or name != safe_name(name) or entry.get("lang", lang) != lang:
        raise CorsimError(
            "the id must be LANG/NAME, with its own lang and a NAME that starts with a letter, "
            'without " $ ` \\ @ / . : * ? or brackets'
        )
    if kind == "vectors" and not params.names("gold", lang):
        raise CorsimError("would go unused; add a gold file to score it on, with `corsim study add --pairs FILE`")


def _check_files(entry: Section, is_output: Callable[[str], bool]) -> None:
    if not (os.path.exists(entry["path"]) or is_output(entry["path"])):
        raise CorsimError(f"{entry['path']} does not exist; check the path, or run dvc pull")
    for path in filter(None, map(entry.get, NAMED_FILES)):
        _check_not_an_output(path, is_output)
        if not os.path.isfile(path):
            raise CorsimError(f"{path} does not exist; check the path, or run dvc pull")


def _check_not_an_output(path: str, is_output: Callable[[str], bool]) -> None:
    """Such files are looked at before any other stage runs, so a later change to one would go unseen."""
    if is_output(path):
        raise CorsimError(f"{path} is made by a stage; copy it, say to ./{Path(path).name}, and name the copy")


def _check_tuning(params: Params) -> None:
    tuning = params.tuning
    with _place("grid"):
        configurations(tuning.grid)
    if not all(0 < share <= 1 for share in tuning.slices):
        raise CorsimError("slices: each is a share of the lines, above 0 and up to 1")
    for lang in tuning.languages:
        if lang not in params.languages:
            raise unknown("language", lang, params.languages, "languages")
    if tuning.languages and tuning.source not in tuning.languages:
        raise unknown("language", tuning.source, tuning.languages, "source")
