"""One word, one type: what is the same word, what is not, and what was stored under earlier rules."""

import json
import unicodedata

import pytest
from icu4py.breakers import WordBreaker

from corsimtools.base.errors import CorsimError
from corsimtools.similarity.features import read_features
from corsimtools.text.corpus import read_corpus
from corsimtools.text.normalization import Normalization
from corsimtools.text.spelling.tokenizer import Tokenizer, updated
from corsimtools.text.words import LINE_END


def words(text, lang=None, **options):
    return Tokenizer(Normalization(lang, **options)).words(text).listed


def lines(text, lang=None, **options):
    return " ".join(words(text, lang, **options)).replace(LINE_END, "/")


@pytest.mark.parametrize(
    ("lang", "same", "other"),
    [
        (None, "որտե՞ղ որտեղ ՈՐՏԵ՛Ղ", "որտե"),
        (None, "դ՚ար դ'ար դ’ար", "դար"),
        (None, "դ\u0587 դեւ", "դե"),
        (None, "דו\"ח דו״ח דו”ח דו''ח", "דוח"),
        (None, "וכו׳ וכו' וכו’", "וכו"),
        (None, "ka\ua789nen", "kanen"),
        ("moh", "ka\ua789nen ka:nen", "kanen"),
        (None, "ᠮᠣᠩᠭᠣᠯ\u202fᠤᠨ ᠮᠣᠩᠭᠣᠯ\u180eᠤᠨ ᠮᠣᠩᠭ\u180bᠣᠯ\u202fᠤᠨ", "ᠮᠣᠩᠭᠣᠯ"),
        ("haw", "ʻai ‘ai 'ai `ai ʼai", "ai"),
        ("smo", "ʻava ‘ava 'ava", "ava"),
        ("uzb", "togʻ tog‘ tog' TOG’", "tog"),
        ("hau", "'yan ʼyan ’yan", "yan"),
        ("yua", "ja' ja’ jaʼ jaꞌ", "ja"),
        (None, "δʼ δ’ δ' δ᾽ Δ΄ δ\u0374", "δ"),
        (None, "ﬁeld field ＦＩＥＬＤ 𝐟𝐢𝐞𝐥𝐝", "feld"),
        (None, "ﻛﺘﺎﺏ كتاب كتـــاب", "كِتَابٌ"),
        (None, "Ａ１ a1", "a¹"),
        (None, "ｶﾞｽ ガス カ゛ス", "カス"),
        (None, "\u2f08 人", "入"),
        (None, "\u0d7b \u0d28\u0d4d\u200d", "\u0d28\u0d4d"),
        (None, "\u0986 \u0985\u09be", "\u0985"),
        (None, "উৎস উত্\u200dস", "উত্স"),
        (None, "র\u200d্যাব র\u200c্যাব", "র্যাব"),
        (None, "\u0913 \u0905\u094b \u0905\u093e\u0947", "\u0906"),
        (None, "ஸ்ரீ ஶ்ரீ", "ரீ"),
        (None, "ఫోన్\u200cలో ఫోన్లో", "ఫోన్"),
        (None, "น้ำ น้\u0e4d\u0e32 น\u0e4d้\u0e32 นำ้", "นำ"),
        (None, "แหล่ง แหล\uf70aง เเหล่ง", "แหลม"),
        (None, "Άρθρο ΄Αρθρο", "αρθρο"),
        (None, "ຄຳ ຄ\u0ecd\u0eb2", "ຄາ"),
        (None, "दर्\u200dया दऱ्या", "दर्या"),
        ("ron", "şi și ŞI", "si"),
        ("tur", "iş iș İŞ", "IŞ"),
        ("tat", "QIZ qız", "qiz"),
        ("ckb", "\u0643ورد\u064a \u06a9ورد\u06cc", "کورد"),
        ("fas", "کار\u200cها کارها", "کار"),
        ("che", "кӀант кIант к1ант кlант кІант", "кант"),
        ("chv", "чӑваш чăваш", "чаваш"),
        ("yor", "ẹ́ é\u0329", "é"),
        ("naq", "ǃnona !nona", "nona"),
        ("fin", "EU:n eu:n", "eun"),
        (None, "λόγος ΛΌΓΟΣ λόγοσ λόγοϲ", "λογος"),
        (None, "uita", "vita"),
    ],
)
def test_one_type(lang, same, other):
    found = words(f"{same} {other}", lang)
    assert len(found) == len(same.split(" ")) + 1
    assert len(set(found[:-1])) == 1
    assert found[0] != found[-1]
    assert words(" ".join(found), lang) == found


