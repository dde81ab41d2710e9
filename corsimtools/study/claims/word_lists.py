"""The lists of words in a question of association, as a model knows them."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.files.sources import PathLike
from corsimtools.embeddings.lexicon import Phrase
from corsimtools.embeddings.model import Model
from corsimtools.evaluation.neighbors import as_words, listed
from corsimtools.evaluation.targets import read_targets
from corsimtools.text.normalization import Normalization

RARE = 20  # uses; a word with fewer has a vector that hangs on a handful of sentences
Words = PathLike | Iterable[str]  # a file of words, a word, words with commas between them, or a list
_LIKE_A_FILE = re.compile(r"\.(txt|csv|tsv|json|xlsx|lst)$|^\.*/", re.IGNORECASE)


class WordList(NamedTuple):
    name: str
    known: dict[Phrase, str]  # each word that the model has, and how the user wrote it
    missing: list[str]


def word_list(model: Model, given: Words, role: str) -> WordList:
    name, entries = _entries(given, role, model.normalization.current())
    phrases = model.lexicon.phrases(entries)
    known: dict[Phrase, str] = {}
    missing = []
    for entry, phrase, found in zip(entries, phrases, model.lookup_phrases(phrases).found, strict=True):
        if found:
            known.setdefault(phrase, entry)
        else:
            missing.append(entry)
    if not known:
        raise CorsimError(f"{model.name}: learnt no vector for {listed(missing)}; try commoner words")
    if missing:
        remark(f"{name}: left out {counted(len(missing), 'word')} that {model.name} lacks: {listed(missing)}")
    counts = {entry: model.count(phrase) for phrase, entry in known.items()}  # a foreign model has none
    if rare := [entry for entry, count in counts.items() if count and count < RARE]:
        remark(f"{name}: rare, with under {RARE} uses: {listed(rare)}")
    return WordList(name, known, missing)


def _entries(given: Words, role: str, normalization: Normalization) -> tuple[str, list[str]]:
    """A list's name, which is its file's or else its role, and its words."""
    if isinstance(given, str) and not _names_a_file(given):
        return role, as_words([word.strip() for word in given.split(",") if word.strip()])
    if not isinstance(given, str | os.PathLike):
        entries = as_words(given)
        if files := [entry for entry in entries if _LIKE_A_FILE.search(entry) and os.path.isfile(entry)]:
            raise CorsimError(f"{files[0]}: is a file among words; give one file, and a second group with --versus")
        return role, entries
    entries = as_words(read_targets(given, normalization))
    remark(f"{given}: read {counted(len(entries), 'word')}")
    return Path(given).stem if os.path.isfile(given) else role, entries


def _names_a_file(text: str) -> bool:
    return text == "-" or (os.path.exists(text) and not os.path.isdir(text)) or bool(_LIKE_A_FILE.search(text))


def check_sides_differ(lists: dict[str, WordList]) -> None:
    for first, second in (("toward", "against"), ("words", "versus")):
        shared = lists[first].known.keys() & lists[second].known if second in lists else set()
        if shared:
            both = listed(sorted(lists[first].known[phrase] for phrase in shared))
            raise CorsimError(f"{both}: in both '{first}' and '{second}'; keep each word on one side")


def target_groups(lists: dict[str, WordList]) -> list[WordList]:
    """A word's cosine with itself is 1 in any corpus, so the words that define the two sides are no targets."""
    poles = {phrase for role in ("toward", "against") if role in lists for phrase in lists[role].known}
    groups: list[WordList] = []
    for group in (lists[role] for role in ("words", "versus") if role in lists):
        kept = {phrase: entry for phrase, entry in group.known.items() if phrase not in poles}
        dropped = listed([entry for phrase, entry in group.known.items() if phrase in poles])
        if not kept:
            raise CorsimError(f"{dropped}: would be compared with itself; name other words")
        if dropped:
            remark(f"{group.name}: left out {dropped}, which would be compared with itself")
        is_name_taken = groups and groups[0].name == group.name
        groups.append(WordList("versus" if is_name_taken else group.name, kept, group.missing))
    return groups
