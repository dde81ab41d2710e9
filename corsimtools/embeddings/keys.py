"""Foreign files whose keys are not plain words: `rye_NOUN`, ConceptNet's `/c/en/rye`, SentencePiece's `▁rye`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from corsimtools.base.errors import CorsimError

_SAMPLE = 1000  # the first keys of a file, which show its style
_CLASSES = {
    "NOUN": "n nn nns nnp nnps noun propn s",
    "VERB": "v vb vbd vbg vbn vbp vbz verb",
    "ADJ": "a j jj jjr jjs adj",
    "ADV": "r rb rbr rbs adv",
}
_CLASS_OF = {tag: name for name, tags in _CLASSES.items() for tag in tags.split()}


class KeyStyle(NamedTuple):
    description: str
    pattern: re.Pattern[str]  # with a group `word`, and perhaps `tag` or `lang`
    min_share: float  # of the keys, for a file to have this style

    def words(self, keys: Sequence[str], lang: str | None) -> list[str]:
        """The word in each key. It is empty for a piece from inside a word, and for a word of another language."""
        matches = list(map(self.pattern.fullmatch, keys))
        if self is CONCEPTS and lang:
            from langcodes import standardize_tag

            code = standardize_tag(lang)
            matches = [match if match and match["lang"] == code else None for match in matches]
        return [match["word"].replace("::", "_") if match else "" for match in matches]


TAGGED = KeyStyle(
    "part-of-speech tags", re.compile(rf"(?P<word>.+)[-_./#|](?P<tag>[A-Z][A-Z$]{{0,5}}|{'|'.join(_CLASS_OF)})"), 0.8
)
CONCEPTS = KeyStyle("ConceptNet prefixes", re.compile(r"/c/(?P<lang>[a-z-]+)/(?P<word>[^/]+).*"), 0.8)
PIECES = KeyStyle("SentencePiece's word marks", re.compile("\u2581(?P<word>.+)"), 0.2)  # the rest are inside words


def key_style(keys: Sequence[str]) -> KeyStyle | None:
    """The style that a file's keys have throughout; None for plain words."""
    sample = keys[:_SAMPLE]
    for style in (CONCEPTS, TAGGED, PIECES):
        if sample and sum(bool(style.pattern.fullmatch(key)) for key in sample) >= style.min_share * len(sample):
            return style
    return None


def word_class(key: str) -> str:
    """One name for a tagged word's part of speech, whether it is written `rye-n`, `rye_NN` or `rye_NOUN`."""
    tag = match["tag"].lower() if (match := TAGGED.pattern.fullmatch(key)) else ""
    return _CLASS_OF.get(tag, tag.upper())


def tagged_like(spelling: str, key: str) -> str:
    """A word with the part of speech of a tagged key, in the one form in which tagged words are compared."""
    return f"{spelling}_{word_class(key)}" if spelling else ""


def check_one_language(keys: Sequence[str], where: str) -> None:
    languages = sorted({match["lang"] for match in map(CONCEPTS.pattern.fullmatch, keys) if match})
    if len(languages) > 1:
        raise CorsimError(f"{where}: has words of several languages ({', '.join(languages[:5])}); choose with --lang")
