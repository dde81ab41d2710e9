"""Corpora whose ids, references, labels and glosses look like words, and prose that looks like those corpora."""

import pytest
from corpus_files import documents, read, workbook
from test_reading import short

from corsimtools.base.errors import CorsimError
from corsimtools.text.inspection import inspect

SAID = ["Rye is ripe", "Cows graze here", "Oats grow tall"]
LINES = [line.lower() for line in SAID]
TALK = """<url>http://example.org/talks/rye.html</url>
<keywords>talks, farming</keywords>
<speaker>Ann Lee</speaker>
<talkid>{}</talkid>
<title>On grain</title>
<description>A talk & its summary.</description>
{}
<reviewer href="http://example.org/1">Bo</reviewer>
<translator></translator>
"""
SEJONG_HEADER = """<!DOCTYPE tei.2 SYSTEM "tei2.dtd" [
  <!ENTITY % TEI.corpus "INCLUDE">
]>
<tei.2>
<teiHeader>
  <fileDesc><title>No title</title></fileDesc>
</teiHeader>
<text>
"""
GLOSSED = [
    ("ninasoma kitabu", "1SG-PRS-read book", "I am reading a book that I was lent, and it is long."),
    ("walipika wali", "3PL-PST-cook rice", "They cooked the rice for all of us some time ago."),
    ("tutalima shamba", "1PL-FUT-till field", "We are going to till the whole of the field."),
]
SWAHILI = [words for words, _, _ in GLOSSED]


def after(*starts):
    return "".join(f"{start} {line}\n" for start, line in zip(starts, SAID, strict=True))


def cues(*texts):
    return "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{text}\n\n" for n, text in enumerate(texts, 1))


def tokens(row, first_row=None, end=""):
    """A row for each word, from templates that have the word, its sentence and the numbers of both."""
    rows = []
    for sentence, line in enumerate(SAID, 1):
        for place, word in enumerate(line.split(), 1):
            template = first_row if first_row and place == 1 else row
            rows.append(template.format(word=word, line=line, s=sentence, w=place) + "\n")
        rows.append(end)
    return "".join(rows)


def examples(template):
    tabbed = [(words.replace(" ", "\t"), glosses.replace(" ", "\t"), free) for words, glosses, free in GLOSSED]
    return "".join(template.format(*example, n=n) for n, example in enumerate(tabbed, 1))


KAGGLE = "Sentence #,Word,POS,Tag\n" + tokens(",{word},NN,O", "Sentence: {s},{word},NNP,B-geo")
SEJONG = tokens("BTAA0001-000000{s}{w}\t{word}\t{word}__01/NNG + ga/JKS + ./SF", end="\n")


@pytest.mark.parametrize(
    "content",
    [
        after("1272-128104-0000", "1272-128104-0001", "1272-128104-0002"),
        after("sw02001-A_000098-001156", "sw02001-A_001980-002131 [laughter]", "sw02001-B_002736-002893 <unk>"),
        after("BAC009S0002W0122", "BAC009S0002W0123 ", "BAC009S0002W0124"),
        after("011c0201", "011c0202", "011c0203").replace(" ", "\xa0", 1),
        after("000001", "000002", "000003"),
        TALK.format(1, "Rye is ripe\nCows graze here") + TALK.format(2, "Oats grow tall"),
        "".join(f'<doc docid="{n}" genre="lectures">\n{TALK.format(n, line)}</doc>\n' for n, line in enumerate(SAID)),
        '<?xml version="1.0"?>\n<mteval>\n<srcset>\n<doc docid="1">\n'
        + TALK.replace("&", "and").format(1, "\n".join(f"<seg id='1'> {line} </seg>" for line in SAID))
        + "</doc>\n</srcset>\n</mteval>\n",
        after("A01 0010   ", "A01 0020", "A02 0010"),
        after("A01 0010  1   ", "A01 0010 12", "A01 0020  4"),
        "A01   1 **[001 TEXT A01**]\nA01   2 *<*4Rye is ripe*>\nA01   3    |^\\0Cows *1graze *0here.\n"
        "A01   4 ^*'Oats grow tall**'\nA01   5 *# 2009\n",
        "A01   2 ^ Rye_NN is_BEZ ripe_JJ ._.\n"
        "A01   3 ^ \\0Cows_NNS graze_VB here_RN\nA01   3 oats_NNS grow_VB tall_JJ\n",
        "A01   1 <#FLOB:A01\\><h_><p_>Rye is ripe<p/><h/>\n"
        "A01   2 <p_>Cows graze here\nA01   3 <tf|>Oats grow tall<p/>\n",
        cues("ANN: Rye is ripe", "- MAN 2 (off): Cows graze\n- DR. LEE: here", "(DOOR SLAMS)", "BO:\nOats grow tall"),
        cues("Ann Lee: Rye is ripe", "Speaker 2: Cows graze here", "Ann Lee: Oats grow tall"),
        cues("&gt;&gt; ANN: RYE IS RIPE", ">> BO: COWS GRAZE HERE", ">> ANN: OATS GROW TALL"),
        cues("राम: Rye is ripe", "小明：Cows graze here", "（田中）Oats grow", "सीता: ").replace("grow", "grow tall"),
        KAGGLE,
        KAGGLE.replace(",", "\t"),
        KAGGLE.replace(",", ";"),
        workbook(ner=[line.split(",") for line in KAGGLE.splitlines()]),
        "sentence_id\tword\tpos\n" + tokens("{s}\t{word}\tNN"),
        "doc_id,sentence_id,sentence,token_id,token,upos\n" + tokens("d{s},1,{line},{w},{word},NOUN"),
        SEJONG,
        "ID\tWord\tAnalysis\n" + SEJONG.replace("SF\n", "SF\t\n"),
        tokens("{word}/NNG + ga/JKS\t{word}", end="\n"),
        tokens("{word}\t{word}/NNG + ga/JKS", end="\n"),
        (SEJONG_HEADER + "<p>\n" + SEJONG.replace("\n\n", "\n</p>\n<p>\n") + "</p>\n</text>\n</tei.2>\n").encode(
            "utf-16"
        ),
    ],
    ids=short,
)
def test_only_the_words_are_read(write, content):
    assert read(write(content)) == LINES


