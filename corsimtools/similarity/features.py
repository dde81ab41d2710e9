"""Feature lists: choosing one from a background corpus, saving it and reading it."""

import json
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.files.config import parse_json
from corsimtools.base.files.sources import PathLike, label
from corsimtools.base.hashing import fingerprint
from corsimtools.base.tables.reading import read_sheet_text
from corsimtools.similarity.chunks import text_of
from corsimtools.similarity.ngrams import TYPES, commonest, feature_type, ngrams_of
from corsimtools.text.normalization import Normalization
from corsimtools.text.reader import DEFAULT_READING, Reading
from corsimtools.text.spelling.tokenizer import Tokenizer
from corsimtools.text.wordlists import parse_word_list

if TYPE_CHECKING:
    from corsimtools.text.corpus import Corpora

VERSION = 1
TOP_FEATURES = 5000
TOP_TARGETS = 1000


@dataclass(frozen=True)
class FeatureList:
    type: str
    features: tuple[str, ...]
    normalization: Normalization

    def __repr__(self) -> str:
        return f"<FeatureList: {counted(len(self.features), f'{self.type} feature')}>"

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.type, self.features, self.normalization.convention())

    def to_json(self) -> str:
        record = {"format": "corsimtools features", "version": VERSION, "type": self.type}
        record |= {"normalization": self.normalization.to_record(), "features": self.features}
        return json.dumps(record, ensure_ascii=False, indent=0) + "\n"


def background_features(
    corpora: "Corpora", reading: Reading = DEFAULT_READING, kind: str | None = None, top: int = TOP_FEATURES
) -> FeatureList:
    """The commonest n-grams of a background corpus, or of several in equal parts."""
    texts = text_of(corpora, reading)
    first = next(texts)
    ngrams = ngrams_of(feature_type(kind, first.normalization.lang))
    totals = (ngrams.total(ngrams.bag(block.text) for block in text.blocks) for text in chain([first], texts))
    return FeatureList(ngrams.kind, tuple(commonest(totals, top)), first.normalization.current())


def read_features(path: PathLike, normalization: Normalization, kind: str | None = None) -> FeatureList:
    """A list from `corsim vocab` or corpus_similarity, or a list of words, to count in text normalised like this."""
    return parse_features(read_sheet_text(path), path, normalization, kind)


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
    stored = Normalization.from_record(document.get("normalization"), where)
    if not stored.is_comparable_to(normalization):
        raise CorsimError(
            f"{where}: was made from text that was normalised differently; give `corsim vocab` "
            "the same --lang, --keep-case, --word-chars, --fold and --no-normalize as the corpora had"
        )
    features = _strings(document.get("features"), where)
    if stored.is_outdated or stored.rules() != normalization.rules():
        features = _respelt(features, normalization, document["type"], where)
    return FeatureList(document["type"], tuple(dict.fromkeys(features)), normalization)


def _foreign(features: list[str], normalization: Normalization, kind: str | None, where: str) -> FeatureList:
    kind = feature_type(kind or _apparent_type(features))
    return FeatureList(kind, tuple(_respelt(features, normalization, kind, where)), normalization)


def _apparent_type(features: list[str]) -> str:
    """Character n-grams are short and some have a space at an end, unless they are all pairs."""
    lengths = {len(feature) for feature in features}
    padded = any(feature != feature.strip() for feature in features)
    if lengths == {2} or (padded and f"c{max(lengths)}" in TYPES):
        return f"c{max(lengths)}"
    phrases = sum(" " in feature for feature in features)
    return "w2" if phrases > len(features) / 2 else "w1"


def _respelt(features: list[str], normalization: Normalization, kind: str, where: str) -> list[str]:
    """The features in the text's spelling, each once."""
    of_words = kind.startswith("w")
    respelt = Tokenizer(normalization).respell(features, whole=of_words)
    if not of_words:
        fitted = (_fitted(ngram, int(kind[1])) for ngram in respelt)
        respelt = [ngram for ngram in fitted if ngram]
    distinct = list(dict.fromkeys(respelt))
    if dropped := len(features) - len(distinct):
        remark(f"{where}: dropped {counted(dropped, 'feature')} (repeated, or too short in the text's spelling)")
    return distinct


def _fitted(ngram: str, length: int) -> str | None:
    """Respelling may change an n-gram's length, as ﬁ becomes fi. Only a whole word may be shorter than the rest."""
    is_word = ngram.startswith(" ") and ngram.endswith(" ")
    return ngram[:length] if is_word or len(ngram) >= length else None
