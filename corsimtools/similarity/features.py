"""Feature lists: choosing one from a background corpus, saving it and reading it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.files.config import parse_json
from corsimtools.base.files.reading import read_small_text
from corsimtools.base.files.sources import PathLike, Source, label, name_sources
from corsimtools.base.hashing import fingerprint
from corsimtools.similarity.ngrams import TYPES, commonest, feature_type, ngrams_of
from corsimtools.text.normalization import Normalization
from corsimtools.text.reader import DEFAULT_READING, Reading, as_text, read_words
from corsimtools.text.spelling.tokenizer import Tokenizer
from corsimtools.text.wordlists import parse_word_list

VERSION = 1
TOP_FEATURES = 5000
TOP_TARGETS = 1000


@dataclass(frozen=True)
class FeatureList:
    type: str
    features: tuple[str, ...]
    normalization: Normalization

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.type, self.features, self.normalization.rules().to_record())

    def to_json(self) -> str:
        record = {"format": "corsimtools features", "version": VERSION, "type": self.type}
        record |= {"normalization": self.normalization.to_record(), "features": self.features}
        return json.dumps(record, ensure_ascii=False, indent=0) + "\n"


def background_features(
    corpora: Sequence[PathLike | Source],
    reading: Reading = DEFAULT_READING,
    kind: str | None = None,
    top: int = TOP_FEATURES,
) -> FeatureList:
    """The commonest n-grams of a background corpus, or of several in equal parts."""
    ngrams = ngrams_of(feature_type(kind, reading.normalization.lang))
    texts = (map(as_text, read_words(source.path, reading)) for source in name_sources(corpora))
    totals = (ngrams.total(map(ngrams.bag, text)) for text in texts)
    return FeatureList(ngrams.kind, tuple(commonest(totals, top)), reading.normalization)


def read_features(path: PathLike, normalization: Normalization, kind: str | None = None) -> FeatureList:
    """A list from `corsim vocab` or corpus_similarity, or a list of words, to count in text normalised like this."""
    return parse_features(read_small_text(path), path, normalization, kind)


def parse_features(text: str, path: PathLike, normalization: Normalization, kind: str | None) -> FeatureList:
    where = label(path)
    if not text.lstrip().startswith(("{", "[")):
        if kind not in (None, "w1"):
            raise CorsimError(f"{where}: a plain list holds words, not {kind} features; make one with `corsim vocab`")
        return _foreign(parse_word_list(text, path), normalization, "w1", where)
    document = parse_json(text, where)
    if isinstance(document, dict) and document.get("format") == "corsimtools features":
        return _ours(document, normalization, kind, where)
    while isinstance(document, dict):  # corpus_similarity's {"eng": {"0": " the", ...}}
        values = list(document.values())
        document = values[0] if len(values) == 1 else values
    return _foreign(_strings(document, where), normalization, kind, where)


def _strings(features: Any, where: str) -> list[str]:
    if not (isinstance(features, list) and features and all(isinstance(feature, str) for feature in features)):
        raise CorsimError(f"{where}: is not a feature list; make one with `corsim vocab`")
    return features


def _ours(document: dict[str, Any], normalization: Normalization, kind: str | None, where: str) -> FeatureList:
    if document.get("version") != VERSION or document.get("type") not in TYPES:
        raise CorsimError(f"{where}: is damaged, or from a newer corsimtools; upgrade, or make it again")
    if kind and kind.lower() != document["type"]:
        raise CorsimError(f"{where}: holds {document['type']} features, not {kind}; leave out --type")
    if Normalization.from_record(document.get("normalization"), where).rules() != normalization.rules():
        raise CorsimError(
            f"{where}: was made from text that was normalised differently; "
            "give `corsim vocab` the same --lang, --keep-case, --word-chars and --no-normalize as the corpora had"
        )
    return FeatureList(document["type"], tuple(dict.fromkeys(_strings(document.get("features"), where))), normalization)


def _foreign(features: list[str], normalization: Normalization, kind: str | None, where: str) -> FeatureList:
    lengths = {len(feature) for feature in features}
    if max(lengths) in (2, 3, 4) and any(feature != feature.strip() for feature in features) or lengths == {2}:
        seen = f"c{max(lengths)}"
    else:
        seen = "w2" if sum(" " in feature for feature in features) > len(features) / 2 else "w1"
    distinct = tuple(dict.fromkeys(Tokenizer(normalization).respell(features)))
    if len(distinct) < len(features):
        remark(f"{where}: dropped {counted(len(features) - len(distinct), 'repeated feature')}")
    return FeatureList(feature_type(kind or seen), distinct, normalization)
