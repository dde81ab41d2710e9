"""The tiers of an ELAN file, and where their annotations lie in time."""

from bisect import bisect_right
from itertools import groupby
from typing import Any, NamedTuple

from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.markup.parsing import elements

_DEEPEST_TIER = 10  # which also ends the search in a file whose tiers are each other's parents
_LONGEST_TIME = 18  # digits


class Annotation(NamedTuple):
    parent: str  # the id of the annotation that it refers to, if it has no time of its own
    start: int  # in milliseconds
    text: str


class Tier(NamedTuple):
    name: str
    kind: str  # its linguistic type
    parent: str
    annotations: list[Annotation]  # those with text


class Recording:
    def __init__(self, file: CorpusFile) -> None:
        self.tiers: dict[str, Tier] = {}
        self._times: dict[str, int] = {}  # of the slots
        self._annotations: dict[str, Annotation] = {}
        self._starts: dict[str, list[int]] = {}  # of each tier's annotations, empty ones too
        annotations: list[Annotation] = []
        time = 0
        for element in elements(file, "TIME_SLOT", "ANNOTATION", "TIER"):
            if element.tag.endswith("TIME_SLOT"):
                value = element.get("TIME_VALUE", "")[:_LONGEST_TIME]
                time = int(value) if value.isdecimal() else time  # a slot that was never aligned follows the one before
                self._times[element.get("TIME_SLOT_ID", "")] = time
            elif element.tag.endswith("ANNOTATION"):
                annotations += map(self._add_annotation, element)
            else:
                self._add_tier(element, annotations)
                annotations = []

    def ancestors(self, tier: Tier) -> list[str]:
        names: list[str] = []
        while tier.parent in self.tiers and len(names) < _DEEPEST_TIER:
            tier = self.tiers[tier.parent]
            names.append(tier.name)
        return names

    def utterances(self, tier: Tier) -> list[tuple[int, str]]:
        """The start and the text of each. Words or glosses are joined as the utterances of the top tier have them."""
        if not (ancestors := self.ancestors(tier)):
            return [(annotation.start, annotation.text) for annotation in tier.annotations]
        starts = self._starts[ancestors[-1]]
        parts = groupby(tier.annotations, key=lambda annotation: self._utterance_start(annotation, starts))
        return [(start, " ".join(part.text for part in group)) for start, group in parts]

    def _utterance_start(self, annotation: Annotation, starts: list[int]) -> int:
        for _ in range(_DEEPEST_TIER):
            annotation = self._annotations.get(annotation.parent, annotation)
        place = bisect_right(starts, annotation.start)
        return starts[place - 1] if place else annotation.start

    def _add_annotation(self, element: Any) -> Annotation:
        text = " ".join("".join(element.itertext()).split())
        start = self._times.get(element.get("TIME_SLOT_REF1"), 0)
        annotation = Annotation(element.get("ANNOTATION_REF", ""), start, text)
        self._annotations[element.get("ANNOTATION_ID", "unnamed")] = annotation
        return annotation

    def _add_tier(self, element: Any, annotations: list[Annotation]) -> None:
        name, kind, parent = (element.get(key, "") for key in ("TIER_ID", "LINGUISTIC_TYPE_REF", "PARENT_REF"))
        self.tiers[name] = Tier(name, kind, parent, [annotation for annotation in annotations if annotation.text])
        self._starts[name] = sorted(annotation.start for annotation in annotations)
