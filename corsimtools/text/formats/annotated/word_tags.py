"""Tags that are joined to their words: `cows_NNS`, `cows/nns`, `cows\\N_NN` or `cows|NNS|cow`."""

import re
from itertools import chain
from typing import NamedTuple

from corsimtools.text.formats.scraps import without_bracket_codes

_SAMPLE_CHARACTERS = 4000
_SEPARATORS = "/|\\_"  # the last is often part of a tag as well
_CAPITAL_TAG = re.compile(r"[A-Z][A-Z0-9$*+:_.=-]{0,19}|[^\w\s]{1,3}|-[A-Z]{3,4}-")
_ANY_TAG = re.compile(r"[A-Za-z0-9$*+:_.,=()'`-]{1,20}")
_SUBTAGS = re.compile(r"(?<=.)(?:_[A-Z]{1,4}){1,2}$")  # Indian tagsets have tags such as V_VM_VF
_TAGGED_SHARE = 0.9
_FEWEST_TOKENS = 2
_USES_OF_A_TAG = 2  # on average, where nothing but their recurring shows that they are tags


class Tagging(NamedTuple):
    separator: str
    width: int  # the parts of a token

    def parts(self, token: str) -> list[str]:
        return token.rsplit(self.separator, self.width - 1)

    def column(self, text: str, column: int) -> tuple[str, int]:
        """The text with that part of each token, and the number of tokens."""
        lines = [line.split() for line in text.split("\n")]
        values = {token: self._value(token, column) for token in set(chain.from_iterable(lines))}
        return "\n".join(" ".join(map(values.__getitem__, tokens)) for tokens in lines), sum(map(len, lines))

    def _value(self, token: str, column: int) -> str:
        parts = self.parts(token)
        if column > 0:
            return parts[column] if len(parts) == self.width else ""
        return without_bracket_codes(_SUBTAGS.sub("", parts[0]) if self.separator == "_" else parts[0])


def sample_tokens(text: str) -> list[str]:
    """The first ones, without the brackets that mark phrases, or a last one that is cut short."""
    tokens = text[:_SAMPLE_CHARACTERS].split()
    whole = tokens[:-1] if len(text) > _SAMPLE_CHARACTERS else tokens
    return [token for token in whole if token.strip("[]=")]


def find_tagging(text: str, tagged_share: float = _TAGGED_SHARE) -> Tagging | None:
    """A list of names such as `rye_flour`, one on each line, is not tagged text."""
    tokens, sample = sample_tokens(text), text[:_SAMPLE_CHARACTERS]
    enough = max(_FEWEST_TOKENS, tagged_share * len(tokens))
    is_running_text = len(tokens) > len(list(filter(str.strip, sample.split("\n"))))
    for separator in [separator for separator in _SEPARATORS if sample.count(separator) >= enough]:
        for tagging in (Tagging(separator, 3), Tagging(separator, 2)):
            rows = [parts for parts in map(tagging.parts, tokens) if len(parts) == tagging.width and all(parts)]
            columns = ([row[column] for row in rows] for column in range(1, tagging.width))
            if any(_are_tags(values, enough, is_running_text) for values in columns):
                return tagging
    return None


def _are_tags(values: list[str], enough: float, is_running_text: bool) -> bool:
    """They are capitals; or they recur, or include the tag of a full stop."""
    if sum(bool(_CAPITAL_TAG.fullmatch(value)) for value in values) >= enough:
        return True
    are_a_tagset = "." in values or len(values) >= _USES_OF_A_TAG * len(set(values))
    return is_running_text and are_a_tagset and sum(bool(_ANY_TAG.fullmatch(value)) for value in values) >= enough
