"""One spelling for each word in Devanagari, Gujarati and Gurmukhi. NFC has already settled the nukta."""

import re

SCRIPTS = re.compile("[\u0900-\u0aff]")

_JOINERS = re.compile("(?<=[\u0900-\u0aff])[\u200c\u200d]+")
# Typists put a colon for the visarga. Inside a word it follows a consonant or a short vowel. At the end of a word it
# is mostly punctuation, so it counts only after the stems of the common words that end in a visarga.
_INNER_COLON = re.compile("(?<=[\u0915-\u0939\u093f\u0941]):(?=[\u0905-\u0939])")
_INNER_GUJARATI_COLON = re.compile("(?<=[\u0a95-\u0ab9\u0abf\u0ac1]):(?=[\u0a85-\u0ab9])")
_VISARGA_STEMS = (
    "अत|पुन|प्राय|नम|छ|स्वत|प्रात|अंत|अन्त|शनै|क्रमश|अक्षरश|शब्दश|अंशत|अंतत|अन्तत|मुख्यत|सामान्यत|संभवत|सम्भवत|"
    "वस्तुत|मूलत|विशेषत|पूर्णत|फलत|साधारणत|प्रथमत|परिणामत|प्रधानत|स्पष्टत|स्वभावत|साधारणपणत|अधिकांशत|व्यक्तिश"
)
_FINAL_COLON = re.compile(f"(?<![\u0900-\u0963])({_VISARGA_STEMS}):")
# A Gurmukhi vowel typed as its bearer and a sign, and the single letter that Unicode asks for.
_GURMUKHI_VOWELS = {
    "\u0a05\u0a3e": "\u0a06",
    "\u0a72\u0a3f": "\u0a07",
    "\u0a72\u0a40": "\u0a08",
    "\u0a73\u0a41": "\u0a09",
    "\u0a73\u0a42": "\u0a0a",
    "\u0a72\u0a47": "\u0a0f",
    "\u0a05\u0a48": "\u0a10",
    "\u0a73\u0a4b": "\u0a13",
    "\u0a05\u0a4c": "\u0a14",
}


def respell(text: str) -> str:
    if "\u200d" in text or "\u200c" in text:
        text = _JOINERS.sub("", text)
    if ":" in text:
        text = _INNER_GUJARATI_COLON.sub("\u0a83", _INNER_COLON.sub("\u0903", text))
        text = _FINAL_COLON.sub("\\1\u0903", text)
    for typed, letter in _GURMUKHI_VOWELS.items():
        text = text.replace(typed, letter)
    return text
