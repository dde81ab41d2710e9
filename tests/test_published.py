"""Corpora in the shapes that they are published in, and the fields that they give to --where and its like."""

import json

import pytest
from corpus_files import LINES, conllu, documents, docx, elan, parquet, read, tarred, tei, zipped
from test_reading import short

from corsimtools.base.errors import CorsimError
from corsimtools.text.corpus import Corpus, read_corpus
from corsimtools.text.wordlists import parse_word_list

RYE, CORN = "Рожь oat", "Corn x grows"


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.mark.parametrize(
    "content",
    [
        # Bibles
        '<osis><osisText><div type="book" osisID="Gen"><div type="introduction"><p>No</p></div><chapter sID="Gen.1" '
        'osisID="Gen.1"/><p><verse sID="a"/><transChange>Рожь</transChange> <w>oa</w>t<verse eID="a"/><verse sID="b"/>'
        'Corn</p><title>No</title><lg><l>x</l><l>grows<verse eID="b"/></l></lg></div></osisText></osis>',
        '<XMLBIBLE><INFORMATION><title>No</title></INFORMATION><BIBLEBOOK bnumber="1"><CHAPTER cnumber="1"><CAPTION>No'
        "</CAPTION><VERS><gr>Рожь </gr><STYLE>oat</STYLE><XREF>No</XREF></VERS><VERS>Corn<BR/>x grows</VERS></CHAPTER>"
        "</BIBLEBOOK></XMLBIBLE>",
        '<usx><book code="GEN">No</book><para style="h">No</para><chapter number="1"/><para style="s1">No</para>'
        '<para style="p"><verse number="1"/>Рожь<note style="f">no</note> oat<verse number="2"/>Corn</para>'
        '<para style="q1">x grows</para></usx>',
        '<usfx><book id="GEN"><h>No</h><c id="1"/><p sfm="ms">No</p><q><v id="1"/>Рожь</q><q>oat<f>no</f><ve/>'
        '<v id="2"/>Corn x grows</q></book><book id="GLO"><c id="1"/><p>No</p></book></usfx>',
        f"\\id GEN\n\\c 1\n\\v 1 Рожь \\f + \\ft never closed\n\\q1 oat\n\\v 2 {CORN}\n",
        f"GEN\xa01:1\xa0{RYE}\nGEN 1:2\t{CORN}\nGEN 1:3\n",
        f"1|1|{RYE}\n1|2|{CORN}\n1|3|\n\n# No\n",
        f"{RYE}\n<range>\n{CORN}\n<range>",
        # tokens
        conllu("1-2 _ _", "1 Рожь r", "2 oat o", "3 -LRB- -LRB-", "", "1 Corn c", "2 x x", "3 grows g"),
        "<!-- a > b -->\n<text>\n<s>\nРожь\tN\noat\tN\n</s>\n<s>\nCorn\tN\n<!-- no -->\nx\tX\ngrows\tV\n</s>\n"
        "</text>\n<!-- #vrt step: a > b -->\n",
        "Рожь NOUN\noat NOUN\n\nCorn NOUN\nx NOUN\ngrows VERB\n",
        "Рожь/NN -LRB-/-LRB- oat/NN\nCorn/NN x/SYM grows/VBZ\n",
        f"__label__a {RYE}\n__label__a __label__b {CORN}\n",
        # field notes
        f"Told by Ann\n\n\\ref 1\n\\tx {RYE}\n\\id 12 13\n\\ref 2\n\\tx {CORN}\n",
        "\\_sh v3.0\n\\lx no\n\\u no\n\\xv Рожь |fv{oat}\n\\xe no\n\\lx no\n\\xv fv:Corn x grows\n",
        elan(('TIER_ID="Notembe"', (1, RYE)), ('TIER_ID="Sylla"', (3, CORN)), ('TIER_ID="Ann"', (4, "&lt;p:&gt;"))),
        elan(
            ('TIER_ID="Ann"', (1, RYE), (3, CORN)),
            ('TIER_ID="B" LINGUISTIC_TYPE_REF="text" PARENT_REF="Ann"', ("0.0", "no")),
        ),
        elan(
            ('TIER_ID="A_phrase-segnum-en"', (1, "1")),
            ('TIER_ID="A_word-txt-qaa" PARENT_REF="A_phrase-segnum-en"', ("0.0", "Рожь"), ("0.0", "oat")),
            ('TIER_ID="B_phrase-txt-qaa"', (3, CORN)),
        ),
        # markup
        f'<document><s>{RYE}</s><SPEAKER ID="1" NAME="No"><P><s>{CORN}</s></P></SPEAKER></document>',
        f'<tmx><tu><tuv lang="en"><seg>Рожь<ph>no</ph>oat</seg></tuv></tu>'
        f'<tu><tuv lang="en"><seg>{CORN}</seg></tuv></tu></tmx>',
        '<doc id="1" url="wiki?curid=1">\n&lt;a href="no"&gt;Рожь&lt;/a&gt; oat formula_1\n'
        '&lt;templatestyles src="no" /&gt;'
        f"\nSection::::{CORN}\n</doc>\n",
        docx(
            "<w:p><w:r><w:t>Рожь</w:t><w:ptab/><w:t>oat</w:t></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>no</w:t></w:r>"
            f'</w:p><w:p><w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>{CORN}</w:t></w:r></w:p>'
        ),
        f"*** START OF THE PROJECT GUTENBERG EBOOK RYE AND\nOAT ***\n\nProduced by Ann and\nothers\n\n{RYE}\n"
        f"*** END OF THE PROJECT GUTENBERG EBOOK RYE ***\n{CORN}\n",
        # records
        json_lines({"text": "RT @ann: Ро…", "retweeted_status": {"text": RYE}}, {"text": CORN}),
        json_lines({"body": RYE}, {"body": "[deleted]"}, {"body": "[removed]"}, {"body": CORN}),
        "window.YTD.tweets.part0 = " + json.dumps([{"tweet": {"full_text": text}} for text in (RYE, CORN)]),
        parquet(tokens=[["Рожь", "oat"], ["Corn x", "grows", "."]]),
        f"id\ttext\n1\t{RYE}\n2\t\n{CORN}\n",
        f"id,story,comment\n1,{RYE},\n2,{CORN},is it?\n3,,\n",
        f"ID,Primary_Text,Translated_Text,Comment\n1,{RYE},no no,no no\n2,{CORN},no no no,\n",
        json_lines({"text": f"{RYE}\\n{CORN}"}),
        f"[00:00.000 --> 00:01.000]  {RYE}\n[00:01.000 --> 00:02.000]  {CORN}\n",
        f'<CHAPTER ID=1>\n{RYE}\n<SPEAKER ID=1 NAME="No">\n<P>\n{CORN}\n',
        f'<refset>\n<doc docid="a">\n<seg id="1">Рожь & oat</seg>\n<seg id="2">{CORN}</seg>\n</doc>\n</refset>\n',
        # archives
        tarred(
            {"x/x-sentences.txt": f"1\t{RYE}\n2\t{CORN}\n", "x/x-words.txt": "1\tno\t5\n", "x/x-co_n.txt": "1\t2\t3\n"}
        ),
        zipped(
            {"a.txt": RYE, "b.txt": CORN, "not-to-release/notes.txt": "no", "00README.txt": "no", "a-meta-en.tsv": "no"}
        ),
        zipped(
            {
                "1.SFM": f"\\id GEN\n\\c 1\n\\v 1 {RYE}\n\\v 2 {CORN}",
                "BookNames.xml": "<a>no</a>",
                "Settings.xml": "<a>no</a>",
            }
        ),
        zipped(
            {
                "a.xml": tei(f"<p>{RYE}</p><p>{CORN}</p>"),
                "b.xml": '<listOrg xmlns="http://www.tei-c.org/ns/1.0">No</listOrg>',
            }
        ),
        zipped({"a.vtt": f"WEBVTT\n\n00:01.000 --> 00:02.000\n{RYE}\n", "a.srt": "no", "a.txt": "no", "b.txt": CORN}),
    ],
    ids=short,
)
def test_only_the_text_is_read(write, content):
    assert read(write(content)) == LINES


