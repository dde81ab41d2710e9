"""An ELAN file, which is one document: the transcription of every speaker, a line for each utterance, in order."""

import re
from collections.abc import Iterator
from itertools import combinations

from corsimtools.base.errors import CorsimError
from corsimtools.text.documents import Document
from corsimtools.text.fields import field_given
from corsimtools.text.formats.cells import is_code
from corsimtools.text.formats.corpus_file import CorpusFile, listing
from corsimtools.text.formats.markup.elan_tiers import Recording, Tier

# Words in the names of tiers and of their types, as Toolbox, FLEx and SayMore write them.
_TRANSCRIPTION = re.compile(
    r"(?i)(?<![a-z])(tx|txt|text|trs|orth?t?|orthog\w*|transcri\w*|utterances?|speech)(?![a-z])"
)
_OTHER = re.compile(
    r"(?i)(?<![a-z])(ft\w?|ge|gls|mb|ps|pos|nt|lit|title|trans)(?![a-z])"
    r"|transl|tradu|übersetz|gloss|morph|comment|gestur|(note|gaze|noise)s?(?![a-z])"
)
_PARTS = re.compile(r"(?i)(word|token|phone?|syll)s?(?![a-z])|syllab|phone[mt]|phonol")
_LANGUAGE = re.compile(r"(?i)english|french|fran[cç]ais|spanish|espa[nñ]ol|portugu|russian|indonesia")
_PAUSE = "<p:>"  # as DoReCo and the MAUS aligner write it
_SAME_TIMES_SHARE = 0.5  # two speakers seldom start at the same millisecond
_MOST_SPEAKERS = 200


def recognises(file: CorpusFile) -> bool:
    return file.root == "annotation_document"


def read(file: CorpusFile) -> Iterator[Document]:
    recording = Recording(file)
    filled = [tier for tier in recording.tiers.values() if tier.annotations]
    chosen = _named(recording, file) if file.options.text_field else _transcriptions(filled, recording, file)
    file.account.leave_out("other tier", count=len({tier.name for tier in filled} - {tier.name for tier in chosen}))
    for tier in chosen:
        file.account.choose(f"the tier '{tier.name}'", "annotation", len(tier.annotations))
    utterances = [utterance for tier in chosen for utterance in recording.utterances(tier)]
    utterances.sort(key=lambda utterance: utterance[0])
    yield Document(file.name, {}, [text.replace(_PAUSE, "") + "\n" for _, text in utterances])


def _named(recording: Recording, file: CorpusFile) -> list[Tier]:
    """One tier by its name or number; or each speaker's, by their type or by the name before the `@`."""
    given = file.options.text_field or ""
    if name := field_given(given, list(recording.tiers)):
        return [recording.tiers[name]]
    tiers = recording.tiers.values()
    chosen = [
        tier for tier in tiers if given.casefold() in (tier.name.partition("@")[0].casefold(), tier.kind.casefold())
    ]
    if not chosen:
        raise file.no_such_field("tier", recording.tiers)
    return chosen


def _transcriptions(filled: list[Tier], recording: Recording, file: CorpusFile) -> list[Tier]:
    """The highest tiers that hold words and are not named as something else, unless two say the same thing."""
    tiers = [tier for tier in filled if _is_wordy(tier) and not _OTHER.search(tier.name)]
    tiers = [tier for tier in tiers if _TRANSCRIPTION.search(tier.name) or not _OTHER.search(tier.kind)] or tiers
    families: dict[str, list[Tier]] = {}
    for tier in tiers:
        *_, top = tier.name, *recording.ancestors(tier)
        families.setdefault(top, []).append(tier)
    tiers = [tier for family in families.values() for tier in _likeliest(family, recording)]
    tiers = [tier for tier in tiers if tier.parent or not _PARTS.search(tier.name)] or tiers
    tiers = [tier for tier in tiers if _TRANSCRIPTION.search(f"{tier.name} {tier.kind}")] or tiers
    if filled and (not 0 < len(tiers) <= _MOST_SPEAKERS or _may_be_translations(tiers, recording)):
        choices = listing(tier.name for tier in filled)
        raise CorsimError(f"{file.where}: cannot tell which tier is the text; give --text-field one of: {choices}")
    return tiers


def _likeliest(family: list[Tier], recording: Recording) -> list[Tier]:
    """Of the tiers under one top tier, which are one speaker's."""
    tiers = [tier for tier in family if not _PARTS.search(tier.name)] or family
    tiers = [tier for tier in tiers if _TRANSCRIPTION.search(tier.name)] or tiers
    names = {tier.name for tier in tiers}
    return [tier for tier in tiers if names.isdisjoint(recording.ancestors(tier))]


def _is_wordy(tier: Tier) -> bool:
    texts = [annotation.text for annotation in tier.annotations if annotation.text != _PAUSE]
    return 2 * sum(map(is_code, texts)) < len(texts)


def _may_be_translations(tiers: list[Tier], recording: Recording) -> bool:
    """Of each other: only some are named for a language, or two keep starting at the same time."""
    if len({bool(_LANGUAGE.search(tier.name)) for tier in tiers}) > 1:
        return True
    starts = [{start for start, _ in recording.utterances(tier)} for tier in tiers]
    return any(len(a & b) > _SAME_TIMES_SHARE * max(len(a), len(b)) for a, b in combinations(starts, 2))
