"""Inputs on their way into a study: checked, copied under data/, and entered in params.yaml."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.sources import PathLike, Source, is_stored, name_sources
from corsimtools.embeddings.formats import load_model
from corsimtools.evaluation.gold import read_gold
from corsimtools.study.pipeline.editing import put
from corsimtools.study.pipeline.names import safe_name
from corsimtools.study.pipeline.params import INPUTS, PARAMS
from corsimtools.study.pipeline.storing import store
from corsimtools.text.corpus import read_corpora, read_corpus
from corsimtools.text.reader import DEFAULT_READING, Reading
from corsimtools.text.sampling import Sampler

Paths = Sequence[PathLike | Source]


@dataclass(frozen=True)
class Additions:
    """Inputs of one language. `reading` is for the corpora; a background takes its selection only if it comes alone."""

    corpora: Paths = ()
    reading: Reading = DEFAULT_READING
    background: PathLike | None = None
    pairs: Paths = ()
    gold_options: Mapping[str, str | None] = field(default_factory=dict)  # spelt as in params.yaml
    vectors: Paths = ()

    def read(self) -> list[Sampler]:
        """Read every input, so that a fault is found before anything is written. Returns a sampler for each corpus."""
        for source in _named(self.pairs):
            read_gold(source, self.gold_options.get("score-column"), self.gold_options.get("word-columns"))
        for source in _named(self.vectors):
            load_model(source, self.reading.normalization, only=[])
        for source in self._backgrounds:
            read_corpus(source, self._background_reading)
        corpora = read_corpora(_named(self.corpora), self.reading) if self.corpora else []
        return [Sampler(corpus) for corpus in corpora]

    def _entries(self, lang: str) -> Iterator[tuple[str, str, dict[str, Any]]]:
        """Each input's section of params.yaml, its id, and its entry, which still names the original files."""
        kinds = {
            "corpora": (_named(self.corpora), {"lang": lang} | _reading_params(self.reading)),
            "backgrounds": (self._backgrounds, _reading_params(self._background_reading)),
            "gold": (_named(self.pairs), self.gold_options),
            "vectors": (_named(self.vectors), {"lang": lang}),
        }
        for kind, (sources, options) in kinds.items():
            given = {name: value for name, value in options.items() if value and name in INPUTS[kind]}
            for name, path in sources:
                key = lang if kind == "backgrounds" else f"{lang}/{name}"
                yield kind, key, {"path": path, **given}

    def enter(self, document: Any, lang: str, folder: Path) -> list[str]:
        """Copy the inputs into the study's folder, and add them to its parameters. Returns their paths there."""
        entries = list(self._entries(lang))
        for kind, key, _ in entries:
            if key.casefold() in map(str.casefold, document[kind]):
                advice = "take that one out of" if kind == "backgrounds" else "give this one as NAME=PATH, or edit"
                raise CorsimError(f"{kind}: already has {key}; {advice} {PARAMS}")
        copies: dict[str, str] = {}  # so that a file which several entries name is copied once
        for kind, key, entry in entries:
            for name in [name for name in ("path", "metadata") if name in entry]:
                original = entry[name]
                if original not in copies:
                    copies[original] = store(original, folder, kind if name == "path" else name)
                entry[name] = copies[original]
            put(document[kind], key, entry)
        return list(copies.values())

    @property
    def _backgrounds(self) -> list[Source]:
        return _named([self.background] if self.background else [])

    @property
    def _background_reading(self) -> Reading:
        return self.reading.of_all_documents() if self.corpora else self.reading


def _named(paths: Paths) -> list[Source]:
    if not paths:
        return []
    sources = name_sources(paths)
    if not all(is_stored(path) for _, path in sources):
        raise CorsimError("a study keeps its inputs, so they must be files or folders; save the piped text first")
    return name_sources([Source(safe_name(name), path) for name, path in sources])


def _reading_params(reading: Reading) -> dict[str, Any]:
    return {
        "encoding": reading.encoding,
        "format": reading.format,
        "text-field": reading.text_field,
        "metadata": os.fspath(reading.metadata or ""),
        "where": list(reading.where),
        "group-by": reading.group_by,
        "split": reading.split,
    }