@pytest.mark.parametrize(
    "content",
    [
        conllu("1 Cows cow", "2 were be", "3 haymaking hay#make"),
        "<s>\nCows\tCows\tcow\tN\nwere\twere\tbe\tV\nhaymaking\thaymaking\thay_make\tV\n</s>\n",
        "<s>\nCows\tcows\tN\tcow\nwere\twere\tV\tbe\nhaymaking\thaymaking\tV\thaymake\n</s>\n",
        "<s>\nCows\tN\t|cow|cower|\nwere\tV\t|be|\nhaymaking\tV\t|haymake|\n</s>\n",
        '<text><s><w lemma="|cow|cower|">Cows</w><w lemma="be">were</w><w lemma="haymake">haymaking</w></s></text>',
        '<usx><chapter number="1"/><char style="w" lemma="cow">Cows</char><char style="w" lemma="be">were</char> no '
        '<char style="w" lemma="haymake">haymaking</char></usx>',
    ],
    ids=short,
)
def test_lemmas(write, content):
    assert read(write(content), text_field="lemma") == ["cow be haymake"]


@pytest.mark.parametrize(
    ("content", "name", "fields"),
    [
        ('<speech id="u1" party="Whig">\n<s>\nrye\tN\noat\tN\n</s>\n</speech>\n', "u1", {"party": "Whig"}),
        (
            conllu("# newdoc id = a", "# genre = news", "# sent_id = 1", "# speaker = Bo", "1 rye r"),
            "a",
            {"genre": "news"},
        ),
        (
            '<cesDoc><div id="b.MAR" type="book"><div id="b.MAR.2" type="chapter"><seg id="x" type="verse">rye</seg>'
            "</div></div></cesDoc>",
            "MAR 2",
            {"book": "MAR", "chapter": "2"},
        ),
        ("1 John 2:1 rye\n1 John 2:2 oat\n1 John 2:3 hay\n", "1 John 2", {"book": "1 John", "chapter": "2"}),
        ("".join(f"{number}\tkal\tQujanaq{'a' * number}.\n" for number in range(7, 12)), "7", {"2": "kal"}),
        (json_lines({"data": [{"id": 7, "text": RYE, "lang": "ru"}, {"text": CORN}]}), "7", {"lang": "ru"}),
        (json.dumps({"kind": "Listing", "data": {"children": [{"data": {"id": "c", "body": RYE}}]}}), "c", {}),
        (
            tei(
                "<p>rye</p>",
                '<sourceDesc><author><date>1950</date></author><date when="2019-12-17"/></sourceDesc>',
            ),
            "a",
            {"year": "2019", "date": "2019-12-17"},
        ),
        (
            "The Project Gutenberg eBook of Rye\nTitle: Rye\nAuthor: Ann\n"
            "*** START OF THE PROJECT GUTENBERG EBOOK ***\nrye",
            "a",
            {"title": "Rye", "author": "Ann"},
        ),
    ],
    ids=short,
)
def test_the_first_document_and_its_fields(write, content, name, fields):
    assert documents(write(content, "a"))[0][:2] == (name, fields)