@pytest.mark.parametrize(
    "content",
    [
        examples("{}\n{}\n'{}'\n\n"),
        examples("({n})\t{}\n\t{}\n\t'{}'\n\n"),
        examples("({n})\n{0}\n{0}\n{1}\n\n"),
        "".join(f"{n}\t" + "\t".join(row) + "\n" for n, row in enumerate(GLOSSED)),
        "Swahili\tGloss\tEnglish\n" + "".join("\t".join(row) + "\n" for row in GLOSSED),
    ],
    ids=short,
)
def test_glosses_and_translations_are_not_the_text(write, content):
    assert read(write(content, "examples.tsv")) == SWAHILI


def test_a_table_of_words_and_their_glosses(write):
    rows = "ninasoma\tI am read-PROG\nkitabu\ta book\nwali\tcooked rice\nwalipika\tthey cook-PST\n"
    with pytest.raises(CorsimError, match="cannot tell which column"):
        read(write(rows, "words.tsv"))
    assert read(write("ninasoma\t1SG-PRS-read\nkitabu\tbook\nwalipika\t3PL-PST-cook\n")) == ["ninasoma kitabu walipika"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (examples("{}\n{}\n'{}'\n"), "line 1: cannot tell which line of this glossed example"),
        ("Notes on Swahili\n\n" + examples("{}\n{}\n'{}'\n\n"), "line 3: cannot tell which line"),
        ("A01 2 001 ----- -----\nA01 2 010 NN    rye\nA01 2 020 BEZ   is\n", "vertical version of LOB"),
        ('<xml><file><seekvideo id="1">Rye</seekvideo><content>Rye</content></file></xml>', "twice; name the element"),
    ],
    ids=short,
)
def test_an_ambiguous_layout_is_refused(write, content, message):
    with pytest.raises(CorsimError, match=message):
        read(write(content))


def test_another_layer_can_be_chosen(write):
    assert read(write(KAGGLE), text_field="pos") == ["nnp nn nn"] * 3
    assert read(write(SEJONG), text_field="morphemes")[0] == "rye ga is ga ripe ga"
    assert read(write(examples("{}\n{}\n{}\n\n")), text_field="3")[1].startswith("they cooked the rice")


def test_ids_and_metadata_go_to_the_documents(write):
    assert documents(write(after("ann-01", "ann-02", "bo-001")))[2] == ("bo-001", {}, SAID[2])
    assert documents(write(after("A01 0010", "A01 0020", "K02 0010")))[1] == ("K02", {"category": "K"}, SAID[2])
    name, fields, text = documents(write(TALK.format(1, "Rye") + TALK.format(2, "Oat")))[1]
    assert (name, fields["speaker"], fields["title"], text) == ("2", "Ann Lee", "On grain", "Oat")
    table = "sent_id,year,word,tag\n" + tokens("s{s},190{s},{word},T{w}")
    assert documents(write(table))[1] == ("s2", {"year": "1902"}, SAID[1])


def test_a_folder_of_speech_data(write, tmp_path):
    write(after("ann-01", "ann-02", "bo-001"), "data/text")
    write("19-198-0000 HAY\n", "data/x/19-198.trans.txt")
    for name in ("utt2spk", "spk2utt", "wav.scp", "segments"):
        write("ann-01 no\n", f"data/{name}")
    assert read(tmp_path / "data") == [*LINES, "hay"]


@pytest.mark.parametrize(
    "text",
    [
        after("2020-01-01", "2020-01-02", "2020-01-03"),
        after("01.02.2020", "02.02.2020", "03.02.2020"),
        after("1.1.1", "1.1.2", "1.1.3"),
        after("1914-18", "1939-45", "1950s"),
        after("10001", "10002", "10003"),
        after("B12", "B6", "B2"),
        after("COVID-19", "COVID-19", "H5N1-like"),
        after("@ann1990", "@bo2001", "@cy1985"),
        after("A01 250", "A02 100", "B01 50"),
        after("ANN:", "BO:", "ANN:"),
        "COVID-19 came first.\nSARS-CoV-2 is its cause.\n",
        "The tag <talkid>7</talkid> names a talk.\nRye is ripe.\n",
        "We gloss it 1SG-PRS-read.\nThe plural is cow-PL.\n\tRye is ripe.\n",
        "Word, sentence, and text\nare, all three, units\n",
    ],
    ids=short,
)
def test_prose_keeps_its_first_words(write, text):
    assert inspect(write(text)).formats == {"text": 1}


def test_speech_with_a_colon_or_a_bracket_has_no_label(write):
    said = ["Look: rye", "He said: oat", "At 10:30 then", "I SAID: GO", "The rye\n(not oat) is ripe", "Listen: hay"]
    expected = ["look rye", "he said oat", "at <num> then", "i said go", "the rye not oat is ripe", "listen hay"]
    assert read(write(cues(*said, *SAID * 3))) == expected + LINES * 3


def test_words_with_their_examples_are_no_tokens(write):
    rows = "".join(f"{line.split()[0]},{line}\n" for line in SAID)
    assert read(write("word,sentence\n" + rows, "a.csv")) == LINES
