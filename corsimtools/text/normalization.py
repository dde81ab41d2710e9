"""The settings that decide what a word is. Streams and models record them, and look-ups apply the same."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from corsimtools.base.errors import CorsimError

NUMBER = "<num>"
SENTENCE_END = "</s>"
MAX_WORD_LENGTH = 1000  # characters; a longer token is dropped and counted

DOTLESS_I = frozenset({"tur", "aze", "azj", "crh", "gag"})
PERSIAN_LETTERS = frozenset({"fas", "pes", "prs", "urd"})


@dataclass(frozen=True)
class Normalization:
    lang: str | None = None  # ISO 639-1 or 639-3; kept as 639-3
    keep_case: bool = False
    word_chars: str = ""  # digits and signs that the orthography spells with
    normalize: bool = True  # False takes the user's own tokens, split at white space

    def __post_init__(self) -> None:
        object.__setattr__(self, "lang", language_code(self.lang))
        object.__setattr__(self, "word_chars", "".join(sorted(set("".join(self.word_chars.split())))))

    def rules(self) -> "Normalization":
        """Equal for two normalisations that treat all text alike, whatever language they name."""
        if not self.normalize:
            return Normalization(normalize=False)
        return replace(self, lang="tur" if self.lang in DOTLESS_I else "fas" if self.lang in PERSIAN_LETTERS else None)

    def to_flags(self) -> list[str]:
        """The options that give these settings."""
        flags = [f"--lang={self.lang}"] if self.lang else []
        if self.keep_case:
            flags.append("--keep-case")
        if self.word_chars:
            flags.append(f"--word-chars={self.word_chars}")
        if not self.normalize:
            flags.append("--no-normalize")
        return flags

    def to_record(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_record(cls, record: Any, where: str) -> "Normalization":
        try:
            return cls(**record)
        except (TypeError, AttributeError, CorsimError) as error:
            raise CorsimError(f"{where}: its normalisation is damaged, or from a newer corsimtools") from error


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