@pytest.mark.parametrize(
    ("text", "lang", "expected"),
    [
        ("ΛΟΓΟΣ.ΚΑΙ", None, "λογος και"),
        ("‘λόγος’ και 'ο λόγος' απ' το", None, "λόγος και ο λόγος απʼ το"),
        ("‘aloha’ ‘‘ai’ ‘E ‘ai kākou,’ 'ai", "haw", "aloha ʻai e ʻai kākou ʻai"),
        ("'yan sun ce 'zo nan' 'yan\nba'", "hau", "ʼyan sun ce zo nan ʼyan / baʼ"),
        ("‘tog‘’ va ‘bog‘ bor’", "uzb", "togʻ va bogʻ bor"),
        ("'tis the dogs' 'bone'", "eng", "tis the dogs bone"),
        ('ה"בית" "שלום"', None, "ה בית שלום"),
        ("oui\u202f! non\u202fmerci", "fra", "oui non merci"),
        ("col·legi con·hessar λόγος·και", None, "col·legi con·hessar λόγος και"),
        ("ㅋㅋㅠㅠ tʰa", None, "ㅋㅋㅠㅠ tʰa"),
        ("မိူင်း တႆး", "shn", "မိူင်း တႆး"),
        ("ฉันกินข้าว", "shn", "ฉัน กิน ข้าว"),
        ("ฉันกินข้าว", "kdt", "ฉันกินข้าว"),
        ("ฉันกินข้าว" * 4, "tts", " ".join(["ฉัน กิน ข้าว"] * 4)),
        ("the har\u00ad\nvest is\nin", None, "the harvest / is / in"),
        ("the har-\r\n  vest, is", None, "the harvest / is"),
        ("किता-\nबें हैं", None, "किताबें / हैं"),
        ("a well-\nknown and well-known", None, "a well-known / and well-known"),
        ("rye\n" * 120 + "ill-\nfed 뺀다면-\n잔인함", None, "rye / " * 120 + "ill-fed / 뺀다면 / 잔인함"),
        ("he said-\nThen - \nno 1-\n2", None, "he said / then / no <num> / <num>"),
        ("rye " * 40 + "oat-\nmeal", None, "rye " * 40 + "oat / meal"),
    ],
)
def test_word_breaks(text, lang, expected):
    assert lines(text, lang) == expected


def test_a_cut_word_is_mended_wherever_a_block_ends(write):
    corpus = read_corpus(write("vest rye oat har-\n" * 40_000 + "vest"))
    assert dict(zip(corpus.types, corpus.counts, strict=True)) == {
        "vest": 1,
        "rye": 40_000,
        "oat": 40_000,
        "harvest": 40_000,
    }


def test_a_word_never_goes_on_in_the_next_document_or_entry():
    tokenizer = Tokenizer(Normalization())
    assert tokenizer.words("pre-\nwar", [0, 5]).listed == ["pre", LINE_END, "war"]
    assert tokenizer.entries(["pre-", "war"]) == [("pre",), ("war",)]