def test_a_parallel_corpus_gives_one_language(write):
    path = write(zipped({"a.en-sw.en": "no", "a.en-sw.sw": f"{RYE}\n{CORN}", "a.en-sw.ids": "no", "README": "no"}))
    assert read(path, lang="swh") == LINES
    with pytest.raises(CorsimError, match="--lang one of: en, sw"):
        read(path)


def test_a_tier_that_may_be_a_translation_is_not_mixed_in(write):
    with pytest.raises(CorsimError, match="one of: Ann, English"):
        read(write(elan(('TIER_ID="Ann"', (1, RYE)), ('TIER_ID="English"', (2, "no")))))


def test_a_column_of_remarks_is_not_the_text(write):
    with pytest.raises(CorsimError, match="cannot tell which column"):
        read(write(f"english,yoruba,comment\n{CORN},{CORN},\n{RYE},{RYE},\n{RYE},{RYE},is it?\n", "a.csv"))


def test_a_column_of_credits_is_not_the_text(write):
    rows = "".join(f"Go!\tVa!\tCC-BY (France) Attribution: by {name}\n" for name in ("Al", "Bo", "Cy", "Di", "Ed"))
    with pytest.raises(CorsimError, match="cannot tell which column"):
        read(write(rows))


def test_text_that_is_read_alongside_needs_no_fields(write):
    assert documents(write(RYE, "a"), text_field="body", is_alongside=True) == [("a", {}, RYE)]
    with pytest.raises(CorsimError, match="has no column 'body'"):
        documents(write(f"id,text\n1,{RYE}\n"), text_field="body", is_alongside=True)


