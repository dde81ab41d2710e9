"""The language tags on the sides of a parallel corpus."""

from functools import lru_cache


@lru_cache(maxsize=256)
def is_language(tag: str, wanted: str) -> bool:
    """`pt-BR` is `pt` and `por`, and the macrolanguage `sw` is `swh`."""
    import langcodes

    language = tag.replace("_", "-").partition("-")[0]
    try:
        return langcodes.standardize_tag(language, macro=True) == langcodes.standardize_tag(wanted, macro=True)
    except ValueError:
        return False