def test_no_letter_or_mark_that_unicode_keeps_in_a_word_splits_one():
    inside = [char for char in map(chr, range(0xA0, 0x2FFF)) if unicodedata.category(char)[0] in "LM"]
    inside += [char for char in map(chr, range(0x2B0, 0xA7FF)) if unicodedata.category(char) == "Sk"]
    tokens = [token for char in inside if len(list(WordBreaker(token := f"a{char}b", "und"))) == 1]
    unspaced = ("THAI", "LAO", "MYANMAR", "KHMER")
    tokens = [token for token in tokens if not unicodedata.name(token[1], "").startswith(unspaced)]
    found = zip(tokens, Tokenizer(Normalization()).entries(tokens), strict=True)
    assert len(tokens) > 5000
    assert [token for token, parts in found if len(parts) != 1] == []


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("كِتَابٌ שָׁלוֹם Ọ̀rọ̀ ἀρχή за́мок", {"fold": "marks"}, "كتاب שלום oro αρχη замок"),
        ("क़िताब ガス น้ำ 한국 ދިވެހި", {"fold": "marks"}, "किताब ガス น้ำ 한국 ދިވެހި"),
        ("Vita uita 12", {"fold": "u=v"}, "vita vita <num>"),
        ("Vita IVLIVS", {"fold": "v=u", "keep_case": True}, "Uita IULIUS"),
        ("Bär ṽé Maß aaaa", {"fold": ["marks,Ä=ae", "v=u", "ß=ss", "aa=a"]}, "baer ue mass a"),
        ("e-mail", {"fold": "-="}, "email"),
    ],
)
def test_fold(text, options, expected):
    assert lines(text, **options) == expected
    assert lines(expected, **options) == expected


@pytest.mark.parametrize("fold", ["accents", "=u", "v=u,u=v", "v=u,v=w", "s=ss", "a=.", "a=b=c"])
def test_a_wrong_fold_is_refused(fold):
    with pytest.raises(CorsimError, match="--fold"):
        Normalization(fold=fold)


def test_flags_and_params_give_the_settings_back(sh):
    settings = Normalization("la", keep_case=True, word_chars="7", fold="v=u,marks")
    assert Normalization.from_params(settings.to_params(), "lat") == settings
    chunk = json.loads(
        sh(f"echo vīta | chunk --keep-rest {' '.join(settings.to_flags())} --fold marks").splitlines()[0]
    )
    assert chunk["text"] == "uita"
    assert Normalization.from_record({**chunk["normalization"], "lang": "lat"}, "") == settings


def test_revisions():
    assert not Normalization.from_record(Normalization().to_record(), "").is_outdated
    assert Normalization.from_record({"lang": "hin"}, "").is_outdated
    with pytest.raises(CorsimError, match="newer"):
        Normalization.from_record({"revision": 99}, "")
    assert updated("ﬁeld Rye\nşi <num>", Normalization("ron", revision=1)) == "field Rye\nși <num>"


def test_which_texts_can_be_compared():
    pairs = {
        ("hau", "eng"): True,
        ("ron", None): True,
        ("tur", "aze"): True,
        ("tur", None): False,
        ("shn", None): False,
    }
    assert {(a, b): Normalization(a).is_comparable_to(Normalization(b)) for a, b in pairs} == pairs
    assert not Normalization(fold="marks").is_comparable_to(Normalization())


@pytest.mark.parametrize(
    ("kind", "stored", "expected", "fingerprint"),
    [
        ("w1", ["ﬁeld", "şi", "field"], ("field", "și"), None),
        ("c4", [" ﬁel", "προσ", " şi ", "\u0905\u093eप "], (" fie", "προσ", " și "), None),
        ("w1", ["rye", "oat"], ("rye", "oat"), "8f5db7f1c8e150c1"),
    ],
)
def test_a_feature_list_of_the_first_release(write, kind, stored, expected, fingerprint):
    rules = {"lang": "ron", "keep_case": False, "word_chars": "", "normalize": True}
    record = {"format": "corsimtools features", "version": 1, "type": kind, "normalization": rules, "features": stored}
    features = read_features(write(json.dumps(record)), Normalization("ron"))
    assert features.features == expected
    assert fingerprint in (None, features.fingerprint)  # so that vectors stored then can meet new ones