@pytest.mark.parametrize(
    "date",
    [
        *("2018-10-09T20:19:24Z", "20181009", "20181009T201924Z", "1539116364", "1539116364000", "9.10.2018"),
        *("Tue Oct 09 20:19:24 +0000 2018", "Tue, 9 Oct 2018 20:19:24 GMT", "09/Oct/2018", "October 9, 2018"),
    ],
)
def test_dates_as_corpora_write_them(date):
    fields = {"id": list("abc"), "created": ["2018-10-08", date, "2018-10-10"]}
    texts = ["rye", "oat", "hay"]
    assert Corpus.from_texts(texts, fields=fields, where=["created=2018-10-09", "created<2019"]).documents.ids == ["b"]
    parts = Corpus.from_texts(texts, fields=fields).split("created:2018-10-09,2018-10-10")
    assert [part.documents.ids for part in parts] == [["a"], ["b"], ["c"]]


def test_a_date_that_is_too_rough_decides_nothing():
    fields = {"id": list("abcde"), "date": ["2018", "03/04/2018", "2018-00-00", "03/04/2019", "2018-07"]}
    texts = ["rye"] * 5
    assert Corpus.from_texts(texts, fields=fields, where="date>=2018-06").documents.ids == ["d", "e"]
    assert [part.documents.ids for part in Corpus.from_texts(texts, fields=fields).split("date:2018-06")] == [
        ["d", "e"]
    ]


def test_deleted_authors_are_not_one_person():
    corpus = Corpus.from_texts(["rye"] * 4, fields={"author": ["[deleted]", "ann", "[deleted]", "ann"]})
    assert corpus.documents.groups("author").tolist() == [0, 1, 2, 1]


def test_a_table_may_name_a_document_by_its_file_or_its_own_id(write, tmp_path):
    write("\\id GEN\n\\c 1\n\\v 1 rye\n\\c 2\n\\v 1 oat\n", "corpus/a.usfm")
    write(tei("<p>hay</p>").replace("<TEI ", '<TEI xml:id="ENG1" '), "corpus/b.xml")
    speeches = write("s.u1\tRye is ripe.\ns.u2\tSo is oat.\n")
    table = write("id,year\na,1900\nENG1,1901\ns.u1,1902\n", "years.csv")
    assert read_corpus(tmp_path / "corpus", metadata=table).documents.fields["year"] == ["1900", "1900", "1901"]
    assert read_corpus(speeches, metadata=table).documents.fields["year"] == ["1902", ""]


def test_the_total_of_a_word_list_is_no_word():
    assert parse_word_list("word,count\nrye,9\noat,5\nTotal,14\n", "list") == ["rye", "oat"]
    assert parse_word_list("1\trye\t9\n2\toat\t5\n3\ttotal\t4\n", "list") == ["rye", "oat", "total"]
