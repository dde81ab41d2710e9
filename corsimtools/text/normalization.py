"""The settings that decide what a word is. Streams and models record them, and look-ups apply the same."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from corsimtools.base.errors import CorsimError
from corsimtools.base.revisions import REVISIONS
from corsimtools.text.spelling.alphabets import DOTLESS_I, alphabet_of, decides_word_breaks

NUMBER = "<num>"
SENTENCE_END = "</s>"
MAX_WORD_LENGTH = 1000  # characters; a longer token is dropped and counted
MARKS = "marks"  # the one value of --fold that is not a pair
_PERSIAN_AND_URDU = ("fas", "pes", "prs", "urd")  # whose yeh and kaf are in most words, and are often typed as Arabic's

# The flags other than --lang, with their types. They are also the keys under `text` in params.yaml.
PARAMS: dict[str, type] = {"normalize": bool, "keep-case": bool, "word-chars": str, "fold": str}


@dataclass(frozen=True)
class Normalization:
    lang: str | None = None  # ISO 639-1 or 639-3; kept as 639-3
    keep_case: bool = False
    word_chars: str = ""  # digits and signs that the orthography spells with
    normalize: bool = True  # False takes the user's own tokens, split at white space
    fold: str = ""  # differences to ignore, as in "marks,v=u"; a list of them is joined
    revision: int = REVISIONS["spelling"]  # of the rules that made some stored words; only today's can be applied

    def __post_init__(self) -> None:
        object.__setattr__(self, "lang", language_code(self.lang))
        object.__setattr__(self, "word_chars", "".join(sorted(set("".join(self.word_chars.split())))))
        object.__setattr__(self, "fold", _checked_folds(self.fold))
        if self.fold and not self.normalize:
            raise CorsimError("--fold respells words, and --no-normalize takes them as they are; give one of the two")

    @property
    def is_outdated(self) -> bool:
        """Whether words that were stored with these settings may be spelt otherwise today."""
        return self.normalize and self.revision < REVISIONS["spelling"]

    def current(self) -> "Normalization":
        """The same settings under today's rules."""
        return self if self.revision == REVISIONS["spelling"] else replace(self, revision=REVISIONS["spelling"])

    def rules(self) -> "Normalization":
        """Today's rules for these settings, which name a language only if its alphabet changes them."""
        if not self.normalize:
            return Normalization(normalize=False)
        return replace(self.current(), lang=self.lang if alphabet_of(self.lang) else None)

    def convention(self) -> dict[str, Any]:
        """What texts must share for their counts to be compared. Stored fingerprints of features hold this record."""
        rules = self.rules()
        record = {"lang": None, "keep_case": rules.keep_case, "word_chars": rules.word_chars}
        if DOTLESS_I in alphabet_of(rules.lang):
            record["lang"] = "tur"
        elif rules.lang in _PERSIAN_AND_URDU:
            record["lang"] = "fas"
        return record | {"normalize": rules.normalize} | ({"fold": rules.fold} if rules.fold else {})

    def is_comparable_to(self, other: "Normalization") -> bool:
        """Two languages may each have their own word breaks, but not one text with its language and one without."""
        if self == other:
            return True
        if self.convention() != other.convention():
            return False
        if (self.lang and other.lang) or self.is_outdated or other.is_outdated:
            return True
        return not decides_word_breaks(self.rules().lang or other.rules().lang)

    def to_params(self) -> dict[str, Any]:
        values = {name: getattr(self, name.replace("-", "_")) for name in PARAMS}
        return {name: value for name, value in values.items() if value != ""}

    @classmethod
    def from_params(cls, params: Mapping[str, Any], lang: str | None = None) -> "Normalization":
        return cls(lang, **{name.replace("-", "_"): value for name, value in params.items()})

    def to_flags(self) -> list[str]:
        """The arguments that give these settings, without the defaults."""
        flags, defaults = [f"--lang={self.lang}"] if self.lang else [], Normalization().to_params()
        for name, value in self.to_params().items():
            if isinstance(value, str):
                flags.append(f"--{name}={value}")
            elif value != defaults[name]:
                flags.append(f"--{name}" if value else f"--no-{name}")
        return flags

    def to_record(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_record(cls, record: Any, where: str) -> "Normalization":
        problem = f"{where}: its normalisation is damaged, or from a newer corsimtools"
        try:
            settings = cls(**{"revision": 1, **record})
        except (TypeError, AttributeError, CorsimError) as error:
            raise CorsimError(problem) from error
        if settings.revision not in range(1, REVISIONS["spelling"] + 1):
            raise CorsimError(problem)
        return settings


def _checked_folds(given: str | Iterable[str]) -> str:
    """The values of --fold in one order, with commas between them."""
    text = given if isinstance(given, str) else ",".join(given)
    folds = sorted({fold.strip() for fold in unicodedata.normalize("NFC", text).split(",")} - {""})
    pairs: dict[str, str] = {}
    for fold in folds:
        if fold == MARKS:
            continue
        if not re.fullmatch(r"[^=\s]+=[^=\s]*", fold):
            raise CorsimError(f"--fold {fold}: expected `{MARKS}`, or a pair such as v=u, which turns each v into u")
        old, new = fold.split("=")
        if not all(unicodedata.category(char)[0] in "LMN" or char in "'-" for char in new):
            raise CorsimError(f"--fold {fold}: '{new}' cannot be part of a word; fold into letters, or into nothing")
        if pairs.setdefault(old, new) != new:
            raise CorsimError(f"--fold {fold}: '{old}' is also folded into '{pairs[old]}'; keep one of the two")
    for old, new in pairs.items():
        if again := next((other for other in pairs if other in new), None):
            raise CorsimError(f"--fold {old}={new}: '{again}' would be folded again; name each pair's final spelling")
    return ",".join(folds)


def language_code(code: str | None) -> str | None:
    """The ISO 639-3 form of a language code; None for no language or for `und`."""
    if not code or code.lower() == "und":
        return None
    if len(code) == 3 and code.isascii() and code.isalpha() and code.lower() not in _BIBLIOGRAPHIC:
        return code.lower()
    import langcodes

    try:
        return langcodes.Language.get(code, normalize=len(code) == 3).to_alpha3()
    except (ValueError, LookupError) as error:
        raise CorsimError(f"--lang {code} is not an ISO 639 code, such as hi or hin; or leave it out") from error


# Library catalogues' codes, which look like ISO 639-3 and are not.
_BIBLIOGRAPHIC = "alb arm baq bur chi cze dut fre geo ger gre ice mac mao may per rum slo tib wel".split()  # noqa: SIM905
