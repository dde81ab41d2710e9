import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from corsimtools.base.errors import CorsimError
from corsimtools.text.normalization import Normalization
from corsimtools.text.spelling.tokenizer import Tokenizer


def normal(text, **options):
    return " ".join(Tokenizer(Normalization(**options)).words(text).listed)


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("किताब मेज़ पर है", {}, "किताब मेज़ पर है"),
        ("पक्\u200dका पक्का", {"lang": "hi"}, "पक्का पक्का"),
        ("ශ්\u200dරී ලංකා", {"lang": "sin"}, "ශ්\u200dරී ලංකා"),
        ("کتاب\u200cها", {}, "کتاب\u200cها"),
        ("\u0643تاب عل\u064a", {"lang": "fa"}, "\u06a9تاب عل\u06cc"),
        ("\u0643تاب", {"lang": "ara"}, "\u0643تاب"),
        ("IŞIK İZ", {"lang": "tur"}, "ışık iz"),
        ("İZ IT", {}, "iz it"),
        ("मे\u095b", {}, "मे\u091c\u093c"),
        ("घर। घर॥ घर| घर", {}, "घर घर घर घर"),
        ("दु:ख अत: कहा: भारत:", {}, "दुःख अतः कहा भारत"),
        ("દુ:ખ", {}, "દુઃખ"),
        ("\u0a05\u0a3eਪ \u0a72\u0a3fਹ", {}, "\u0a06ਪ \u0a07ਹ"),
        ("Ng’ombe ngʼombe 'anak‐anak' a--b", {}, "ng'ombe ng'ombe anak-anak a b"),
        ("See https://a.org/b?c=1, www.x.com @me me@x.org #tag", {}, "see tag"),
        ("1,000.5 १२३ 12:30 covid19 <num>", {}, "<num> <num> <num> covid19 <num>"),
        ("soft\u00adhyphen \u200fx\u200e 🙂", {}, "softhyphen x"),
        ("Ọ̀rọ̀", {}, "ọ̀rọ̀"),
        ("7 ǂKhoe !Xóõ 8", {"word_chars": "7!", "keep_case": True}, "7 ǂKhoe !Xóõ <num>"),
        ("’a ba’", {"word_chars": "'"}, "'a ba'"),
        ("Keep THIS, 12", {"normalize": False}, "Keep THIS, 12"),
        ("私は学生です。2020年", {}, "私 は 学生 です <num> 年"),
        ("我们喜欢音乐", {}, "我们 喜欢 音乐"),
        ("ฉันกินข้าว", {}, "ฉัน กิน ข้าว"),
        ("한국어 문장", {}, "한국어 문장"),
    ],
)
def test_words(text, options, expected):
    assert normal(text, **options) == unicodedata.normalize("NFC", expected)


def test_damaged_and_overlong_words_are_dropped_and_counted():
    tokenizer = Tokenizer(Normalization())
    assert (
        tokenizer.words("rye o\ufffdat " + "x" * 1001 + " corn " + "a," * 600).listed == ["rye", "corn"] + ["a"] * 600
    )
    assert tokenizer.dropped == 2


def test_language_codes():
    assert [Normalization(code).lang for code in ("hi", "HIN", "no", "ger", "und", "pt-BR")] == [
        "hin",
        "hin",
        "nor",
        "deu",
        None,
        "por",
    ]
    with pytest.raises(CorsimError, match="ISO 639"):
        Normalization("hindi language")


TRICKY = "ﬁדו\"‘ςअाेयर\u0e4dา้aIİıΣßéẹ\u0301\u0307 '’ʼ-.,:@/<>1٣\u200c\u200d\u00adकज़्ि:ੲਿਅਾがか\u3099学生กั한ᄒ\u1161يك"
TEXTS = st.text(TRICKY, max_size=12) | st.text(
    st.characters(exclude_categories=["Cs"], exclude_characters="\0\n"), max_size=12
)
SETTINGS = st.sampled_from(
    [
        {},
        {"lang": "tur"},
        {"lang": "fas"},
        {"keep_case": True},
        {"word_chars": "1'"},
        {"lang": "hau"},
        {"lang": "shn"},
        {"fold": "marks,a=e"},
    ]
)


@settings(max_examples=1500)
@given(TEXTS, SETTINGS)
@example("<num>", {})
def test_normalising_twice_changes_nothing(text, options):
    once = normal(text, **options)
    assert normal(once, **options) == once


@settings(max_examples=700)
@given(TEXTS, SETTINGS)
def test_unicode_forms_agree(text, options):
    assert normal(unicodedata.normalize("NFD", text), **options) == normal(
        unicodedata.normalize("NFC", text), **options
    )
