"""An ELAN file, which is one document: the transcription of every speaker, a line for each utterance, in order."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from corsimtools.base.errors import CorsimError
from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile, listing
from corsimtools.text.formats.markup.parsing import elements
from corsimtools.text.formats.records.fields import field_given, is_code

# Words in the names of tiers and of their types, as Toolbox, FLEx and SayMore write them.
_TRANSCRIPTION = re.compile(r"(?i)(?<![a-z])(tx|txt|text|trs|orth?|orthog\w*|transcri\w*|utterances?|speech)(?![a-z])")
_OTHER = re.compile(
    r"(?i)(?<![a-z])(ref|id|segnum|ft\w?|ge|gls|mb|ps|pos|nt|lit|title)(?![a-z])"
    r"|transl|tradu|übersetz|gloss|morph|note|comment|gestur|gaze|nois"
)
_DEEPEST_TIER = 8


class _Annotation(NamedTuple):
    id: str
    parent: str  # the id of the annotation that it refers to, if it has no times of its own
    start: str  # a time slot
    text: str


class _Tier(NamedTuple):
    name: str
    kind: str  # its linguistic type
    parent: str
    annotations: list[_Annotation]


def recognises(file: CorpusFile) -> bool:
    return file.root == "annotation_document"


def read(file: CorpusFile) -> Iterator[Document]:
    slots, tiers = _parse(file)
    filled = [tier for tier in tiers if any(annotation.text for annotation in tier.annotations)]
    chosen = _named(tiers, file) if file.options.text_field else _transcriptions(filled, tiers, file)
    file.account.leave_out("other tier", count=len({tier.name for tier in filled} - {tier.name for tier in chosen}))
    for tier in chosen:
        file.account.choose(f"the tier '{tier.name}'", "annotation", len(tier.annotations))
    yield Document(file.name, {}, _lines(chosen, tiers, slots))


def _parse(file: CorpusFile) -> tuple[dict[str, int], list[_Tier]]:
    """The time of each slot, and the tiers. A slot with no time of its own has that of the one before."""
    slots: dict[str, int] = {}
    tiers: list[_Tier] = []
    annotations: list[_Annotation] = []
    time = 0
    for element in elements(file, "TIME_SLOT", "ANNOTATION", "TIER"):
        if element.tag.endswith("TIME_SLOT"):
            value = element.get("TIME_VALUE", "")
            time = int(value[:18]) if value.isdecimal() else time
            slots[element.get("TIME_SLOT_ID", "")] = time
        elif element.tag.endswith("ANNOTATION"):
            annotations += map(_annotation, element)
        else:
            names = (element.get(key, "") for key in ("TIER_ID", "LINGUISTIC_TYPE_REF", "PARENT_REF"))
            tiers.append(_Tier(*names, annotations))  # type: ignore[call-arg, arg-type]
            annotations = []
    return slots, tiers


def _annotation(element: Any) -> _Annotation:
    text = " ".join("".join(element.itertext()).split())
    return _Annotation(element.get("ANNOTATION_ID"), element.get("ANNOTATION_REF"), element.get("TIME_SLOT_REF1"), text)


def _named(tiers: list[_Tier], file: CorpusFile) -> list[_Tier]:
    """One tier by its name or number; or each speaker's, by their type or by the name before the `@`."""
    given = file.options.text_field or ""
    name = field_given(given, [tier.name for tier in tiers])
    chosen = [tier for tier in tiers if tier.name == name]
    chosen = chosen or [tier for tier in tiers if field_given(given, ["", tier.name.partition("@")[0], tier.kind])]
    if not chosen:
        raise file.no_such_field("tier", (tier.name for tier in tiers))
    return chosen


def _transcriptions(filled: list[_Tier], tiers: list[_Tier], file: CorpusFile) -> list[_Tier]:
    """The highest tiers that hold words, and are not named as something else."""
    wordy = [tier for tier in filled if _is_wordy(tier) and not _OTHER.search(tier.name)]
    wordy = [tier for tier in wordy if _TRANSCRIPTION.search(tier.name) or not _OTHER.search(tier.kind)] or wordy
    parents, names = {tier.name: tier.parent for tier in tiers}, {tier.name for tier in wordy}
    highest = [tier for tier in wordy if tier.parent not in names and parents.get(tier.parent) not in names]
    highest = [tier for tier in highest if _TRANSCRIPTION.search(f"{tier.name} {tier.kind}")] or highest
    under = [tier.parent for tier in highest if tier.parent]
    if filled and (not highest or len(set(under)) < len(under)):  # or two of them render the same utterances
        names_listed = listing(tier.name for tier in filled)
        raise CorsimError(f"{file.where}: cannot tell which tier is the text; give --text-field one of: {names_listed}")
    return highest


def _is_wordy(tier: _Tier) -> bool:
    texts = [annotation.text for annotation in tier.annotations if annotation.text]
    return 2 * sum(map(is_code, texts)) < len(texts)


def _lines(chosen: list[_Tier], tiers: list[_Tier], slots: dict[str, int]) -> list[str]:
    timeline = _Timeline(tiers, slots)
    lines = []
    for tier in chosen:
        placed = ((timeline.utterance_start(tier, annotation), annotation.text) for annotation in tier.annotations)
        for start, parts in groupby(placed, key=lambda part: part[0]):
            lines.append((start, " ".join(text for _, text in parts if text)))
    return [text + "\n" for _, text in sorted(lines, key=lambda line: line[0]) if text]


class _Timeline:
    """When the utterance began that a word or a gloss is part of."""

    def __init__(self, tiers: list[_Tier], slots: dict[str, int]) -> None:
        self._slots = slots
        self._annotations = {annotation.id: annotation for tier in tiers for annotation in tier.annotations}
        self._parents = {tier.name: tier.parent for tier in tiers}
        self._starts = {
            tier.name: sorted(slots.get(each.start, 0) for each in tier.annotations)
            for tier in tiers
            if not tier.parent
        }

    def utterance_start(self, tier: _Tier, annotation: _Annotation) -> int:
        top = tier.name
        for _ in range(_DEEPEST_TIER):
            annotation = self._annotations.get(annotation.parent, annotation)
            top = self._parents.get(top) or top
        time, starts = self._slots.get(annotation.start, 0), self._starts.get(top, [])
        place = bisect_right(starts, time)
        return starts[place - 1] if place else time
