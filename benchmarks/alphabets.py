"""Remake corsimtools/text/spelling/alphabets.json, which says which languages spell with each special letter.

It draws on CLDR's exemplar characters (the cldr-misc-full folder of cldr-json), and on the alphabets of the libraries
gflanguages and hyperglot, which cover more languages: `pip install gflanguages hyperglot`. The table is stored, so
that commands start quickly and no library's update changes what a word is. If it changes, raise "spelling" in
corsimtools/base/revisions.py.
"""

import argparse
import json
import re
import unicodedata
from collections import defaultdict
from pathlib import Path

import langcodes
import regex
from langcodes.data_dicts import LIKELY_SUBTAGS, NORMALIZED_MACROLANGUAGES

from corsimtools.text.spelling.alphabets import APOSTROPHE, DOTLESS_I, OKINA, STAND_INS, TABLE
from corsimtools.text.spelling.segmenting import DICTIONARIES

# What these orthographies have and all three sources leave out.
OMISSIONS = {
    DOTLESS_I: "tat kdr klj",
    OKINA: "smo tah rar fud",
    APOSTROPHE: "afr",
    "Mymr": "ksw pwo kjp blk rki",
    "Thai": "nod nyw mfa pli",
    "\ua789": "moh one ono cay see tus ood hup",
    ":": "fin swe sme smn smj",  # before an ending, as in EU:n; CLDR's word breaks have it for the first two
}


def from_cldr(folder: Path):
    for file in sorted(folder.glob("main/*/characters.json")):
        tag = langcodes.Language.get(file.parent.name, normalize=False)
        letters = json.loads(file.read_text())["main"][file.parent.name]["characters"]["exemplarCharacters"]
        if tag.language and not tag.territory:
            yield tag.language, letters, tag.script is None


def from_gflanguages():
    import gflanguages

    for _, language in sorted(gflanguages.LoadLanguages().items()):
        usual = langcodes.Language.get(language.language).maximize().script
        yield language.language, language.exemplar_chars.base, language.script == usual


def from_hyperglot():
    import hyperglot
    from hyperglot.loader import load_language_data

    def letters_of(orthography):
        def inherited(reference):
            theirs = load_language_data(reference[1])["orthographies"]
            return " ".join(letters_of(each) for each in theirs if each["script"] == orthography["script"])

        return re.sub(r"<([a-z]{3})\b[^>]*>", inherited, orthography.get("base", ""))

    for file in sorted(Path(hyperglot.DB).glob("*.yaml")):
        code = file.stem.rstrip("_")
        for orthography in load_language_data(code).get("orthographies", []):
            status = orthography.get("status", "primary")
            if status != "transliteration":
                yield code, letters_of(orthography), status == "primary"


def iso_639_3(code: str) -> str:
    return code if len(code) == 3 else langcodes.Language.get(code, normalize=False).to_alpha3()


def special_letters(alphabets: list[tuple[str, bool]]) -> set[str]:
    """Of one language's alphabets, each with whether it is the usual one. The first to have a look-alike wins."""
    found = set()
    usual = "".join(letters for letters, is_usual in alphabets if is_usual)
    if set(usual) & set(OKINA + "\u2018"):
        found.add(OKINA)
    elif set(usual) & set(APOSTROPHE + "'\u2019\ua78c"):
        found.add(APOSTROPHE)
    # In Dene alphabets, which have the ogonek, ı is only a shape of i.
    if any(DOTLESS_I in letters and "\u0328" not in unicodedata.normalize("NFD", letters) for letters, _ in alphabets):
        found.add(DOTLESS_I)
    for letter, stand_ins in STAND_INS.items():
        rivals = {letter} | {char for char in stand_ins.split() if not char.isascii()}
        for letters, _ in alphabets:
            marks = filter(unicodedata.combining, unicodedata.normalize("NFD", letters))
            if used := rivals & {*letters, *marks}:
                if used == {letter}:
                    found.add(letter)
                break
    for script in DICTIONARIES:
        if any(regex.search(rf"\p{{{script}}}", letters) for letters, _ in alphabets):
            found.add(script)
    return found


def table(cldr: Path) -> dict[str, str]:
    alphabets = defaultdict(list)
    for code, letters, is_usual in (*from_cldr(cldr), *from_gflanguages(), *from_hyperglot()):
        alphabets[iso_639_3(code)].append((letters, is_usual))
    special = defaultdict(set, {lang: special_letters(each) for lang, each in alphabets.items()})
    for letter, langs in OMISSIONS.items():
        for lang in langs.split():
            special[lang].add(letter)
    for tag, likely in LIKELY_SUBTAGS.items():
        script = langcodes.Language.get(likely).script
        if script in DICTIONARIES and "-" not in tag:
            special[iso_639_3(tag)].add(script)
    for member, macrolanguage in NORMALIZED_MACROLANGUAGES.items():  # such as uzn, which is what uzb mostly means
        member, macrolanguage = iso_639_3(member), iso_639_3(macrolanguage)
        special[member] = special[macrolanguage] = special[macrolanguage] or special[member]
    languages = defaultdict(list)
    for lang in sorted(special):
        for letter in special[lang]:
            if DICTIONARIES.get(letter) != lang:
                languages[letter].append(lang)
    return {letter: " ".join(languages[letter]) for letter in sorted(languages)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cldr", type=Path, help="the cldr-misc-full folder")
    TABLE.write_text(json.dumps(table(parser.parse_args().cldr), indent=0) + "\n")
