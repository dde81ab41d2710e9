import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corsimtools.base.errors import CorsimError
from corsimtools.text import concordance as module
from corsimtools.text.concordance import concordance
from corsimtools.text.corpus import Corpus, read_corpus


@pytest.mark.parametrize(
    ("text", "word", "options", "matches"),
    [
        ("“Rye,” he said: RYE—not ryegrass.", "rye", {}, ["Rye", "RYE"]),
        ("Rye and rye", "Rye", {"keep_case": True}, ["Rye"]),
        ("rye, rye", "rye,", {"normalize": False}, ["rye,"]),
        ("It didn’t. It didn't.", "didn't", {}, ["didn’t", "didn't"]),
        ("the \ufb01eld, far o\ufb00.", "field far off", {}, ["\ufb01eld, far o\ufb00"]),
        ("un cafe\u0301.", "café", {}, ["cafe\u0301"]),
        ("a good har-\nvest, then rain", "harvest", {}, ["har- vest"]),
        ("a good har-\nvest, then rain", "rain", {}, ["rain"]),
        ("hot\ndog", "hot dog", {}, ["hot dog"]),
        ("see http://example.org/news News", "news", {}, ["News"]),
        ("in 1,900 or (12)", "7", {}, ["1,900", "12"]),
        ("ILIK ılık ilik", "ılık", {"lang": "tur"}, ["ILIK", "ılık"]),
        ("Vita, uita", "vita", {"fold": "v=u"}, ["Vita", "uita"]),
        ("«كِتَابٌ» كتاب", "كتاب", {"fold": "marks"}, ["كِتَابٌ", "كتاب"]),
        ("यह किताब। किताबें", "किताब", {}, ["किताब"]),
        ("(head_nn) head", "head_nn", {"word_chars": "_"}, ["head_nn"]),
        ("ฉันดื่มน้ำทุกวัน", "น้ำ", {}, ["น้ำ"]),
    ],
)
def test_matches_as_the_normaliser_does_and_shows_the_source(write, text, word, options, matches):
    assert [row["match"] for row in concordance(write(text), word, **options)] == matches


def test_part_of_a_longer_word_is_no_match_in_a_script_without_spaces(write):
    (row,) = concordance(write("他在大学学习《汉语》，这个词很大。"), "学习")
    assert (row["before"], row["match"], row["after"]) == ("他在大学", "学习", "《汉语》，这个词很大。")
    assert not concordance(write("他在大学学习"), "学").rows


def test_context_is_never_cut_between_a_letter_and_its_marks(write):
    path = write("กับน้ำ rye น้ำกับ")
    contexts = [concordance(path, "rye", width=width).rows[0] for width in (5, 6)]
    assert [(row["before"], row["after"]) for row in contexts] == [("บน้ำ ", " น้ำ"), ("บน้ำ ", " น้ำกั")]


PIECES = [
    "rye",
    "Rye",
    "oat",
    " ",
    " ",
    "\n",
    "-",
    "-\n",
    "\u00ad",
    ",",
    "'",
    "。",
    "学习",
    "น้ำ",
    "12",
    "\u202f",
    "\u0301",
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_finds_the_uses_that_the_corpus_counts(tmp_path, text):
    path = tmp_path / "text.txt"
    path.write_text(f"oat {text}")
    corpus = read_corpus(path, format="text")
    rows = concordance(path, "rye", format="text").rows
    assert len(rows) == dict(zip(corpus.types, corpus.counts, strict=True)).get("rye", 0)
    assert all(row["match"].lower().replace("\u00ad", "") == "rye" for row in rows)


def test_context_stays_in_its_document_and_holds_no_controls(write):
    records = [{"id": "one", "year": 1, "text": "First.\nSome\t\x1brye"}, {"id": "two", "year": 2, "text": "Rye too."}]
    path = write("\n".join(map(json.dumps, records)), "corpus.jsonl")
    assert [tuple(row.values()) for row in concordance(path, "rye")] == [
        ("one", 2, "First. Some ", "rye", ""),
        ("two", 1, "", "Rye", " too."),
    ]
    assert [row["document"] for row in concordance(path, "rye", where="year>1")] == ["two"]


def test_a_long_document_keeps_its_line_numbers(write, monkeypatch):
    monkeypatch.setattr(module, "_PASSAGE", 1000)
    path = write(("oat and barley here\n" * 29_999 + "Rye\n") * 3)
    assert [row["line"] for row in concordance(path, "rye")] == [30_000, 60_000, 90_000]


def test_a_phrase_may_overlap_itself_but_stays_in_its_document():
    rows = concordance(Corpus.from_texts(["Oat\nrye rye\n\nrye", "...", "rye oat rye rye"]), "rye rye")
    assert [(row["document"], row["line"], row["before"]) for row in rows] == [
        ("1", 2, "oat "),
        ("1", 2, "oat rye "),
        ("3", 1, "rye oat "),
    ]


def test_a_corpus_without_words_is_an_error(write):
    with pytest.raises(CorsimError, match="is empty"):
        concordance(write("...\n"), "rye")


def test_a_sample_is_seeded_and_in_order():
    corpus = Corpus.from_texts(["Rye.\n" * 100])
    first, again, other = (
        [row["line"] for row in concordance(corpus, "rye", sample=5, seed=seed)] for seed in (0, 0, 1)
    )
    assert first == again == sorted(first) != other and len(first) == 5


def test_an_absent_word_has_no_rows(write, remarks):
    assert concordance(write("oat"), "rye").rows == []
    assert "0 uses of 'rye'" in remarks.text
    with pytest.raises(CorsimError, match="no word in it"):
        concordance(write("oat"), "?!")


def test_the_command_reads_a_pipe_and_signs_its_result(sh):
    result = json.loads(sh("echo 'Ripe rye, and more Rye.' | corsim concordance - rye --width 5 --json"))
    (uses,) = result["concordance"].values()
    assert [use["before"] + use["match"] + use["after"] for use in uses.values()] == ["Ripe rye, and", "more Rye."]
    assert result["signature"]["uses"] == 2
